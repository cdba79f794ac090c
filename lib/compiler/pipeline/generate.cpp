// The order of the passes. docs/architecture.md gives the reasons.
#include "lib/compiler/pipeline/generate.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/waiting.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/codegen/optimizer.h"
#include "lib/compiler/common/guard.h"
#include "lib/compiler/frontend/source_lines.h"
#include "lib/compiler/pipeline/debug_variables.h"
#include "lib/compiler/pipeline/kernel_module.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/vectorize/vectorize.h"
#include "lib/compiler/workgroup/resumable.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr StringLiteral kSimplify = "sroa<modify-cfg>,early-cse,simplifycfg";
constexpr StringLiteral kSimplifyRegion = "early-cse<memssa>,simplifycfg,loop-mssa(licm),early-cse,adce,simplifycfg";
constexpr StringLiteral kCleanUp = "sroa<modify-cfg>,early-cse<memssa>,simplifycfg,dce";
constexpr StringLiteral kTightenLoops =
    "loop-mssa(licm),loop(indvars,loop-deletion),instcombine<no-verify-fixpoint>,early-cse,adce,simplifycfg";

/// An inner loop's turns may depend on an outer loop's counter, so unrolling one level can uncover another.
constexpr unsigned kUnrollRounds = 4;

std::unique_ptr<Machine> create_machine(const Target& target, const Variant& variant, llvm::Module& module) {
  auto machine = Machine::create(target, variant.optimize, module);
  if (!machine) throw Refusal(toString(machine.takeError()));
  return std::move(*machine);
}

class Pipeline {
 public:
  Pipeline(const KernelModule& source, const KernelInfo& kernel, const Variant& variant, const Target& target,
           std::vector<Remark>* remarks = nullptr)
      : module_(*source.module),
        body_(*source.body),
        kernel_(kernel),
        variant_(variant),
        geometry_(kernel, variant),
        machine_(create_machine(target, variant, module_)),
        optimizer_(*machine_),
        scratch_(geometry_, variant),
        remarks_(remarks) {}

  const Machine& machine() const { return *machine_; }

  /// Fills in all of `code` but the object.
  Function& run(Code& code) {
    const DISubprogram* source = body_.getSubprogram();
    const bool debugged =
        !variant_.optimize && source != nullptr && source->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
    if (!debugged && remarks_ == nullptr) StripDebugInfo(module_);

    Function& item = inline_kernel(debugged ? source : nullptr);
    DISubprogram* scope = item.getSubprogram();
    item.setSubprogram(nullptr);
    simplify(item);
    code.arguments_worth_knowing = arguments_worth_knowing(item, kernel_);
    small_global_memory_ = variant_.small_buffers && has_only_known_pointers(item, kernel_);
    Vectorizer vectorizer({.machine = *machine_,
                           .optimizer = optimizer_,
                           .geometry = geometry_,
                           .width = fixed_width(),
                           .sub_group_size = variant_.sub_group_size,
                           .small_global_memory = small_global_memory_,
                           .hot = variant_.global_size[0] != 0,
                           .steps = variant_.tile_steps,
                           .remarks = remarks_});
    place_memory(item);

    const Regions regions = cut_at_barriers(item, scratch_);
    if (remarks_ != nullptr) append_range(*remarks_, regions.kept);
    SmallVector<RegionCode> region_code;
    for (const Region& region : regions.regions) {
      if (variant_.optimize) optimizer_.run(*region.body, kSimplifyRegion);
      RegionCode& made = region_code.emplace_back(vectorizer.vectorize(*region.body));
      made.yields = made.waits && may_yield_;
      if (made.yields) make_resumable(made.general, scratch_);
    }
    const auto [entry, needs] = build_entry(regions, region_code, geometry_, variant_, scratch_);
    code.scratch = needs;
    code.possible_steps = vectorizer.possible_steps();
    entry->setSubprogram(scope);
    if (!debugged) StripDebugInfo(module_);
    finish(*entry);
    if (debugged && regions.regions.size() == 1) pin_variables(*entry);
    return *entry;
  }

 private:
  bool uses_lanes() const { return kernel_.uses_sub_groups && variant_.sub_group_size > 1; }

  /// Zero if it is the vectorizer's choice.
  unsigned fixed_width() const { return variant_.optimize ? variant_.width : 1; }

  /// Inlined code keeps its source lines only if the call has one.
  void describe_call(Function& item) {
    const DISubprogram* source = body_.getSubprogram();
    if (source == nullptr) return;
    DIBuilder builder(module_, true, source->getUnit());
    item.setSubprogram(
        builder.createFunction(source->getFile(), kKernelEntrySymbol, "", source->getFile(), source->getLine(),
                               builder.createSubroutineType(builder.getOrCreateTypeArray({})), source->getLine(),
                               DINode::FlagArtificial, DISubprogram::SPFlagDefinition));
    builder.finalizeSubprogram(item.getSubprogram());
    item.back().getTerminator()->getPrevNode()->setDebugLoc(
        DILocation::get(item.getContext(), 0, 0, item.getSubprogram()));
  }

  Function& inline_kernel(const DISubprogram* debugged) {
    for (Function& function : module_) {
      function.setCallingConv(CallingConv::C);
      if (function.isDeclaration()) continue;
      Machine::adopt(function);
      function.removeFnAttr(Attribute::OptimizeNone);
      const bool raw = isa<AllocaInst>(function.getEntryBlock().front());
      if (raw) optimizer_.run(function, "lower-expect,sroa<modify-cfg>");
      define_behaviour(function, *machine_);
      if (raw && variant_.optimize) optimizer_.run(function, "early-cse,simplifycfg");
    }

    Function& item = create_item_function(body_, kernel_, variant_);
    Machine::adopt(item);
    describe_call(item);
    const auto helpers = inline_calls(item, variant_.optimize, [&] {
      fold_known_values(item, variant_, *machine_);
      removeUnreachableBlocks(item);
    });
    for (Function* helper : helpers) {
      inline_calls(*helper, false, [&] { fold_machine_queries(*helper, *machine_); });
      simplify(*helper);
    }
    if (debugged != nullptr) describe_work_item(item, *debugged);
    if (variant_.single_item_groups) lower_single_item_groups(item, variant_);
    lower_ids(item, geometry_);
    if (!uses_lanes()) lower_single_lane_operations(item);
    remove_unreached(module_, &item);
    if (variant_.optimize) forward_constant_copies(item);
    optimizer_.run(item, "sroa<modify-cfg>,resolve-generic-pointers");
    fold_known_values(item, variant_, *machine_);
    create_group_buffer(item, geometry_);
    return item;
  }

  void simplify(Function& function) {
    if (variant_.optimize) {
      optimizer_.run(function, kSimplify);
      canonicalize(function);
      optimizer_.run(function, "early-cse,loop(loop-rotate)");
      for (unsigned round = 0; round < kUnrollRounds && unroll_loops(function, *machine_); ++round) {
        optimizer_.run(function, kSimplify);
        canonicalize(function);
        if (!find_primitives(function, Primitive::kSurely).empty()) optimizer_.run(function, kSimplify);
      }
    }
    expand_operations(function);
    if (variant_.optimize) optimizer_.run(function, "sroa<preserve-cfg>");
    make_reducible(function, optimizer_);
  }

  void place_memory(Function& item) {
    if (fixed_width() != 1) lay_out_planes(item);
    if (variant_.optimize) tag_accesses(item, kernel_, variant_);
    scratch_.place_local_variables(item);
    scratch_.lower_address_space_queries(item);
    if (variant_.optimize) optimizer_.run(item, "early-cse<memssa>,simplifycfg,adce");
    if (fixed_width() != 1) outline_retry_loops(item);
    may_yield_ = kernel_.observes_groups && !variant_.single_item_groups && may_wait(item);
    place_private_objects(item, scratch_, variant_.optimize, may_yield_);
    if (!variant_.optimize) return;
    make_reducible(item, optimizer_);
    canonicalize(item);
    if (fixed_width() != 1) {
      if (rebase_accesses(item, small_global_memory_)) {
        canonicalize(item);
        optimizer_.run(item, "early-cse,adce");
      }
      rejoin_vectors(item);
      split_vectors(item);
    }
    join_comparisons(item);
    split_inductions(item);
  }

  void finish(Function& entry) {
    inline_retry_loops(entry);
    remove_unreached(module_, &entry);
    for (Function& function : module_) {
      if (function.isDeclaration()) continue;
      Machine::adopt(function);
      std::string problems;
      raw_string_ostream stream(problems);
      if (verifyFunction(function, &stream)) throw Refusal("Weft made invalid code for this kernel: " + problems);
      if (variant_.optimize) {
        clean_up(function);
      } else {
        optimizer_.run(function, "sroa<modify-cfg>");
      }
    }
  }

  void clean_up(Function& function) {
    lower_local_atomics(function);
    optimizer_.run(function, kCleanUp);
    relieve_pressure(function, *machine_);
    // With the tags, loads would be hoisted out of the work-item loops, only to be spilled and loaded again.
    for (Instruction& instruction : instructions(function)) instruction.setMetadata(LLVMContext::MD_tbaa, nullptr);
    with_masked_loads_shielded(function, [&] { optimizer_.run(function, kTightenLoops); });
    hoist_sums(function);
    merge_logic(function, *machine_);
    order_sums(function);
    prepare_masks(function, *machine_);
    stage_lanes(function);
  }

  llvm::Module& module_;
  Function& body_;
  const KernelInfo& kernel_;
  const Variant& variant_;
  Geometry geometry_;
  std::unique_ptr<Machine> machine_;
  Optimizer optimizer_;
  Scratch scratch_;
  std::vector<Remark>* remarks_;
  bool small_global_memory_ = false;
  bool may_yield_ = false;
};

/// Defines `kInitializerSymbol` as a launch of one work-item of `entry`.
void define_initializer(Function& entry, const ScratchNeeds& needs) {
  WeftLaunch launch{{1, 1, 1}, {}, {1, 1, 1}, {1, 1, 1}, needs.local_bytes, 0, 1};
  llvm::Module& module = *entry.getParent();
  IRBuilder<> builder(module.getContext());
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "",
                                            Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                                             Function::ExternalLinkage, kInitializerSymbol, module)));
  const auto variable = [&](Constant* contents) {
    auto* global = new GlobalVariable(module, contents->getType(), false, GlobalValue::InternalLinkage, contents);
    global->setAlignment(Align(kScratchAlignment));
    return global;
  };
  Value* constants = variable(ConstantDataArray::getRaw(
      StringRef(reinterpret_cast<const char*>(&launch), sizeof launch), sizeof launch, builder.getInt8Ty()));
  Value* scratch = variable(Constant::getNullValue(ArrayType::get(builder.getInt8Ty(), needs.total(launch) + 1)));
  builder.CreateCall(&entry, {constants, constants, builder.getInt64(0), builder.getInt64(1),
                              builder.CreateAddrSpaceCast(scratch, entry.getArg(entry.arg_size() - 1)->getType())});
  builder.CreateRetVoid();
  entry.setLinkage(GlobalValue::InternalLinkage);
}

}  // namespace

Result<Code> generate(const Module& module, const KernelInfo& kernel, const Variant& variant, const Target& target) {
  return guarded([&](std::string&) {
    LLVMContext context;
    const KernelModule source = extract_kernel(context, module.bitcode, kernel.name);
    context.setDiscardValueNames(true);
    Pipeline pipeline(source, kernel, variant, target);
    Code code;
    pipeline.run(code);
    code.object = pipeline.machine().emit_object(*source.module);
    return code;
  });
}

Result<Explanation> explain(const Module& module, const KernelInfo& kernel, const Variant& variant,
                            const Target& target) {
  return guarded([&](std::string&) {
    LLVMContext context;
    const KernelModule source = extract_kernel(context, module.bitcode, kernel.name);
    Explanation explanation;
    if (const DISubprogram* scope = source.body->getSubprogram()) explanation.lines = source_lines(*scope->getFile());
    Pipeline pipeline(source, kernel, variant, target, &explanation.remarks);
    Code code;
    pipeline.run(code);
    raw_string_ostream(explanation.ir) << *source.module;
    explanation.assembly = pipeline.machine().emit_assembly(*source.module);
    return explanation;
  });
}

Result<std::string> generate_variables(const Module& module, const Target& target) {
  return guarded([&](std::string&) {
    LLVMContext context;
    const KernelModule source = extract_variables(context, module.bitcode);
    const KernelInfo kernel;
    const Variant variant{.optimize = false, .group_size = {1, 1, 1}};
    Pipeline pipeline(source, kernel, variant, target);
    Code code;
    Function& entry = pipeline.run(code);
    define_initializer(entry, code.scratch);
    return pipeline.machine().emit_object(*source.module);
  });
}

}  // namespace weft::compiler

// A guard is plain arithmetic and a branch, so it is vectorized with the kernel. An access that fails it is reported
// and skipped, and a skipped load gives zero.
#include "lib/compiler/check/guards.h"

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <numeric>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/check/flatten.h"
#include "lib/compiler/check/quick_test.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/frontend/source_lines.h"
#include "lib/compiler/vectorize/passes.h"
#include "weft/image_abi.h"
#include "weft/kernel_abi.h"

namespace weft::compiler {
namespace {

using llvm::Value;
using Builder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

struct MemoryAccess {
  Value* pointer = nullptr;
  Value* size = nullptr;
  llvm::Align alignment;
  Site::Kind kind = Site::Kind::kRead;
  Value* stored = nullptr;  ///< Of a plain store.
};

llvm::SmallVector<MemoryAccess, 2> accesses_of(llvm::Instruction& instruction) {
  using enum Site::Kind;
  const auto size = [&](const Value* value) -> Value* {
    return llvm::IRBuilder<>(&instruction).getInt64(instruction.getDataLayout().getTypeStoreSize(value->getType()));
  };
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    return {{load->getPointerOperand(), size(load), load->getAlign(), kRead}};
  }
  if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    Value* value = store->getValueOperand();
    return {{store->getPointerOperand(), size(value), store->getAlign(), kWrite, value}};
  }
  if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    return {{update->getPointerOperand(), size(update), update->getAlign(),
             update->getOperation() == llvm::AtomicRMWInst::Xchg ? kWrite : kUpdate}};
  }
  if (auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    return {{swap->getPointerOperand(), size(swap->getCompareOperand()), swap->getAlign(), kUpdate}};
  }
  llvm::SmallVector<MemoryAccess, 2> accesses;
  if (auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    llvm::IRBuilder<> builder(block);
    Value* length = builder.CreateZExt(block->getLength(), builder.getInt64Ty());
    if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(block)) {
      accesses.push_back({copy->getRawSource(), length, copy->getSourceAlign().valueOrOne(), kRead});
    }
    accesses.push_back({block->getRawDest(), length, block->getDestAlign().valueOrOne(), kWrite});
  }
  return accesses;
}

bool orders_other_accesses(const llvm::Instruction& instruction) {
  const auto is_ordered = [&]<typename Atomic>(const Atomic* atomic) {
    return atomic && llvm::isStrongerThanMonotonic(atomic->getOrdering());
  };
  const auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction);
  return is_ordered(llvm::dyn_cast<llvm::LoadInst>(&instruction)) ||
         is_ordered(llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) ||
         (swap && llvm::isStrongerThanMonotonic(swap->getSuccessOrdering()));
}

/// 32 bits that are equal for equal values, or null if the type has no cheap hash.
Value* hash(Builder& builder, Value* value) {
  llvm::Type* type = value->getType();
  if (auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    Value* sum = builder.getInt32(0);
    // Components may be unset.
    for (unsigned i = 0; sum && i < vector->getNumElements(); ++i) {
      Value* part = hash(builder, builder.CreateFreeze(builder.CreateExtractElement(value, i)));
      sum = part ? builder.CreateAdd(builder.CreateMul(sum, builder.getInt32(0x01000193)), part) : nullptr;
    }
    return sum;
  }
  if (!type->isIntegerTy() && !type->isFloatingPointTy()) return nullptr;
  Value* bits = builder.CreateBitCast(value, builder.getIntNTy(type->getScalarSizeInBits()));
  if (type->getScalarSizeInBits() > 32) bits = builder.CreateXor(bits, builder.CreateLShr(bits, 32));
  return builder.CreateZExtOrTrunc(bits, builder.getInt32Ty());
}

bool is_true(const Value* condition) {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(condition);
  return constant && constant->isOne();
}

class Guards {
 public:
  Guards(llvm::Function& function, const KernelInfo& kernel, Instrumentation wanted)
      : function_(function),
        kernel_(kernel),
        wanted_(wanted),
        builder_(function.getContext(), llvm::InstSimplifyFolder(function.getDataLayout())),
        provenance_(function, kernel, wanted, result_.origins) {}

  CheckedKernel run() && {
    const llvm::SmallVector<llvm::Instruction*> instructions(llvm::make_pointer_range(llvm::instructions(function_)));
    identify_work_item();
    if (!wanted_.barriers) llvm::for_each(instructions, [&](llvm::Instruction* access) { add_shortcut(*access); });
    bool has_atomics = false;
    std::vector<std::pair<llvm::Instruction*, Value*>> guarded;
    for (llvm::Instruction* instruction : instructions) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(instruction)) check_call(*call);
      has_atomics |= instruction->isAtomic() && !llvm::isa<llvm::FenceInst>(instruction);
      has_fences_ |= orders_other_accesses(*instruction);
      if (Value* proceed = check_accesses(*instruction); !is_true(proceed)) guarded.emplace_back(instruction, proceed);
    }
    // This replaces loaded pointers, so it waits until all of them have been followed.
    for (const auto& [instruction, proceed] : guarded) skip_unless(proceed, *instruction);
    result_.orders_with_atomics = has_atomics && has_fences_;
    for (llvm::Instruction* instruction : instructions) {
      if (has_barriers_ && llvm::isa<llvm::ReturnInst>(instruction)) {
        announce(*instruction, Site::Kind::kExit, builder_.getInt32(0));
      }
    }
    return std::move(result_);
  }

 private:
  Value* call(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<Value*> arguments) {
    const auto types = llvm::to_vector(llvm::map_range(arguments, [](Value* value) { return value->getType(); }));
    auto* callee = llvm::cast<llvm::Function>(
        function_.getParent()->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)).getCallee());
    callee->setDoesNotThrow();
    callee->setWillReturn();
    if (name == "weft_rt_check_fault" && !wanted_.barriers) callee->setOnlyAccessesInaccessibleMemory();
    if (name.starts_with("__weft_")) {
      callee->setCallingConv(llvm::CallingConv::SPIR_FUNC);
      callee->setDoesNotAccessMemory();
    }
    llvm::CallInst* made = builder_.CreateCall(callee, arguments);
    made->setCallingConv(callee->getCallingConv());
    return made;
  }

  Value* query(llvm::StringRef primitive, unsigned dimension) {
    return call(primitive, builder_.getInt64Ty(), {builder_.getInt32(dimension)});
  }

  /// Calls a `weft_rt_check_*` function about a new site.
  Value* tell_host(llvm::StringRef name, llvm::Type* result, std::uint32_t site, llvm::ArrayRef<Value*> details) {
    llvm::SmallVector<Value*> arguments{state_, builder_.getInt32(site)};
    llvm::append_range(arguments, details);
    return call(name, result, arguments);
  }

  void identify_work_item() {
    builder_.SetInsertPoint(function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    state_ = builder_.CreateIntToPtr(function_.getArg(kernel_.arguments.size()), builder_.getPtrTy());
    for (unsigned dimension = 0; dimension < 3; ++dimension) id_[dimension] = query("__weft_global_id", dimension);
    if (!wanted_.barriers) return;

    Value* launch = call("__weft_launch", builder_.getPtrTy(static_cast<unsigned>(AddressSpace::kConstant)), {});
    item_ = builder_.getInt64(0);
    items_ = builder_.getInt64(1);
    const auto append_digits = [&](llvm::StringRef primitive, std::size_t limits) {
      for (const unsigned dimension : {2, 1, 0}) {
        Value* limit = builder_.CreateConstGEP1_64(builder_.getInt8Ty(), launch, limits + dimension * sizeof(WeftU64));
        Value* scaled = builder_.CreateMul(item_, builder_.CreateLoad(builder_.getInt64Ty(), limit));
        item_ = builder_.CreateAdd(scaled, query(primitive, dimension));
      }
    };
    append_digits("__weft_group_id", offsetof(WeftLaunch, group_count));
    append_digits("__weft_local_id", offsetof(WeftLaunch, group_size));
    for (unsigned dimension = 0; dimension < 3; ++dimension) {
      items_ = builder_.CreateMul(items_, query("__weft_local_size", dimension));
    }
  }

  std::uint32_t add_site(const llvm::Instruction& instruction, Site::Kind kind, llvm::Align alignment = {}) {
    Site& site = result_.sites.emplace_back(Site{.kind = kind,
                                                 .is_atomic = instruction.isAtomic(),
                                                 .is_volatile = instruction.isVolatile(),
                                                 .alignment = static_cast<std::uint32_t>(alignment.value())});
    if (const llvm::DILocation* location = instruction.getDebugLoc()) {
      site.file = location->getFilename();
      site.line = location->getLine();
      SourceLines& lines = lines_[location->getFile()];
      if (lines.empty()) lines = source_lines(*location->getFile());
      site.text = lines[site.line];
    }
    return result_.sites.size() - 1;
  }

  /// Leaves the builder in a new block that runs before `instruction` if `condition` holds.
  void begin_if(Value* condition, llvm::Instruction& instruction, llvm::MDNode* weights = nullptr) {
    builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(condition, &instruction, false, weights));
    builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
  }

  void begin_unless(Value* ok, llvm::Instruction& instruction) {
    begin_if(builder_.CreateNot(ok), instruction,
             llvm::MDBuilder(function_.getContext()).createUnlikelyBranchWeights());
  }

  /// The value that is `inside` if the builder's block, which `begin_if` made, ran.
  llvm::PHINode* end_if(Value* inside, Value* otherwise) {
    llvm::BasicBlock* block = builder_.GetInsertBlock();
    builder_.SetInsertPoint(block->getSingleSuccessor()->begin());
    llvm::PHINode* phi = builder_.CreatePHI(inside->getType(), 2);
    phi->addIncoming(inside, block);
    phi->addIncoming(otherwise, block->getSinglePredecessor());
    return phi;
  }

  void announce(llvm::Instruction& instruction, Site::Kind kind, Value* flags) {
    if (!wanted_.barriers) return;
    has_barriers_ = true;
    builder_.SetInsertPoint(&instruction);
    tell_host("weft_rt_check_barrier", builder_.getVoidTy(), add_site(instruction, kind), {flags, item_, items_});
  }

  void check_call(llvm::CallInst& call) {
    switch (classify(call)) {
      case CheckedCall::kNone: break;
      case CheckedCall::kBarrier: announce(call, Site::Kind::kBarrier, call.getArgOperand(0)); break;
      case CheckedCall::kImplicitBarrier: announce(call, Site::Kind::kBarrier, builder_.getInt32(~0U)); break;
      case CheckedCall::kSubGroupBarrier: result_.has_sub_group_barriers = true; break;
      case CheckedCall::kFence: has_fences_ = true; break;
      case CheckedCall::kPixelRead: check_pixel(call, Site::Kind::kRead, call.getArgOperand(5)); break;
      case CheckedCall::kPixelWrite: check_pixel(call, Site::Kind::kWrite, builder_.getInt32(0)); break;
    }
  }

  /// The call's operands are the image, its format, and x, y and z. The library itself keeps the access in bounds.
  void check_pixel(llvm::CallInst& call, Site::Kind kind, Value* sampler) {
    Value* image = call.getArgOperand(0);
    Value* origin = provenance_.companions_of(image)[kOrigin];
    builder_.SetInsertPoint(&call);
    Value* inside = builder_.getTrue();
    for (unsigned axis = 0; axis < 3; ++axis) {
      Value* size =
          builder_.CreateConstGEP1_64(builder_.getInt8Ty(), image, offsetof(WeftImage, width) + axis * sizeof(WeftU32));
      inside = builder_.CreateAnd(inside, builder_.CreateICmpULT(call.getArgOperand(2 + axis),
                                                                 builder_.CreateLoad(builder_.getInt32Ty(), size)));
    }
    // A linear filter may give a pixel beyond the edge the weight zero.
    Value* is_allowed = builder_.CreateIsNotNull(builder_.CreateAnd(sampler, WEFT_ADDRESS_MASK | WEFT_FILTER_LINEAR));
    begin_unless(builder_.CreateOr(inside, is_allowed), call);
    tell_host("weft_rt_check_pixel", builder_.getVoidTy(), add_site(call, kind),
              {builder_.CreateTrunc(origin, builder_.getInt32Ty()), call.getArgOperand(2), call.getArgOperand(3),
               call.getArgOperand(4), id_[0], id_[1], id_[2]});
  }

  /// The descriptors of images and pipes are the library's to read.
  bool is_opaque(std::uint32_t origin) const {
    if (origin >= kernel_.arguments.size()) return false;
    return !has_bounds(kernel_.arguments[origin]) && kernel_.arguments[origin].kind != ArgumentKind::kValue;
  }

  /// Returns whether the host may have to know of the access.
  bool summarize(const MemoryAccess& access, llvm::ArrayRef<std::uint32_t> origins) {
    const bool is_write = access.kind != Site::Kind::kRead;
    const auto* size = llvm::dyn_cast<llvm::ConstantInt>(access.size);
    const std::uint64_t granule = size ? std::gcd(size->getZExtValue(), access.alignment.value()) : 1;
    bool may_be_tracked = false;
    for (const std::uint32_t index : origins) {
      if (index == kUnknownOrigin) {
        const AddressSpace space = space_of(*access.pointer);
        result_.hides_local_writes |= is_write && (space == AddressSpace::kLocal || space == AddressSpace::kGeneric);
        continue;
      }
      Origin& origin = result_.origins[index];
      origin.granule = std::gcd(origin.granule, granule);
      origin.is_written |= is_write;
      may_be_tracked |= (origin.space == AddressSpace::kGlobal && wanted_.global_accesses) ||
                        (origin.space == AddressSpace::kLocal && wanted_.local_accesses);
    }
    return may_be_tracked;
  }

  Value* is_valid(const MemoryAccess& access, const Companions& pointer) {
    Value* limit = pointer[access.kind == Site::Kind::kRead ? kReadable : kWritable];
    // The offsets below `end` are those at which the whole access fits.
    Value* end = builder_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat,
                                                builder_.CreateAdd(limit, builder_.getInt64(1)), access.size);
    Value* fits = builder_.CreateICmpULT(builder_.CreateAdd(pointer[kLead], pointer[kOffset]), end);
    // Masking the offset first lets that part fold away where it is a scaled index.
    const std::uint64_t mask = access.alignment.value() - 1;
    Value* skew =
        builder_.CreateAnd(builder_.CreateAdd(builder_.CreateAnd(pointer[kOffset], mask), pointer[kLead]), mask);
    return builder_.CreateAnd(fits, builder_.CreateIsNull(skew));
  }

  /// Puts an unguarded copy of the access before it, for the tiles in which a quick test holds for every work-item.
  void add_shortcut(llvm::Instruction& instruction) {
    // A pointer is followed back to the one load that gives it.
    if (llvm::isa<llvm::CallInst>(instruction) || instruction.getType()->isPointerTy()) return;
    for (const MemoryAccess& access : accesses_of(instruction)) {
      const llvm::SmallVector<std::uint32_t> origins = provenance_.origins_of(access.pointer);
      if (origins.size() != 1 || origins.front() == kUnknownOrigin || is_opaque(origins.front())) return;
      builder_.SetInsertPoint(&instruction);
      Value* plain = is_plainly_valid(builder_, provenance_, access.pointer,
                                      llvm::cast<llvm::ConstantInt>(access.size)->getZExtValue(), access.alignment,
                                      access.kind == Site::Kind::kRead ? kReadable : kWritable);
      if (llvm::isa<llvm::Constant>(plain)) return;
      version_access(instruction, create_primitive(builder_, Primitive::kSurely, builder_.getInt1Ty(), plain));
    }
  }

  /// Reports the access if it is faulty, and tracks it if not. Returns whether to carry it out.
  Value* check(const MemoryAccess& access, llvm::Instruction& instruction) {
    const llvm::SmallVector<std::uint32_t> origins = provenance_.origins_of(access.pointer);
    if (origins.empty() || is_opaque(origins.front())) return builder_.getTrue();
    const bool may_be_tracked = summarize(access, origins);
    const Companions pointer = provenance_.companions_of(access.pointer);
    builder_.SetInsertPoint(&instruction);
    Value* valid = is_valid(access, pointer);
    if (is_true(valid) && !may_be_tracked) return valid;

    const std::uint32_t site = add_site(instruction, access.kind, access.alignment);
    Value* origin = builder_.CreateTrunc(pointer[kOrigin], builder_.getInt32Ty());
    if (may_be_tracked) {
      begin_if(builder_.CreateAnd(valid, builder_.CreateIsNotNull(pointer[kTracked])), instruction);
      Value* value = access.stored ? hash(builder_, access.stored) : nullptr;
      tell_host("weft_rt_check_access", builder_.getVoidTy(), site,
                {origin, builder_.CreateAdd(pointer[kLead], pointer[kOffset]), access.size, item_,
                 value ? value : builder_.CreateTrunc(item_, builder_.getInt32Ty())});
      builder_.SetInsertPoint(&instruction);
    }
    begin_unless(valid, instruction);
    Value* verdict = tell_host("weft_rt_check_fault", builder_.getInt32Ty(), site,
                               {origin, pointer[kLead], pointer[kOffset], access.size, id_[0], id_[1], id_[2]});
    if (!llvm::is_contained(origins, kUnknownOrigin)) return valid;
    return end_if(builder_.CreateIsNotNull(verdict), builder_.getTrue());
  }

  Value* check_accesses(llvm::Instruction& instruction) {
    Value* proceed = builder_.getTrue();
    for (const MemoryAccess& access : accesses_of(instruction)) {
      Value* valid = check(access, instruction);
      builder_.SetInsertPoint(&instruction);
      proceed = is_true(proceed) ? valid : builder_.CreateAnd(proceed, valid);
    }
    return proceed;
  }

  void skip_unless(Value* proceed, llvm::Instruction& instruction) {
    begin_if(proceed, instruction, llvm::MDBuilder(function_.getContext()).createLikelyBranchWeights());
    instruction.moveBefore(builder_.GetInsertPoint());
    if (instruction.getType()->isVoidTy()) return;
    llvm::PHINode* merged = end_if(&instruction, llvm::Constant::getNullValue(instruction.getType()));
    instruction.replaceUsesWithIf(merged, [&](const llvm::Use& use) { return use.getUser() != merged; });
  }

  llvm::Function& function_;
  const KernelInfo& kernel_;
  Instrumentation wanted_;
  CheckedKernel result_;
  Builder builder_;
  Provenance provenance_;
  llvm::DenseMap<const llvm::DIFile*, SourceLines> lines_;
  Value* state_ = nullptr;
  std::array<Value*, 3> id_{};
  Value* item_ = nullptr;
  Value* items_ = nullptr;
  bool has_barriers_ = false;
  bool has_fences_ = false;
};

}  // namespace

CheckedKernel add_guards(llvm::Function& function, const KernelInfo& kernel, Instrumentation wanted) {
  return Guards(function, kernel, wanted).run();
}

}  // namespace weft::compiler

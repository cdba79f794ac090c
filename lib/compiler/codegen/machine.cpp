#include "lib/compiler/codegen/machine.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include "lib/compiler/codegen/keep_mask_moves.h"

namespace weft::compiler {
using namespace llvm;

namespace {

bool register_targets() {
  // The vectorizer interleaves independent work for an out-of-order CPU, and the schedulers would undo that to save
  // registers. This copy of LLVM is private, so its options are ours to set.
  for (const char* scheduler : {"enable-misched", "enable-post-misched", "post-RA-scheduler"}) {
    cl::getRegisteredOptions().lookup(scheduler)->addOccurrence(/*pos=*/1, scheduler, "false");
  }
  keep_mask_moves();
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  return true;
}

std::string emit(TargetMachine& target, Module& module, CodeGenFileType type) {
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(module.getTargetTriple()));
  target.addPassesToEmitFile(passes, stream, nullptr, type);
  passes.run(module);
  return std::string(bytes);
}

}  // namespace

Expected<std::unique_ptr<Machine>> Machine::create(const Target& target, bool optimize, Module& module) {
  [[maybe_unused]] static const bool kRegistered = register_targets();
  const Triple triple(target.triple);
  std::string error;
  const llvm::Target* backend = TargetRegistry::lookupTarget(triple, error);
  if (backend == nullptr) return createStringError(error);

  // LLVM emits gathers only for the x86 CPUs where they beat scalar loads, but with a mask they do so everywhere.
  // Microcode against Gather Data Sampling has since made them slow on Intel's CPUs from before AVX-VNNI.
  const std::unique_ptr<MCSubtargetInfo> cpu(backend->createMCSubtargetInfo(triple, target.cpu, target.features));
  const bool slow_gather = triple.isX86() && !cpu->checkFeatures("+fast-gather,+avxvnni");
  const std::string features = (slow_gather ? "+fast-gather," : "") + target.features;

  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;  // What is fused is decided in the IR, the same for every variant.
  options.LoopAlignment = 32;  // A short loop that straddles two cache lines takes a cycle more for each turn.
  std::unique_ptr<TargetMachine> machine(
      backend->createTargetMachine(triple, target.cpu, features, options, Reloc::PIC_, CodeModel::Small,
                                   optimize ? CodeGenOptLevel::Default : CodeGenOptLevel::None));
  machine->setO0WantsFastISel(true);
  module.setTargetTriple(triple);
  module.setDataLayout(machine->createDataLayout());

  // LLVM describes a target only for a given function.
  Function* probe = Function::Create(FunctionType::get(Type::getVoidTy(module.getContext()), false),
                                     Function::ExternalLinkage, "weft.probe", module);
  adopt(*probe);
  return std::unique_ptr<Machine>(new Machine(std::move(machine), *probe, slow_gather));
}

Machine::Machine(std::unique_ptr<TargetMachine> target, const Function& probe, bool slow_gather)
    : target_(std::move(target)),
      costs_(target_->getTargetTransformInfo(probe)),
      vector_bits_(std::max<unsigned>(128, costs_.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector))),
      vector_registers_(costs_.getNumberOfRegisters(costs_.getRegisterClassForType(true))),
      has_fma_(target_->getSubtargetImpl(probe)->getTargetLowering()->isFMAFasterThanFMulAndFAdd(
                   probe, Type::getFloatTy(probe.getContext())) ||
               (target_->getTargetTriple().isX86() && target_->getSubtargetImpl(probe)->checkFeatures("+fma"))),
      has_mask_registers_(costs_.isTypeLegal(FixedVectorType::get(Type::getInt1Ty(probe.getContext()), lanes()))),
      has_avx512_(target_->getTargetTriple().isX86() && target_->getSubtargetImpl(probe)->checkFeatures("+avx512f")),
      slow_gather_(slow_gather) {}

Machine::~Machine() = default;

bool Machine::has_masked_load(Type* element) const {
  return costs_.isLegalMaskedLoad(FixedVectorType::get(element, lanes()), Align(1), 0);
}

bool Machine::has_masked_store(Type* element) const {
  return costs_.isLegalMaskedStore(FixedVectorType::get(element, lanes()), Align(1), 0);
}

bool Machine::has_gather(Type* element) const {
  auto* type = FixedVectorType::get(element, lanes());
  return costs_.isLegalMaskedGather(type, Align(4)) && !costs_.forceScalarizeMaskedGather(type, Align(4));
}

void Machine::adopt(Function& function) {
  for (const char* portable : {"target-cpu", "target-features", "denormal-fp-math", "denormal-fp-math-f32",
                               "unsafe-fp-math", "approx-func-fp-math"}) {
    function.removeFnAttr(portable);
  }
  // LLVM holds some CPUs to half their vector width, for the sake of code that is mostly scalar.
  function.addFnAttr("prefer-vector-width", "512");
  function.addFnAttr("min-legal-vector-width", "512");
  // Without a frame pointer LLVM cannot align the stack, and spilled vectors straddle cache lines.
  function.addFnAttr("frame-pointer", "all");
  function.addFnAttr("no-builtins");
  function.setDoesNotThrow();
}

std::string Machine::emit_object(Module& module) const { return emit(*target_, module, CodeGenFileType::ObjectFile); }

std::string Machine::emit_assembly(Module& module) const {
  return emit(*target_, module, CodeGenFileType::AssemblyFile);
}

}  // namespace weft::compiler

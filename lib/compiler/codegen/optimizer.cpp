#include "lib/compiler/codegen/optimizer.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>

#include "lib/compiler/codegen/machine.h"
#include "weft/kernel_info.h"

namespace weft::compiler {
using namespace llvm;

struct Optimizer::State {
  explicit State(TargetMachine& target) : builder(&target) {}

  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  StringMap<FunctionPassManager> pipelines;
};

Optimizer::Optimizer(const Machine& machine) : state_(std::make_unique<State>(machine.target())) {
  State& state = *state_;
  state.builder.registerModuleAnalyses(state.modules);
  state.builder.registerCGSCCAnalyses(state.components);
  state.builder.registerFunctionAnalyses(state.functions);
  state.builder.registerLoopAnalyses(state.loops);
  state.builder.crossRegisterProxies(state.loops, state.functions, state.components, state.modules);
  state.builder.registerPipelineParsingCallback([](StringRef name, FunctionPassManager& passes, auto) {
    if (name != "resolve-generic-pointers") return false;
    passes.addPass(InferAddressSpacesPass(static_cast<unsigned>(AddressSpace::kGeneric)));
    return true;
  });
}

Optimizer::~Optimizer() = default;

void Optimizer::run(Function& function, StringRef pipeline) {
  const auto [entry, is_new] = state_->pipelines.try_emplace(pipeline);
  if (is_new) cantFail(state_->builder.parsePassPipeline(entry->second, pipeline));
  entry->second.run(function, state_->functions);
  state_->loops.clear();
  state_->functions.clear();
}

}  // namespace weft::compiler

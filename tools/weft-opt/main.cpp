// Runs single passes of the kernel compiler on textual IR, or all of them on OpenCL C, and prints the result.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <map>

#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/codegen/optimizer.h"
#include "lib/compiler/frontend/frontend.h"
#include "lib/compiler/pipeline/generate.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/vectorize/passes.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;

namespace {

cl::OptionCategory category("weft-opt");
cl::opt<std::string> input(cl::Positional, cl::Required, cl::desc("FILE.ll | FILE.cl"), cl::cat(category));
cl::list<std::string> pass_names("pass", cl::CommaSeparated, cl::desc("Passes for each function of FILE.ll"),
                                 cl::cat(category));
cl::opt<unsigned> width("width", cl::desc("Lanes; by default 8 for FILE.ll, and chosen for FILE.cl"),
                        cl::cat(category));
cl::opt<unsigned> rows("rows", cl::init(1), cl::desc("Rows of a tile, for FILE.ll"), cl::cat(category));
cl::list<unsigned> group("group", cl::CommaSeparated, cl::desc("The work-group size, for FILE.cl"), cl::cat(category));
cl::opt<bool> assembly("S", cl::desc("Print assembly for FILE.cl, not IR"), cl::cat(category));
cl::opt<std::string> triple("triple", cl::init("x86_64-linux-gnu"), cl::desc("The target"), cl::cat(category));
cl::opt<std::string> cpu("cpu", cl::init("znver3"), cl::desc("The target's CPU"), cl::cat(category));

const ExitOnError kCheck("weft-opt: ");

struct Job {
  Function* function;
  const Machine& machine;
  Tile tile;
};

void print_shapes(Job& job) {
  const ControlStructure structure(*job.function);
  const Shapes shapes(structure, job.tile);
  for (const Instruction& instruction : instructions(*job.function)) {
    if (!instruction.hasName()) continue;
    const Shape shape = shapes.of(&instruction);
    outs() << "; %" << instruction.getName() << ": "
           << (shape.varying() ? "varying" : "stride " + std::to_string(shape.step()))
           << (shape.by_row ? ", by row\n" : "\n");
  }
}

void run_widen(Job& job) {
  Function& wide = widen(*job.function, job.tile, {job.machine, nullptr});
  wide.takeName(job.function);
  std::exchange(job.function, &wide)->eraseFromParent();
}

/// Cuts an item function for groups of `--width` work-items.
void run_regions(Job& job) {
  const Variant variant{.group_size = {job.tile.width, 1, 1}};
  const Geometry geometry(KernelInfo{}, variant);
  Scratch scratch(geometry, variant);
  place_private_objects(*job.function, scratch, true);
  cut_at_barriers(*job.function, scratch);
}

const std::map<std::string, void (*)(Job&)> kPasses = {
    {"shapes", print_shapes},
    {"define-behaviour", [](Job& job) { define_behaviour(*job.function, job.machine); }},
    {"inline", [](Job& job) { inline_calls(*job.function, true, [] {}); }},
    {"constant-copies", [](Job& job) { forward_constant_copies(*job.function); }},
    {"unroll", [](Job& job) { unroll_loops(*job.function, job.machine); }},
    {"canonicalize", [](Job& job) { canonicalize(*job.function); }},
    {"expand", [](Job& job) { expand_operations(*job.function); }},
    {"small-indices", [](Job& job) { mark_small_indices(*job.function, true); }},
    {"planes", [](Job& job) { lay_out_planes(*job.function); }},
    {"rejoin", [](Job& job) { rejoin_vectors(*job.function); }},
    {"split-vectors", [](Job& job) { split_vectors(*job.function); }},
    {"join-comparisons", [](Job& job) { join_comparisons(*job.function); }},
    {"split-inductions", [](Job& job) { split_inductions(*job.function); }},
    {"local-atomics", [](Job& job) { lower_local_atomics(*job.function); }},
    {"regions", run_regions},
    {"stop-rows", [](Job& job) { stop_rows_early(*job.function, job.tile); }},
    {"aligned", [](Job& job) { resolve_aligned_arithmetic(*job.function, job.tile); }},
    {"speculate", [](Job& job) { speculate(*job.function, job.tile); }},
    {"peel", [](Job& job) { peel_full_turns(*job.function, job.tile); }},
    {"version", [](Job& job) { version_accesses(*job.function, job.tile); }},
    {"combine", [](Job& job) { combine_accesses(*job.function, job.tile); }},
    {"vector-loads", [](Job& job) { reshape_vector_loads(*job.function, job.tile); }},
    {"row-walks", [](Job& job) { unroll_row_walks(*job.function, job.tile, job.machine); }},
    {"linearize", [](Job& job) { linearize(*job.function, job.tile); }},
    {"widen", run_widen},
    {"hoist-sums", [](Job& job) { hoist_sums(*job.function); }},
    {"merge-logic", [](Job& job) { merge_logic(*job.function, job.machine); }},
    {"order-sums", [](Job& job) { order_sums(*job.function); }},
    {"prepare-masks", [](Job& job) { prepare_masks(*job.function, job.machine); }},
    {"stage-lanes", [](Job& job) { stage_lanes(*job.function); }},
    {"clean", [](Job& job) { Optimizer(job.machine).run(*job.function, "early-cse,adce,simplifycfg"); }},
};

int run_passes(const Target& target) {
  LLVMContext context;
  SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = parseIRFile(input, problem, context);
  if (module == nullptr) {
    problem.print("weft-opt", errs());
    return 1;
  }
  const std::unique_ptr<Machine> machine = kCheck(Machine::create(target, true, *module));
  for (Function* function : to_vector(make_pointer_range(*module))) {
    if (function->isDeclaration() || function->hasLocalLinkage()) continue;
    Job job{function, *machine, Tile{.width = width != 0 ? width.getValue() : 8U, .rows = rows}};
    for (const std::string& name : pass_names) {
      if (!kPasses.contains(name)) kCheck(createStringError("there is no pass " + name));
      kPasses.at(name)(job);
    }
  }
  outs() << *module;
  return verifyModule(*module, &errs()) ? 1 : 0;
}

template <typename T>
T value_of(Result<T> result) {
  if (result.status != Status::kOk) kCheck(createStringError(result.log));
  return std::move(result.value);
}

int run_pipeline(const Target& target) {
  const auto text = kCheck(errorOrToExpected(MemoryBuffer::getFile(input)));
  const Module module = value_of(compile({.text = text->getBuffer().str(), .options = "-cl-std=CL3.0"})).module;
  Variant variant{.width = width,
                  .group_size = {0, 1, 1},
                  .zero_offset = true,
                  .small_ids = true,
                  .small_buffers = true,
                  .disjoint_buffers = true};
  copy(ArrayRef<unsigned>(group).take_front(3), variant.group_size.begin());
  for (const KernelInfo& kernel : module.kernels) {
    const Explanation code = value_of(explain(module, kernel, variant, target));
    outs() << "; kernel " << kernel.name << "\n" << (assembly ? code.assembly : code.ir);
  }
  return 0;
}

}  // namespace
}  // namespace weft::compiler

int main(int argc, char** argv) {
  using namespace weft::compiler;
  llvm::cl::HideUnrelatedOptions(category);
  llvm::cl::ParseCommandLineOptions(argc, argv);
  const Target target{triple, cpu, ""};
  return llvm::StringRef(input).ends_with(".cl") ? run_pipeline(target) : run_passes(target);
}

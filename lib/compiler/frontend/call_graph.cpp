// Walks an executable's calls, depth first and without recursion, to sum up needs and to find what must be refused.
#include "lib/compiler/frontend/call_graph.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "lib/compiler/analysis/waiting.h"
#include "lib/compiler/builtins/library.h"
#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/limits.h"
#include "lib/compiler/common/portable_ir.h"

namespace weft::compiler {
namespace {

/// How the built-ins begin that ask the launch for queues, events or blocks.
constexpr std::array kEnqueueBuiltins = {"__enqueue_kernel_", "__get_kernel_", "_Z14enqueue_marker",
                                         "_Z17get_default_queue", "_Z17create_user_event"};

/// The name as the source has it.
std::string source_name(const llvm::GlobalValue& value) {
  llvm::StringRef name = value.getName();
  name.consume_front("user.");
  name.consume_front("__clang_ocl_kern_imp_");
  return "'" + llvm::demangle(name) + "'";
}

FunctionNeeds needs_of_declaration(const llvm::Function& function) {
  FunctionNeeds needs;
  if (function.getIntrinsicID() != llvm::Intrinsic::not_intrinsic && !function.isTargetIntrinsic()) return needs;
  if (is_printf(function)) {
    needs.uses_printf = true;
  } else if (const std::optional<BuiltinTraits> traits = find_builtin(function.getName())) {
    needs.observes_groups = traits->observes_groups;
    needs.uses_sub_groups = traits->uses_sub_groups;
    needs.uses_device_enqueue =
        llvm::any_of(kEnqueueBuiltins, [&](const char* prefix) { return function.getName().starts_with(prefix); });
  } else {
    throw Refusal("the function " + source_name(function) + " is called but not defined");
  }
  return needs;
}

void find_local_variables(const llvm::User& user, FunctionNeeds& needs) {
  for (const llvm::Value* operand : user.operand_values()) {
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(operand)) {
      if (space_of(*variable) == AddressSpace::kLocal) needs.local_variables.insert(variable);
    } else if (llvm::isa<llvm::ConstantExpr, llvm::ConstantAggregate>(operand)) {
      find_local_variables(*llvm::cast<llvm::User>(operand), needs);
    }
  }
}

/// A function on the current chain of calls.
struct Frame {
  explicit Frame(const llvm::Function& function) : function(&function) {
    if (function.isDeclaration()) needs = needs_of_declaration(function);
    for (const llvm::Instruction& instruction : llvm::instructions(function)) read(instruction);
    own_bytes = needs.private_bytes;
    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> back_edges;
    if (!function.isDeclaration()) llvm::FindFunctionBackedges(function, back_edges);
    needs.loops = !back_edges.empty();
  }

  void read(const llvm::Instruction& instruction) {
    find_local_variables(instruction, needs);
    ++needs.inlined_instructions;
    needs.polls |= polls(instruction);
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      if (variable->isArrayAllocation()) throw Refusal(source_name(*function) + " has an array of variable length");
      needs.private_bytes += checked_size(variable->getAllocatedType(), *function);
    } else if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      if (call->getCalledFunction() == nullptr) {
        throw Refusal(source_name(*function) + " calls a function through a pointer, or as another type than it has");
      }
      ++callees[call->getCalledFunction()];
      needs.polls |=
          !call->use_empty() && find_builtin(call->getCalledFunction()->getName()).value_or(BuiltinTraits{}).polls;
    } else if (llvm::isa<llvm::IndirectBrInst, llvm::VAArgInst>(instruction)) {
      throw Refusal(source_name(*function) + " uses '" + instruction.getOpcodeName() + "', which OpenCL does not have");
    }
  }

  void add_callee(const FunctionNeeds& callee, std::uint64_t calls) {
    needs.inlined_instructions += calls * callee.inlined_instructions;
    if (needs.inlined_instructions > kMaxInlinedInstructions) {
      throw Refusal(source_name(*function) + " has more than " + std::to_string(kMaxInlinedInstructions) +
                    " instructions once its calls are inlined");
    }
    needs.local_variables.insert_range(callee.local_variables);
    needs.private_bytes = std::max(needs.private_bytes, own_bytes + callee.private_bytes);
    needs.observes_groups |= callee.observes_groups;
    needs.uses_sub_groups |= callee.uses_sub_groups;
    needs.polls |= callee.polls;
    needs.loops |= callee.loops;
    needs.uses_printf |= callee.uses_printf;
    needs.uses_device_enqueue |= callee.uses_device_enqueue;
  }

  const llvm::Function* function;
  FunctionNeeds needs;
  std::uint64_t own_bytes = 0;
  llvm::SmallMapVector<const llvm::Function*, std::uint64_t, 8> callees;  ///< Those not yet added, and their calls.
};

[[noreturn]] void refuse_recursion(const std::vector<Frame>& chain, const llvm::Function* callee) {
  std::string cycle;
  for (const Frame& frame : chain) {
    if (!cycle.empty() || frame.function == callee) cycle += source_name(*frame.function) + " calls ";
  }
  throw Refusal("OpenCL does not allow recursion: " + cycle + source_name(*callee));
}

/// In floating point, since LLVM's own sizes wrap around.
double approximate_size(llvm::Type* type, const llvm::DataLayout& layout) {
  if (type->isArrayTy()) {
    return static_cast<double>(type->getArrayNumElements()) * approximate_size(type->getArrayElementType(), layout);
  }
  return static_cast<double>(layout.getTypeAllocSize(type).getFixedValue());
}

}  // namespace

std::uint64_t checked_size(llvm::Type* type, const llvm::GlobalValue& owner) {
  const llvm::DataLayout& layout = owner.getDataLayout();
  if (approximate_size(type, layout) > static_cast<double>(kMaxVariableBytes)) {
    throw Refusal(source_name(owner) + " needs more than " + std::to_string(kMaxVariableBytes) +
                  " bytes for one variable");
  }
  return layout.getTypeAllocSize(type);
}

CallGraph::CallGraph(const llvm::Module& module) {
  for (const llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration()) throw Refusal("the variable " + source_name(variable) + " is used but not defined");
    checked_size(variable.getValueType(), variable);
  }
  for (const llvm::Function& function : module) {
    if (!needs_.contains(&function)) visit(function);
  }
}

void CallGraph::visit(const llvm::Function& root) {
  std::vector<Frame> chain = {Frame(root)};
  llvm::SmallPtrSet<const llvm::Function*, 16> entered = {&root};
  while (!chain.empty()) {
    Frame& frame = chain.back();
    if (frame.callees.empty()) {
      needs_[frame.function] = std::move(frame.needs);
      chain.pop_back();
    } else if (const auto known = needs_.find(frame.callees.back().first); known != needs_.end()) {
      frame.add_callee(known->second, frame.callees.back().second);
      frame.callees.pop_back();
    } else if (entered.insert(frame.callees.back().first).second) {
      const llvm::Function& callee = *frame.callees.back().first;
      chain.emplace_back(callee);
    } else {
      refuse_recursion(chain, frame.callees.back().first);
    }
  }
}

}  // namespace weft::compiler

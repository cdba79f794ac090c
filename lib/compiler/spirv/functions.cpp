// Translates a function's body: its blocks, branches, phis and calls.
#include <llvm/IR/CFG.h>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

class FunctionReader {
 public:
  FunctionReader(Translator& t, llvm::Function& function) : t_(t), function_(function) {}

  void read(std::span<const Instruction> instructions) {
    t_.begin_function();
    for (const Instruction& in : instructions) {
      if (in.opcode == spv::OpLabel) blocks_[in.id] = llvm::BasicBlock::Create(t_.getContext(), "", &function_);
    }
    for (const Instruction& in : instructions) {
      t_.current = &in;
      if (in.opcode == spv::OpFunctionEnd) break;
      if (is_ignored(in)) continue;
      if (in.opcode == spv::OpLabel) {
        label_ = in.id;
        t_.SetInsertPoint(block(in.id));
      } else if (llvm::Instruction* terminator = read_terminator(in)) {
        end_block(*terminator);
      } else if (llvm::Value* value = read_value(in); in.id != 0) {
        t_.define(in.id, value);
      }
    }
    for (const Instruction* phi : phis_) complete_phi(*phi);
  }

 private:
  bool is_ignored(const Instruction& in) {
    switch (in.opcode) {
      case spv::OpLoopMerge: loop_controls_[block(label_)] = in[2]; return true;
      case spv::OpExtInst: {
        const std::string set = t_.binary.definition(in[0]).text(0);
        return set.starts_with("NonSemantic.") || set.find("DebugInfo") != std::string::npos;
      }
      case spv::OpFunction:
      case spv::OpFunctionParameter:
      case spv::OpNop:
      case spv::OpLine:
      case spv::OpNoLine:
      case spv::OpSelectionMerge:
      case spv::OpLifetimeStart:
      case spv::OpLifetimeStop: return true;
      default: return false;
    }
  }

  llvm::BasicBlock* block(Id label) {
    const auto found = blocks_.find(label);
    t_.require(found != blocks_.end(), "needs a label of its own function");
    return found->second;
  }

  llvm::Instruction* read_switch(const Instruction& in) {
    auto* type = llvm::dyn_cast<llvm::IntegerType>(t_.operand(0)->getType());
    t_.require(type != nullptr);
    llvm::SwitchInst* result = t_.CreateSwitch(t_.operand(0), block(in[1]));
    const std::size_t words = type->getBitWidth() > 32 ? 2 : 1;
    for (std::size_t i = 2; i < in.size(); i += words + 1) {
      const std::uint64_t literal = in[i] | (words == 2 ? std::uint64_t{in[i + 1]} << 32 : 0);
      result->addCase(t_.getInt(llvm::APInt(64, literal).trunc(type->getBitWidth())), block(in[i + words]));
    }
    return result;
  }

  llvm::Instruction* read_terminator(const Instruction& in) {
    switch (in.opcode) {
      case spv::OpBranch: return t_.CreateBr(block(in[0]));
      case spv::OpBranchConditional: return t_.CreateCondBr(t_.operand(0), block(in[1]), block(in[2]));
      case spv::OpSwitch: return read_switch(in);
      case spv::OpReturn: return t_.CreateRetVoid();
      case spv::OpReturnValue: return t_.CreateRet(t_.operand(0));
      case spv::OpUnreachable: return t_.CreateUnreachable();
      default: return nullptr;
    }
  }

  void end_block(llvm::Instruction& terminator) {
    labels_by_exit_[terminator.getParent()] = label_;
    for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i) {
      const std::uint32_t control = loop_controls_.lookup(terminator.getSuccessor(i));
      if ((control & spv::LoopControlUnrollMask) != 0) mark_loop(terminator, "llvm.loop.unroll.enable");
      if ((control & spv::LoopControlDontUnrollMask) != 0) mark_loop(terminator, "llvm.loop.unroll.disable");
    }
  }

  void mark_loop(llvm::Instruction& back_edge, const char* property) {
    llvm::LLVMContext& context = t_.getContext();
    llvm::MDNode* loop = llvm::MDNode::getDistinct(
        context, {nullptr, llvm::MDNode::get(context, llvm::MDString::get(context, property))});
    loop->replaceOperandWith(0, loop);
    back_edge.setMetadata(llvm::LLVMContext::MD_loop, loop);
  }

  llvm::Value* read_value(const Instruction& in) {
    t_.require(label_ != 0, "is outside a block");
    if (in.opcode == spv::OpPhi) {
      phis_.push_back(&in);
      return t_.CreatePHI(t_.sized_type(in.type), in.size() / 2);
    }
    if (in.opcode != spv::OpFunctionCall) return translate_operation(t_, in);
    return call_function(t_, in[0], llvm::map_to_vector(in.operands.subspan(1), [&](Id id) { return t_.value(id); }));
  }

  /// LLVM wants a value for each edge, where SPIR-V has one for each block.
  void complete_phi(const Instruction& in) {
    t_.current = &in;
    auto* phi = llvm::cast<llvm::PHINode>(t_.value(in.id));
    llvm::SmallDenseMap<Id, Id> values;
    for (std::size_t i = 0; i < in.size(); i += 2) values[in[i + 1]] = in[i];
    for (llvm::BasicBlock* from : llvm::predecessors(phi->getParent())) {
      phi->addIncoming(t_.value(values.lookup(labels_by_exit_.lookup(from))), from);
    }
  }

  Translator& t_;
  llvm::Function& function_;
  Id label_ = 0;
  std::unordered_map<Id, llvm::BasicBlock*> blocks_;
  llvm::DenseMap<llvm::BasicBlock*, Id> labels_by_exit_;  ///< One instruction may become several blocks.
  llvm::DenseMap<llvm::BasicBlock*, std::uint32_t> loop_controls_;
  std::vector<const Instruction*> phis_;
};

}  // namespace

std::vector<const Instruction*> parameters_of(const Binary& binary, const Instruction& function) {
  std::vector<const Instruction*> parameters;
  const Instruction* end = std::to_address(binary.instructions().end());
  for (const Instruction* in = &function; in != end && in->opcode != spv::OpFunctionEnd; ++in) {
    if (in->opcode == spv::OpFunctionParameter) parameters.push_back(in);
  }
  return parameters;
}

llvm::CallInst* call_function(Translator& t, Id function, llvm::ArrayRef<llvm::Value*> arguments) {
  auto* callee = llvm::dyn_cast<llvm::Function>(t.value(function));
  t.require(callee != nullptr && callee->arg_size() == arguments.size(), "needs a function with matching parameters");
  llvm::CallInst* call = t.CreateCall(callee, arguments);
  call->setCallingConv(callee->getCallingConv());
  call->setAttributes(callee->getAttributes());
  return call;
}

void translate_function(Translator& t, std::span<const Instruction> instructions) {
  FunctionReader(t, *llvm::cast<llvm::Function>(t.value(instructions.front().id))).read(instructions);
}

}  // namespace weft::spirv

#include "lib/compiler/codegen/keep_mask_moves.h"

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

namespace weft::compiler {
using namespace llvm;

namespace {

/// LLVM installs no header with the numbers of a target's instructions.
unsigned opcode_named(const MCInstrInfo& instructions, StringRef name) {
  return *find_if(seq(instructions.getNumOpcodes()),
                  [&](unsigned opcode) { return instructions.getName(opcode) == name; });
}

class KeepMaskMoves : public MachineFunctionPass {
 public:
  KeepMaskMoves() : MachineFunctionPass(identity) {}

  bool runOnMachineFunction(MachineFunction& function) override {
    const TargetInstrInfo& instructions = *function.getSubtarget().getInstrInfo();
    bool changed = false;
    for (MachineBasicBlock& block : function) {
      for (MachineInstr& move : block) {
        StringRef name = instructions.getName(move.getOpcode());
        if (!move.isMoveReg() || !name.consume_front("KMOV")) continue;
        move.setDesc(instructions.get(opcode_named(instructions, ("KAND" + name.take_front(3)).str())));
        move.addOperand(MachineOperand(move.getOperand(1)));
        changed = true;
      }
    }
    return changed;
  }

 private:
  static inline char identity = 0;
};

}  // namespace

void keep_mask_moves() {
  // Never destroyed: a background compilation may outlast the host's `main`.
  [[maybe_unused]] static const auto* const kCallback =
      new RegisterTargetPassConfigCallback([](TargetMachine& target, PassManagerBase&, TargetPassConfig* passes) {
        if (target.getTargetTriple().isX86()) passes->insertPass(&FinalizeISelID, new KeepMaskMoves);
      });
}

}  // namespace weft::compiler

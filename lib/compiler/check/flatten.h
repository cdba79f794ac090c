// Prepares a kernel for instrumentation, so that each of its accesses is an instruction of one function.
#pragma once

namespace llvm {
class CallBase;
class Function;
}  // namespace llvm

namespace weft::compiler {

/// Calls that are checked as a whole, and so are not inlined.
enum class CheckedCall { kNone, kBarrier, kImplicitBarrier, kSubGroupBarrier, kFence, kPixelRead, kPixelWrite };

CheckedCall classify(const llvm::CallBase& call);

/// Replaces `kernel` with a copy that has `extra_arguments` more of 64 bits. All that can reach the kernel's memory or
/// a barrier is inlined, scalar variables are in registers, and no address computation is assumed to stay in bounds.
/// The built-ins must have been linked.
llvm::Function& flatten(llvm::Function& kernel, unsigned extra_arguments);

}  // namespace weft::compiler

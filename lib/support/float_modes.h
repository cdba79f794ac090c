// Keeps the host's floating-point modes apart from those of kernels and the compiler.
#pragma once

#include <fpu_control.h>

#include <cstdint>

namespace weft {

/// While this lives, the thread rounds to nearest and does not trap. Then its modes and flags are put back. It writes
/// only registers that differ, as <cfenv> would take longer than a small kernel.
class DefaultFloatModes {
 public:
  explicit DefaultFloatModes(bool flush_denormals = false) {
    _FPU_GETCW(saved_control_);
#ifdef __x86_64__
    constexpr std::uint32_t kDefault = 0x1F80, kFlush = 0x8040, kFlags = 0x3F;
    const std::uint32_t modes = kDefault | (flush_denormals ? kFlush : 0);
    if ((saved_sse_ & ~kFlags) != modes) __builtin_ia32_ldmxcsr(modes);
#else
    constexpr fpu_control_t kFlush = 1U << 24;
    if (flush_denormals) control_ |= kFlush;
#endif
    if (control_ != saved_control_) _FPU_SETCW(control_);
  }

  ~DefaultFloatModes() {
    if (control_ != saved_control_) _FPU_SETCW(saved_control_);
#ifdef __x86_64__
    if (__builtin_ia32_stmxcsr() != saved_sse_) __builtin_ia32_ldmxcsr(saved_sse_);
#endif
  }

  DefaultFloatModes(const DefaultFloatModes&) = delete;
  DefaultFloatModes& operator=(const DefaultFloatModes&) = delete;

 private:
  fpu_control_t control_ = _FPU_DEFAULT;
  fpu_control_t saved_control_ = 0;
#ifdef __x86_64__
  std::uint32_t saved_sse_ = __builtin_ia32_stmxcsr();
#endif
};

}  // namespace weft

// A kernel object: one function of a built program, and the arguments set for it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "src/core/arguments.h"
#include "src/core/program.h"

namespace weft {

/// The kernel in one device's binary.
struct KernelCode {
  const Device* device = nullptr;
  Ref<Binary> binary;
  std::uint32_t index = 0;
  const KernelInfo* info = nullptr;

  driver::Plan plan(const driver::PlanRequest& request) const { return binary->code->plan(index, request); }
};

/// As the specification allows, its arguments must not be set while another thread uses it.
class Kernel final : public ContextObject {
 public:
  using Handle = cl_kernel;
  using Family = Kernel;
  static constexpr ObjectKind kKind{CL_INVALID_KERNEL};
  static constexpr const char* kName = "kernel";

  Kernel(Program& program, std::string_view name);

  /// A clone, with the same arguments.
  Kernel(const Kernel& other);

  Program& program() const { return attachment_.program(); }

  /// The name and the arguments are the same on all devices.
  const KernelInfo& info() const { return *codes_.front().info; }

  /// Throws if the program has no executable for `device` or for a device that it is a part of.
  const KernelCode& code_for(const Device& device) const;

  Arguments& arguments() { return arguments_; }
  const Arguments& arguments() const { return arguments_; }

 private:
  const Program::Attachment attachment_;
  const std::vector<KernelCode> codes_;
  Arguments arguments_;
};

/// The kernels of a program's first executable. Throws if it has none.
std::vector<std::string> kernel_names(const Program& program);

}  // namespace weft

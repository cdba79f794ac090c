// Finds a kernel in each device's binary.
#include "src/core/kernel.h"

#include <algorithm>
#include <tuple>

#include "lib/support/error.h"
#include "weft/blocks.h"

namespace weft {
namespace {

std::vector<Program::Build> executables(const Program& program) {
  std::vector<Program::Build> builds = program.builds();
  std::erase_if(builds, [](const Program::Build& build) { return !build.is_executable(); });
  require(!builds.empty(), CL_INVALID_PROGRAM_EXECUTABLE, "program has not been built successfully for any device");
  return builds;
}

bool have_same_arguments(const KernelInfo& a, const KernelInfo& b) {
  const auto signature = [](const ArgumentInfo& x) { return std::tie(x.kind, x.offset, x.size, x.base_type); };
  return std::ranges::equal(a.arguments, b.arguments, {}, signature, signature);
}

std::vector<KernelCode> find_codes(const Program& program, std::string_view name) {
  const std::vector<Program::Build> builds = executables(program);
  std::vector<KernelCode> codes;
  for (const Program::Build& build : builds) {
    const std::vector<KernelInfo>& kernels = build.binary->module().kernels;
    const auto found = std::ranges::find(kernels, name, &KernelInfo::name);
    if (found == kernels.end() || is_block(name)) continue;
    codes.push_back({build.device.get(), build.binary, static_cast<std::uint32_t>(found - kernels.begin()), &*found});
  }
  require(!codes.empty(), CL_INVALID_KERNEL_NAME, "program has no kernel named \"{}\"", name);
  const auto is_like_first = [&](const KernelCode& code) { return have_same_arguments(*code.info, *codes[0].info); };
  require(codes.size() == builds.size() && std::ranges::all_of(codes, is_like_first), CL_INVALID_KERNEL_DEFINITION,
          "kernel {} is not the same on all the devices that the program is built for", name);
  return codes;
}

}  // namespace

Kernel::Kernel(Program& program, std::string_view name)
    : ContextObject(kKind, program.context()),
      attachment_(program),
      codes_(find_codes(program, name)),
      arguments_(context(), info()) {}

Kernel::Kernel(const Kernel& other)
    : ContextObject(kKind, other.context()),
      attachment_(other.attachment_),
      codes_(other.codes_),
      arguments_(other.arguments_) {}

const KernelCode& Kernel::code_for(const Device& device) const {
  for (const Device* holder = &device; holder; holder = holder->parent()) {
    const auto found = std::ranges::find(codes_, holder, &KernelCode::device);
    if (found != codes_.end()) return *found;
  }
  fail(CL_INVALID_PROGRAM_EXECUTABLE, "the program of kernel {} has not been built for this device", info().name);
}

std::vector<std::string> kernel_names(const Program& program) {
  const Ref<Binary> binary = executables(program).front().binary;
  std::vector<std::string> names;
  for (const KernelInfo& kernel : binary->module().kernels) {
    if (!is_block(kernel.name)) names.push_back(kernel.name);
  }
  return names;
}

}  // namespace weft

// Its code assumes nothing about a launch, so that optimised code can be compared with it.
#include "devices/serial/serial.h"

#include "devices/common/device.h"
#include "devices/common/machine.h"

namespace weft::serial {
namespace {

class Policy final : public cpu::Policy {
 public:
  std::uint32_t sub_group_size() const override { return 1; }

  cpu::Sizes blocks(const WeftLaunch& range) const override { return std::to_array(range.group_size); }

  compiler::Variant general_variant() const override { return {.optimize = false}; }

  void specialize(compiler::Variant& /*variant*/, const KernelInfo& /*kernel*/,
                  const driver::Launch& /*launch*/) const override {}
};

constexpr Policy kPolicy;

}  // namespace

std::unique_ptr<driver::Device> open_device() {
  return std::make_unique<cpu::Device>(cpu::Device::Definition{.driver = "serial",
                                                               .name_suffix = " (serial)",
                                                               .policy = &kPolicy,
                                                               .part = {1, cpu::the_machine().topology.cpus}});
}

}  // namespace weft::serial

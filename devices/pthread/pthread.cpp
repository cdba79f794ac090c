// Fits the driver's policy to this machine.
#include "devices/pthread/pthread.h"

#include "devices/common/device.h"
#include "devices/common/machine.h"
#include "devices/pthread/policy.h"
#include "lib/support/settings.h"

namespace weft::pthread {

std::unique_ptr<driver::Device> open_device() {
  const cpu::Machine& machine = cpu::the_machine();
  static const Policy kPolicy(machine.threads, machine.cpu.vector_bytes / sizeof(float), settings().width);
  return std::make_unique<cpu::Device>(cpu::Device::Definition{
      .driver = "pthread", .policy = &kPolicy, .part = {machine.threads, machine.topology.cpus}});
}

}  // namespace weft::pthread

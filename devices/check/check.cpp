// Runs an instrumented twin of each program in its place.
#include "devices/check/check.h"

#include <mutex>

#include "devices/check/inspection.h"
#include "devices/common/device.h"
#include "devices/common/machine.h"
#include "devices/pthread/policy.h"
#include "devices/watch/watched.h"
#include "lib/support/fork.h"
#include "lib/support/settings.h"

namespace weft::check {
namespace {

compiler::Instrumentation wanted() {
  const bool local = checks(Check::kRaces) || checks(Check::kUninitialized);
  return {
      .global_accesses = checks(Check::kRaces), .local_accesses = local, .barriers = local || checks(Check::kBarriers)};
}

class Policy final : public pthread::Policy {
 public:
  using pthread::Policy::Policy;

  /// What is known of races and barriers is kept for one group at a time.
  bool merges_single_items() const override { return false; }

  const void* host_function(std::string_view name) const override {
    if (name == "weft_rt_check_access") return reinterpret_cast<const void*>(weft_rt_check_access);
    if (name == "weft_rt_check_barrier") return reinterpret_cast<const void*>(weft_rt_check_barrier);
    if (name == "weft_rt_check_fault") return reinterpret_cast<const void*>(weft_rt_check_fault);
    return name == "weft_rt_check_pixel" ? reinterpret_cast<const void*>(weft_rt_check_pixel) : nullptr;
  }
};

/// Where the host follows each access, vectors gain nothing, and the order of work-items is easier to follow without.
const cpu::Policy& policy() {
  const cpu::Machine& machine = cpu::the_machine();
  static const Policy kPolicy(machine.threads, machine.cpu.vector_bytes / sizeof(float),
                              wanted().barriers ? 1 : settings().width);
  return kPolicy;
}

struct Twin {
  std::shared_ptr<cpu::Program> program;
  std::vector<compiler::CheckedKernel> kernels;
};

std::uint32_t sub_group_size(const driver::Launch& launch) {
  const WeftLaunch& range = launch.range;
  const driver::PlanRequest request{range.dimensions, std::to_array(range.global_size),
                                    std::to_array(range.group_size)};
  return launch.program->plan(launch.kernel, request).sub_group_size;
}

class Run final : public watch::Run {
 public:
  Run(const driver::Launch& launch, const Twin& twin)
      : inspection_(launch.program->module().kernels[launch.kernel], twin.kernels[launch.kernel], launch,
                    sub_group_size(launch)),
        copy_(launch, *twin.program, inspection_.extra_arguments()) {}

  const driver::Command& command() const override { return copy_.command(); }

 private:
  Inspection inspection_;
  watch::LaunchCopy copy_;
};

class Program final : public watch::Program {
 public:
  using watch::Program::Program;

  void prepare(driver::Launch& launch) override { const Run rehearsal(launch, twin()); }
  std::unique_ptr<watch::Run> start(const driver::Launch& launch) override {
    return std::make_unique<Run>(launch, twin());
  }

 private:
  const Twin& twin() {
    const ForkDelay delay;
    const std::scoped_lock lock(mutex_);
    if (!twin_.program) {
      auto [portable, kernels] = cpu::instrument_module(inner().portable(), wanted());
      twin_ = {std::make_shared<cpu::Program>(std::move(portable), policy()), std::move(kernels)};
    }
    return twin_;
  }

  std::mutex mutex_;
  Twin twin_;
};

}  // namespace

bool is_wanted() { return checks(Check::kBounds) || wanted().barriers; }

std::unique_ptr<driver::Device> open_device() {
  const cpu::Machine& machine = cpu::the_machine();
  auto device =
      std::make_unique<cpu::Device>(cpu::Device::Definition{.driver = "check",
                                                            .name_suffix = " (check)",
                                                            .policy = &policy(),
                                                            .part = {machine.threads, machine.topology.cpus}});
  return watch::watch_device(std::move(device), [](auto inner, auto /*source*/) -> std::shared_ptr<watch::Program> {
    return std::make_shared<Program>(std::move(inner));
  });
}

}  // namespace weft::check

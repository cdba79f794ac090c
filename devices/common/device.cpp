// The driver interface, over the toolchain and the scheduler.
#include "devices/common/device.h"

#include <utility>

#include "devices/common/binary.h"
#include "devices/common/machine.h"
#include "devices/common/memory.h"
#include "devices/common/pipe.h"
#include "devices/common/program.h"
#include "devices/common/tasks.h"

namespace weft::cpu {
namespace {

/// Up to this, handing a transfer to the scheduler would cost about as much as doing it.
constexpr std::uint64_t kImmediateTransferBytes = std::uint64_t{16} << 10;

sched::Placement placement_of(const Device::Definition& definition) {
  // A host thread is not confined to a sub-device's cores, so it may not run its kernels.
  sched::Placement placement{.threads = definition.part.threads, .takes_guests = !definition.is_sub_device};
  if (the_machine().topology.is_this_machine) {
    for (const sched::Cpu& cpu : definition.part.cpus) placement.cpus.push_back(cpu.id);
  }
  return placement;
}

}  // namespace

Device::Device(Definition definition)
    : definition_(std::move(definition)), info_(describe_device(definition_.part)), pool_(placement_of(definition_)) {
  info_.driver = definition_.driver;
  info_.name += definition_.name_suffix;
}

std::vector<std::unique_ptr<driver::Device>> Device::partition(const driver::Partition& how) {
  const sched::Part& whole = definition_.part;
  std::vector<std::unique_ptr<driver::Device>> devices;
  for (sched::Part& part : how.counts.empty() ? sched::partition_by_domain(whole, static_cast<std::size_t>(how.domain))
                                              : sched::partition_by_counts(whole, how.counts)) {
    Definition definition = definition_;
    definition.part = std::move(part);
    definition.is_sub_device = true;
    devices.push_back(std::make_unique<Device>(std::move(definition)));
  }
  return devices;
}

std::unique_ptr<driver::Allocation> Device::allocate(const driver::AllocationRequest& request) {
  if (request.kind == driver::AllocationRequest::Kind::kPipe) return Pipe::allocate(request);
  return allocate_bytes(request.size, request.alignment);
}

driver::Built Device::make_program(compiler::Result<PortableModule> result) const {
  driver::Built built{.status = result.status, .log = std::move(result.log)};
  if (built.status == compiler::Status::kOk) {
    built.value = std::make_shared<Program>(std::move(result.value), *definition_.policy);
  }
  return built;
}

driver::Built Device::compile(const compiler::Source& source) { return make_program(compile_module(source)); }

driver::Built Device::link(std::span<const driver::Program* const> inputs, std::string_view options) {
  std::vector<const PortableModule*> modules;
  for (const driver::Program* input : inputs) modules.push_back(&static_cast<const Program*>(input)->portable());
  return make_program(link_modules(modules, options));
}

driver::Built Device::load(std::string_view binary) {
  auto [status, log, contents] = read_binary(binary);
  if (status != compiler::Status::kOk) return {.status = status, .log = std::move(log)};
  return make_program(load_module(contents.kind, contents.bitcode));
}

compiler::Result<std::vector<compiler::SpecializationConstant>> Device::inspect(std::string_view spirv) {
  return inspect_spirv(spirv);
}

void Device::submit(driver::Job& job) noexcept {
  if (const auto* launch = std::get_if<driver::Launch>(job.command)) {
    pool_.submit(make_task<LaunchTask>(job, *this, *launch));
  } else if (const auto* copy = std::get_if<driver::Copy>(job.command)) {
    submit_transfer(job, Transfer(*copy));
  } else if (const auto* fill = std::get_if<driver::Fill>(job.command)) {
    submit_transfer(job, Transfer(*fill));
  } else if (const auto* call = std::get_if<driver::Call>(job.command)) {
    pool_.submit(make_task<CallTask>(job, *call));
  }
}

void Device::submit_transfer(driver::Job& job, const Transfer& transfer) noexcept {
  if (transfer.bytes() > kImmediateTransferBytes) {
    pool_.submit(make_task<TransferTask>(job, transfer));
    return;
  }
  job.started();
  transfer.run(0, transfer.pieces());
  job.finished(0);
}

}  // namespace weft::cpu

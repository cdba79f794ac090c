// Forwards the driver interface, and stands between a launch's job and the device that runs it.
#include "devices/watch/watched.h"

#include <cstring>

#include "lib/support/arithmetic.h"
#include "lib/support/error.h"
#include "weft/opencl.h"

namespace weft::watch {
namespace {

class PlainRun final : public Run {
 public:
  PlainRun(const driver::Launch& launch, cpu::Program& program) : copy_(launch, program) {}
  const driver::Command& command() const override { return copy_.command(); }

 private:
  LaunchCopy copy_;
};

/// Deletes itself when it has finished.
class Relay final : public driver::Job {
 public:
  Relay(driver::Job& outer, std::unique_ptr<Run> run) : outer_(outer), run_(std::move(run)) {
    command = &run_->command();
  }

  void started() noexcept override { outer_.started(); }

  void finished(std::int32_t status, std::string_view message) noexcept override {
    const std::unique_ptr<Relay> self(this);
    try {
      if (status == CL_SUCCESS) run_->completed();
    } catch (const std::bad_alloc&) {
      status = CL_OUT_OF_HOST_MEMORY;
    }
    run_.reset();
    outer_.finished(status, message);
  }

 private:
  driver::Job& outer_;
  std::unique_ptr<Run> run_;
};

class Device final : public driver::Device {
 public:
  Device(std::unique_ptr<driver::Device> inner, Wrapper wrap, Editor edit)
      : inner_(std::move(inner)), wrap_(wrap), edit_(edit) {}

  const driver::DeviceInfo& info() const override { return inner_->info(); }

  std::vector<std::unique_ptr<driver::Device>> partition(const driver::Partition& how) override {
    auto parts = inner_->partition(how);
    for (auto& part : parts) part = watch_device(std::move(part), wrap_, edit_);
    return parts;
  }

  std::unique_ptr<driver::Allocation> allocate(const driver::AllocationRequest& request) override {
    return inner_->allocate(request);
  }

  driver::Built compile(const compiler::Source& source) override {
    compiler::Source with_lines = source;
    with_lines.options.insert(0, "-g ");
    if (edit_) edit_(with_lines);
    return wrapped(inner_->compile(with_lines), &source);
  }

  driver::Built link(std::span<const driver::Program* const> inputs, std::string_view options) override {
    std::vector<const driver::Program*> inner_inputs;
    for (const driver::Program* input : inputs) inner_inputs.push_back(&static_cast<const Program*>(input)->inner());
    return wrapped(inner_->link(inner_inputs, options), nullptr);
  }

  driver::Built load(std::string_view binary) override { return wrapped(inner_->load(binary), nullptr); }

  compiler::Result<std::vector<compiler::SpecializationConstant>> inspect(std::string_view spirv) override {
    return inner_->inspect(spirv);
  }

  void submit(driver::Job& job) noexcept override {
    const auto* launch = std::get_if<driver::Launch>(job.command);
    const auto refuse = [&](std::int32_t status, std::string_view message) {
      job.started();
      job.finished(status, message);
    };
    try {
      inner_->submit(launch ? *new Relay(job, static_cast<Program*>(launch->program)->start(*launch)) : job);
    } catch (const Error& error) {
      refuse(error.code(), error.what());
    } catch (const std::bad_alloc&) {
      refuse(CL_OUT_OF_HOST_MEMORY, "there is no memory to watch the launch with");
    }
  }

  void assist(const std::atomic<std::int32_t>& status) noexcept override { inner_->assist(status); }

 private:
  driver::Built wrapped(driver::Built built, const compiler::Source* source) const {
    if (built.value) built.value = wrap_(std::static_pointer_cast<cpu::Program>(built.value), source);
    return built;
  }

  const std::unique_ptr<driver::Device> inner_;
  const Wrapper wrap_;
  const Editor edit_;
};

}  // namespace

LaunchCopy::LaunchCopy(const driver::Launch& original, cpu::Program& program, std::span<const std::uint64_t> extra)
    : command_(original) {
  const KernelInfo& kernel = program.module().kernels[original.kernel];
  arguments_.resize(divide_up(kernel.argument_bytes, sizeof(Block)) + 1);
  auto& copy = std::get<driver::Launch>(command_);
  copy.program = &program;
  copy.arguments = reinterpret_cast<std::byte*>(arguments_.data());
  std::copy_n(original.arguments, original.program->module().kernels[original.kernel].argument_bytes, copy.arguments);
  std::ranges::copy(std::as_bytes(extra), copy.arguments + kernel.argument_bytes - extra.size_bytes());
  program.prepare(copy);
}

std::unique_ptr<Run> Program::start(const driver::Launch& launch) {
  return std::make_unique<PlainRun>(launch, *inner_);
}

std::unique_ptr<driver::Device> watch_device(std::unique_ptr<driver::Device> cpu_device, Wrapper wrap, Editor edit) {
  return std::make_unique<Device>(std::move(cpu_device), wrap, edit);
}

}  // namespace weft::watch

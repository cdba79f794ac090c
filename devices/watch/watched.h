// A device in front of a CPU device, through which a tool sees each program and launch. Programs get debug information.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "devices/common/program.h"
#include "weft/driver.h"

namespace weft::watch {

/// A launch of another program's kernel, which has `extra` arguments of 64 bits after the original's.
class LaunchCopy {
 public:
  /// Prepares the copy, and leaves `original` as it is.
  LaunchCopy(const driver::Launch& original, cpu::Program& program, std::span<const std::uint64_t> extra = {});

  const driver::Command& command() const { return command_; }

 private:
  struct alignas(kScratchAlignment) Block {
    std::array<std::byte, kScratchAlignment> bytes;
  };

  std::vector<Block> arguments_;
  driver::Command command_;
};

/// One run of a launch. It lasts until the kernel has finished.
class Run {
 public:
  virtual ~Run() = default;
  virtual const driver::Command& command() const = 0;

  /// Called if the kernel ran, before the application can tell.
  virtual void completed() {}
};

/// A launch stays as the core made it, and each run prepares a copy.
class Program : public driver::Program {
 public:
  explicit Program(std::shared_ptr<cpu::Program> inner) : inner_(std::move(inner)) {}

  const compiler::Module& module() const override { return inner_->module(); }
  std::string serialize() const override { return inner_->serialize(); }
  driver::Plan plan(std::uint32_t kernel, const driver::PlanRequest& request) const override {
    return inner_->plan(kernel, request);
  }

  /// Generates the code, so that the enqueueing call has the cost and any error.
  void prepare(driver::Launch& launch) override { const LaunchCopy copy(launch, *inner_); }

  /// Called when the launch's dependencies are met.
  virtual std::unique_ptr<Run> start(const driver::Launch& launch);

  cpu::Program& inner() const { return *inner_; }

 private:
  std::shared_ptr<cpu::Program> inner_;
};

/// `source` is as the application gave it, or null for a program that was linked or loaded.
using Wrapper = std::shared_ptr<Program> (*)(std::shared_ptr<cpu::Program> inner, const compiler::Source* source);

/// Changes a source before it is compiled.
using Editor = void (*)(compiler::Source& source);

std::unique_ptr<driver::Device> watch_device(std::unique_ptr<driver::Device> cpu_device, Wrapper wrap,
                                             Editor edit = nullptr);

}  // namespace weft::watch

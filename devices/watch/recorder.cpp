// Copies a launch's arguments and memory before and after it runs. Failing to do so never fails the launch.
#include "devices/watch/recorder.h"

#include <fcntl.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <map>

#include "devices/common/binary.h"
#include "devices/common/pipe.h"
#include "lib/capture/capture.h"
#include "lib/support/error.h"
#include "lib/support/file.h"
#include "lib/support/log.h"
#include "weft/image_abi.h"
#include "weft/opencl.h"

namespace weft::watch {
namespace {

using capture::Argument;
using capture::Block;
using driver::MemoryUse;

std::uintptr_t address_of(const MemoryUse& use) { return reinterpret_cast<std::uintptr_t>(use.begin); }

std::string bytes_at(std::uintptr_t address, std::size_t size) {
  return {reinterpret_cast<const char*>(address), size};  // NOLINT(performance-no-int-to-ptr)
}

std::uint32_t packet_size_of(const MemoryUse& pipe) {
  return pipe.size / cpu::Pipe::capacity(reinterpret_cast<cpu::Pipe*>(pipe.begin));
}

/// Takes each packet out and puts it back.
std::string packets_of(const MemoryUse& use) {
  auto* pipe = reinterpret_cast<cpu::Pipe*>(use.begin);
  const std::uint32_t size = packet_size_of(use);
  std::string packets(std::size_t{cpu::Pipe::packets(pipe)} * size, '\0');
  for (std::size_t at = 0; at < packets.size(); at += size) {
    for (const bool writes : {false, true}) cpu::Pipe::transfer(pipe, writes, &packets[at], size);
  }
  return packets;
}

/// One block for each run of overlapping memory.
std::vector<Block> blocks_of(const KernelInfo& kernel, std::span<const MemoryUse> memory) {
  std::vector<MemoryUse> uses(memory.begin(), memory.end());
  std::ranges::sort(uses, {}, &MemoryUse::begin);
  std::vector<Block> blocks;
  std::uintptr_t end = 0;
  for (const MemoryUse& use : uses) {
    require(use.bounded, CL_INVALID_OPERATION,
            "it is given memory that OpenCL did not allocate, whose size is unknown");
    const bool is_indirect = use.argument == MemoryUse::kIndirect;
    if (use.size == 0 || (!is_indirect && kernel.arguments[use.argument].kind == ArgumentKind::kPipe)) continue;
    if (address_of(use) >= end) end = blocks.emplace_back(Block{.address = address_of(use)}).address;
    Block& block = blocks.back();
    if (const std::uintptr_t last = address_of(use) + use.size; last > end) {
      block.before += bytes_at(end, last - end);
      end = last;
    }
    block.exposed |= use.exposed;
    block.indirect |= is_indirect;
  }
  return blocks;
}

class Recording final : public Run {
 public:
  Recording(const driver::Launch& launch, cpu::Program& program, capture::Capture described)
      : launch_(launch),
        kernel_(program.module().kernels[launch.kernel]),
        copy_(launch, program),
        capture_(std::move(described)) {
    require(!kernel_.uses_device_enqueue, CL_INVALID_OPERATION, "it enqueues kernels itself");
    capture_.kernel = kernel_.name;
    capture_.binary = program.serialize();
    capture_.dimensions = launch.range.dimensions;
    capture_.global_offset = std::to_array(launch.range.global_offset);
    capture_.global_size = std::to_array(launch.range.global_size);
    if (!launch.groups_are_free) capture_.group_size = std::to_array(launch.range.group_size);
    capture_.blocks = blocks_of(kernel_, launch.memory);
    if (program.module().variable_bytes != 0) add_variables(program);
    for (std::uint32_t index = 0; index < kernel_.arguments.size(); ++index)
      capture_.arguments.push_back(argument(index));
  }

  const driver::Command& command() const override { return copy_.command(); }

  void completed() override {
    for (std::size_t index = 0; index < capture_.blocks.size(); ++index) {
      Block& block = capture_.blocks[index];
      block.after = pipes_.contains(index) ? packets_of(*pipes_[index]) : bytes_at(block.address, block.before.size());
    }
    const std::string& path = settings().capture;
    const File file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file || !file.write_all(capture::encode(capture_))) {
      log(LogLevel::kOff, "cannot write to {}: {}", path, strerrordesc_np(errno));
    }
  }

 private:
  void add_variables(cpu::Program& program) {
    const auto [module, variables] = cpu::expose_variables(program.portable());
    capture_.binary = cpu::write_binary({module.kind, module.bitcode});
    const loader::Resolver find = program.symbols();
    for (const auto& [symbol, name, size] : variables) {
      const auto address = reinterpret_cast<std::uintptr_t>(find(symbol));
      capture_.blocks.push_back(
          {.address = address, .exposed = true, .variable = name, .before = bytes_at(address, size)});
    }
  }

  template <typename T>
  T slot(const ArgumentInfo& info) const {
    T value;
    std::memcpy(&value, launch_.arguments + info.offset, sizeof value);
    return value;
  }

  Argument memory_argument(std::uint32_t index, Argument::Kind kind) const {
    const ArgumentInfo& info = kernel_.arguments[index];
    const MemoryUse& use = *std::ranges::find(launch_.memory, index, &MemoryUse::argument);
    if (use.size == 0) return {.name = info.name, .kind = Argument::Kind::kNull};
    const auto block = std::ranges::find_if(
        capture_.blocks, [&](const Block& each) { return address_of(use) - each.address < each.before.size(); });
    return {.name = info.name,
            .kind = kind,
            .size = use.size,
            .block = static_cast<std::uint32_t>(block - capture_.blocks.begin()),
            .offset = address_of(use) - block->address,
            .lead = slot<std::uintptr_t>(info) - address_of(use),
            .readable = use.readable,
            .writable = use.writable};
  }

  Argument pipe_argument(std::uint32_t index) {
    const MemoryUse& use = *std::ranges::find(launch_.memory, index, &MemoryUse::argument);
    const auto block = static_cast<std::uint32_t>(std::ranges::find(capture_.blocks, address_of(use), &Block::address) -
                                                  capture_.blocks.begin());
    if (block == capture_.blocks.size())
      capture_.blocks.push_back({.address = address_of(use), .before = packets_of(use)});
    pipes_[block] = &use;
    return {.name = kernel_.arguments[index].name,
            .kind = Argument::Kind::kPipe,
            .size = use.size,
            .block = block,
            .packet_size = packet_size_of(use)};
  }

  Argument argument(std::uint32_t index) {
    using Kind = Argument::Kind;
    const ArgumentInfo& info = kernel_.arguments[index];
    switch (info.kind) {
      case ArgumentKind::kValue:
        return {.name = info.name,
                .kind = Kind::kValue,
                .value = {reinterpret_cast<const char*>(launch_.arguments + info.offset), info.size}};
      case ArgumentKind::kLocal: return {.name = info.name, .kind = Kind::kLocal, .size = slot<std::uint64_t>(info)};
      case ArgumentKind::kSampler:
        return {.name = info.name, .kind = Kind::kSampler, .sampler = slot<std::uint32_t>(info)};
      case ArgumentKind::kBuffer: return memory_argument(index, Kind::kBuffer);
      case ArgumentKind::kImage: {
        const auto image = slot<WeftImage>(info);
        Argument result = memory_argument(index, Kind::kImage);
        result.image = {info.base_type,
                        WEFT_CHANNEL_ORDER(image.format),
                        WEFT_CHANNEL_TYPE(image.format),
                        {image.width, image.height, image.depth},
                        image.row_pitch,
                        image.slice_pitch};
        return result;
      }
      case ArgumentKind::kPipe: return pipe_argument(index);
      case ArgumentKind::kQueue: break;
    }
    fail(CL_INVALID_OPERATION, "argument '{}' is a device queue", info.name);
  }

  const driver::Launch& launch_;
  const KernelInfo& kernel_;
  LaunchCopy copy_;
  capture::Capture capture_;
  std::map<std::size_t, const MemoryUse*> pipes_;  ///< By block.
};

class Recorder final : public Program {
 public:
  Recorder(std::shared_ptr<cpu::Program> inner, const compiler::Source* source) : Program(std::move(inner)) {
    if (source && source->headers.empty() && source->constants.empty()) {
      described_ = {.source = source->text, .is_spirv = source->is_spirv, .options = source->options};
    }
  }

  std::unique_ptr<Run> start(const driver::Launch& launch) override {
    static std::atomic<std::uint64_t> launches{0};
    const std::string& name = module().kernels[launch.kernel].name;
    const Settings& wanted = settings();
    if ((wanted.capture_kernel.empty() || name == wanted.capture_kernel) && ++launches == wanted.capture_launch) {
      try {
        return std::make_unique<Recording>(launch, inner(), described_);
      } catch (const std::exception& error) {
        log(LogLevel::kOff, "kernel {} cannot be captured: {}", name, error.what());
      }
    }
    return Program::start(launch);
  }

 private:
  capture::Capture described_;
};

}  // namespace

std::shared_ptr<Program> record(std::shared_ptr<cpu::Program> inner, const compiler::Source* source) {
  return std::make_shared<Recorder>(std::move(inner), source);
}

}  // namespace weft::watch

// One work-item empties the pipe and another fills it, each through a buffer with a count and packets.
#include "tools/weft/replayed_pipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace weft::tool {
namespace {

constexpr const char* kKernels = R"(
  typedef struct { uchar bytes[SIZE]; } Packet;
  typedef struct { uint count; Packet packets[1]; } List;
  kernel void drain(global List* list, read_only pipe Packet from) {
    for (Packet packet; read_pipe(from, &packet) == 0;) (&list->packets[0])[list->count++] = packet;
  }
  kernel void fill(global List* list, write_only pipe Packet to) {
    for (uint i = 0; i < list->count; ++i) write_pipe(to, &list->packets[0] + i);
  })";

}  // namespace

ReplayedPipe::ReplayedPipe(Session& session, std::uint32_t packet_size, std::uint64_t bytes)
    : session_(session),
      packet_size_(packet_size),
      bytes_(bytes),
      pipe_(session.make("make a pipe", clReleaseMemObject, clCreatePipe, session.context(), 0, packet_size,
                         bytes / packet_size, nullptr)),
      program_(session.build_source(kKernels, fmt::format("-cl-std=CL2.0 -DSIZE={}", packet_size))) {}

std::string ReplayedPipe::exchange(const std::string& packets) {
  const auto run = [&](const char* kernel, std::string list, cl_uint count) {
    list.insert(0, reinterpret_cast<const char*>(&count), sizeof count);
    session_.run_on(program_, kernel, 1, std::as_writable_bytes(std::span(list)), pipe_);
    std::memcpy(&count, list.data(), sizeof count);
    return list.substr(sizeof count, std::size_t{count} * packet_size_);
  };
  std::string earlier = run("drain", std::string(bytes_, '\0'), 0);
  run("fill", packets, packets.size() / packet_size_);
  return earlier;
}

std::string ReplayedPipe::sorted(std::string_view packets) const {
  std::vector<std::string_view> list;
  for (std::size_t at = 0; at < packets.size(); at += packet_size_) list.push_back(packets.substr(at, packet_size_));
  std::ranges::sort(list);
  return fmt::format("{}", fmt::join(list, ""));
}

}  // namespace weft::tool

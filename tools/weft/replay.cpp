// Replays a capture, and compares each run with it.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "tools/weft/commands.h"
#include "tools/weft/replayer.h"

namespace weft::tool {
namespace {

/// The name of what holds a byte of a block, and the offset in that.
std::pair<std::string, std::uint64_t> locate(const capture::Capture& capture, std::size_t block, std::uint64_t offset) {
  for (const capture::Argument& argument : capture.arguments) {
    if (capture::has_block(argument) && argument.block == block && offset - argument.offset < argument.size) {
      return {fmt::format("argument '{}'", argument.name), offset - argument.offset};
    }
  }
  const std::string& variable = capture.blocks[block].variable;
  return {variable.empty() ? "memory that a stored pointer leads to" : fmt::format("variable '{}'", variable), offset};
}

/// Prints the differences.
bool matches(Replayer& replayer, unsigned run) {
  bool all_match = true;
  for (std::size_t block = 0; block < replayer.capture().blocks.size(); ++block) {
    const std::string& expected = replayer.capture().blocks[block].after;
    const std::string found = replayer.contents(block);
    if (found == expected) continue;
    all_match = false;
    const auto [name, offset] =
        locate(replayer.capture(), block, std::ranges::mismatch(found, expected).in1 - found.begin());
    const std::size_t common = std::min(found.size(), expected.size());
    const std::size_t count =
        std::transform_reduce(found.data(), found.data() + common, expected.data(),
                              std::max(found.size(), expected.size()) - common, std::plus(), std::not_equal_to());
    fmt::print("run {}: {} of {} bytes differ, the first at offset {} of {}\n", run, count, expected.size(), offset,
               name);
  }
  return all_match;
}

}  // namespace

int replay(const ReplayRequest& request) {
  capture::Capture capture = read_capture(request.file);
  Session session(request.platform);
  fmt::print("kernel {}, {} work-items, on {}\n", capture.kernel,
             fmt::join(capture.global_size.begin(), capture.global_size.begin() + capture.dimensions, " x "),
             session.describe(CL_DEVICE_NAME));
  Replayer replayer(session, std::move(capture));

  std::vector<double> milliseconds;
  bool all_match = true;
  for (unsigned run = 1; run <= request.repeats; ++run) {
    milliseconds.push_back(static_cast<double>(replayer.run()) / 1e6);
    all_match = all_match && matches(replayer, run);
  }
  std::ranges::sort(milliseconds);
  fmt::print("time: {:.3f} ms at best, {:.3f} ms median, in {} run{}\n", milliseconds.front(),
             milliseconds[milliseconds.size() / 2], request.repeats, request.repeats == 1 ? "" : "s");
  fmt::print("results {} the capture\n", all_match ? "match" : "differ from");
  return all_match ? 0 : 1;
}

}  // namespace weft::tool

// Puts the compiler's remarks into words when a kernel is first enqueued. They are about the code that it starts with:
// a kernel that runs for long is compiled again for its exact sizes and arguments.
#include "devices/watch/explainer.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "lib/support/settings.h"

namespace weft::watch {
namespace {

using compiler::Remark;

struct Wording {
  std::string fact;
  const char* advice = nullptr;
};

Wording wording_of(const Remark& remark) {
  using enum Remark::Kind;
  const char* access = remark.is_store ? "store" : "load";
  switch (remark.kind) {
    case kRegion:
      if (remark.amount > 1) return {fmt::format("this region runs {} work-items at a time", remark.amount)};
      return {"this region runs one work-item at a time"};
    case kUniform: return {fmt::format("one {} for all work-items", access)};
    case kContiguous: return {fmt::format("contiguous {}", access)};
    case kOftenContiguous:
      return {fmt::format("contiguous {} where a test at run time allows, and else lane by lane", access)};
    case kStrided:
      return {fmt::format("strided {}, {} bytes from one work-item to the next", access, remark.amount),
              "A strided access needs shuffles. Keep each field in an array of its own."};
    case kScattered:
      return {fmt::format(
                  "{}{}", remark.is_store ? "scatter" : "gather",
                  remark.amount == 0 ? "" : fmt::format(", {} bytes from one work-item to the next", remark.amount)),
              "A gather or a scatter costs an access for each work-item. Let neighbouring work-items use neighbouring "
              "elements."};
    case kDivergentBranch:
      return {"divergent branch",
              "Both sides of a divergent branch run if neighbouring work-items disagree. Sort the work so that they "
              "agree."};
    case kDivergentLoop:
      return {"divergent loop",
              "A divergent loop runs until the slowest work-item of a vector is done. Give neighbours similar counts."};
    case kLaneByLane:
      return {"runs once for each work-item",
              "Atomic operations and printf run lane by lane. Combine values in a sub-group or a work-group first."};
    case kKeptAcrossBarrier: break;
  }
  return {fmt::format("{} bytes are kept across a barrier for each work-item", remark.amount),
          "A value that is kept across a barrier goes through memory. Compute it after the barrier if that is cheap."};
}

std::string describe(const compiler::Explanation& explanation) {
  const std::set<Remark> remarks(explanation.remarks.begin(), explanation.remarks.end());
  std::string text;
  std::vector<const char*> advice;
  std::uint32_t line = 0;
  for (const Remark& remark : remarks) {
    // Where the program has lines, code without one is the compiler's own.
    if (remark.line == 0 && !explanation.lines.empty() && remark.kind != Remark::Kind::kRegion) continue;
    if (std::exchange(line, remark.line) != remark.line) {
      const auto source = explanation.lines.find(line);
      text += fmt::format("{:5} | {}\n", line, source == explanation.lines.end() ? "" : source->second);
    }
    const Wording wording = wording_of(remark);
    text += fmt::format("{:10}{}\n", "", wording.fact);
    if (wording.advice && std::ranges::count(advice, wording.advice) == 0) advice.push_back(wording.advice);
  }
  for (const char* hint : advice) text += fmt::format("  hint: {}\n", hint);
  return text;
}

bool is_scalar(const compiler::Explanation& explanation) {
  return !explanation.remarks.empty() && std::ranges::all_of(explanation.remarks, [](const Remark& remark) {
    return remark.kind != Remark::Kind::kRegion || remark.amount == 1;
  });
}

class Explainer final : public Program {
 public:
  using Program::Program;

  void prepare(driver::Launch& launch) override {
    const LaunchCopy copy(launch, inner());
    const std::scoped_lock lock(mutex_);
    const KernelInfo& kernel = module().kernels[launch.kernel];
    if (kernel.name == compiler::kVariablesKernel || !explained_.insert(launch.kernel).second) return;

    compiler::Variant variant =
        inner().variant_for(std::get<driver::Launch>(copy.command()), inner().merges_groups(launch));
    const compiler::Explanation explanation = cpu::explain_code(inner().portable(), kernel, variant);
    const Explain form = settings().explain;
    std::string text = form == Explain::kRemarks ? fmt::format("kernel {}\n{}\n", kernel.name, describe(explanation))
                       : form == Explain::kIr    ? fmt::format("; kernel {}\n{}\n", kernel.name, explanation.ir)
                                                 : fmt::format("# kernel {}\n{}\n", kernel.name, explanation.assembly);
    if (form == Explain::kRemarks && variant.optimize && variant.width == 0 && is_scalar(explanation)) {
      variant.width = variant.sub_group_size;
      text += fmt::format("kernel {} was expected to be slower as vectors, which would be:\n{}\n", kernel.name,
                          describe(cpu::explain_code(inner().portable(), kernel, variant)));
    }
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
  }

 private:
  std::mutex mutex_;
  std::set<std::uint32_t> explained_;
};

}  // namespace

std::shared_ptr<Program> explain(std::shared_ptr<cpu::Program> inner, const compiler::Source* /*source*/) {
  return std::make_shared<Explainer>(std::move(inner));
}

}  // namespace weft::watch

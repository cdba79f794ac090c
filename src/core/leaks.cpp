// Counts the objects of each kind, and reports at exit, after the application's own destructors.
#include "src/core/leaks.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "lib/report/findings.h"
#include "lib/support/fork.h"
#include "lib/support/settings.h"
#include "src/core/object.h"

namespace weft {
namespace {

struct Tally {
  cl_int invalid;  ///< That of an `ObjectKind`.
  const char* noun;
  std::atomic<long> held{0};
};

constinit Tally tallies[] = {
    {CL_INVALID_CONTEXT, "context"},
    {CL_INVALID_COMMAND_QUEUE, "command queue"},
    {CL_INVALID_MEM_OBJECT, "memory object"},
    {CL_INVALID_SAMPLER, "sampler"},
    {CL_INVALID_PROGRAM, "program"},
    {CL_INVALID_KERNEL, "kernel"},
    {CL_INVALID_EVENT, "event"},
    {CL_INVALID_DEVICE, "sub-device"},
    {CL_INVALID_COMMAND_BUFFER_KHR, "command buffer"},
    {CL_INVALID_SEMAPHORE_KHR, "semaphore"},
};

/// The child of a fork has its parent's objects, which the parent will answer for.
[[gnu::destructor]] void report_leaks() {
  for (const Tally& tally : tallies) {
    const long held = tally.held;
    if (held == 0 || fork_generation() != 0) continue;
    report({.kind = "leak",
            .message = fmt::format("{} {}{} never released", held, tally.noun, held == 1 ? " was" : "s were"),
            .subject = tally.noun});
  }
}

}  // namespace

void count_held(const ObjectKind& kind, int change) noexcept {
  if (!checks(Check::kLeaks)) return;
  if (Tally* tally = std::ranges::find(tallies, kind.invalid, &Tally::invalid); tally != std::end(tallies))
    tally->held += change;
}

}  // namespace weft

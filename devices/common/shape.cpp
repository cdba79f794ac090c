// Matches launches to shapes, and keeps their times.
#include "devices/common/shape.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "lib/sched/task.h"
#include "lib/support/arithmetic.h"
#include "lib/support/error.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

/// Launches are hot when they have run for this long, and for this part of the time that their kernel takes to compile.
constexpr std::uint64_t kHotNanoseconds = 3'000'000;
constexpr std::uint64_t kHotPartOfCompileTime = 4;

}  // namespace

LoadedCode::LoadedCode(const GeneratedCode& generated, const loader::Resolver& symbols, std::string_view kernel)
    : object(generated.code.object, symbols, kernel),
      entry(reinterpret_cast<KernelEntry>(object.find(kKernelEntrySymbol))),
      scratch(generated.code.scratch),
      arguments_worth_knowing(generated.code.arguments_worth_knowing),
      possible_steps(generated.code.possible_steps),
      compile_nanoseconds(generated.compile_nanoseconds) {
  require(entry, CL_OUT_OF_RESOURCES, "the compiled code has no entry point");
}

compiler::KnownBytes bytes_at(const driver::Launch& launch, std::uint32_t offset, std::uint32_t size) {
  compiler::KnownBytes known{.offset = offset, .size = size};
  std::memcpy(&known.value, launch.arguments + offset, size);
  return known;
}

Shape::Shape(Kernel& kernel, const LoadedCode& base, compiler::Variant exact, bool may_improve)
    : kernel_(kernel),
      base_(base),
      exact_(std::move(exact)),
      hot_nanoseconds_(may_improve ? std::max(kHotNanoseconds, base.compile_nanoseconds / kHotPartOfCompileTime)
                                   : kNever),
      code_(&base) {}

bool Shape::has_sizes_of(const WeftLaunch& range) const {
  for (std::size_t d = 0; d < 3; ++d) {
    if (exact_.global_size[d] != range.global_size[d] || exact_.group_size[d] != uniform_group_size(range, d))
      return false;
  }
  return true;
}

bool Shape::has_arguments_of(const driver::Launch& launch) const {
  return std::ranges::all_of(exact_.known_arguments, [&](const compiler::KnownBytes& known) {
    return bytes_at(launch, known.offset, known.size) == known;
  });
}

/// Prepared launches have their local arguments right after the local variables of the base.
bool Shape::fits(const LoadedCode& code) const { return code.scratch.local_bytes <= base_.scratch.local_bytes; }

bool Shape::improve(const LoadedCode& code) {
  if (fits(code)) code_.store(&code, std::memory_order_release);
  return fits(code);
}

void Shape::start_trial(Challenger& challenger) {
  progress.challenger = &challenger;
  if (fits(challenger.code)) challenger_.store(&challenger, std::memory_order_release);
}

const LoadedCode& Shape::code_for_next_launch() const {
  const Challenger* challenger = challenger_.load(std::memory_order_acquire);
  return challenger && challenger->trial.is_challengers_turn() ? challenger->code : code();
}

std::uint64_t Shape::expected_nanoseconds(std::uint64_t groups) const {
  constexpr std::uint64_t kUnknown = sched::Task::Size::kUnknownTime;
  const std::uint64_t last_groups = last_groups_.load(std::memory_order_relaxed);
  const std::uint64_t last = last_nanoseconds_.load(std::memory_order_relaxed);
  if (groups <= last_groups) return last;
  return last_groups == 0 ? kUnknown : std::min(last, kUnknown) * std::min(divide_up(groups, last_groups), kUnknown);
}

void Shape::record_run(const LoadedCode& code, std::uint64_t groups, std::uint64_t nanoseconds) {
  // The first run does not count: it pays for first touching its memory, and may be the only one.
  if (last_groups_.load(std::memory_order_relaxed) != 0) {
    spent_.store(spent_.load(std::memory_order_relaxed) + nanoseconds, std::memory_order_relaxed);
  }
  last_groups_.store(groups, std::memory_order_relaxed);
  last_nanoseconds_.store(nanoseconds, std::memory_order_relaxed);

  Challenger* challenger = challenger_.load(std::memory_order_acquire);
  if (!challenger) return;
  const Trial::Verdict verdict = challenger->trial.record(&code == &challenger->code, nanoseconds);
  if (verdict == Trial::Verdict::kOpen) return;
  if (verdict == Trial::Verdict::kFaster) improve(challenger->code);
  challenger->verdict = verdict;
  challenger_ = nullptr;
  improve_after(0);
}

}  // namespace weft::cpu

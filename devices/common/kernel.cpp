// Finds, generates and improves a kernel's code.
#include "devices/common/kernel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <utility>
#include <vector>

#include "devices/common/program.h"
#include "lib/support/fork.h"
#include "lib/support/log.h"
#include "lib/support/thread.h"

namespace weft::cpu {
namespace {

/// Past the first limit new variants know only images' formats and samplers, and past the second nothing.
constexpr std::size_t kMaxSpecialVariants = 12;
constexpr std::size_t kMaxVariants = 64;

/// Past the first limit a variant's launches are told apart by their sizes alone, and past the second not at all.
constexpr std::size_t kMaxShapesWithArguments = 32;
constexpr std::size_t kMaxShapesWithSizes = 16;

constexpr std::size_t kMaxExactVariants = 8;

/// Other tiles are tried when launches have run for this long, and for this many times as long as those take to
/// compile.
constexpr std::uint64_t kTrialNanoseconds = 200'000'000;
constexpr std::uint64_t kRunTimePerCompileTime = 4;

/// The time of a shorter launch says more of the scheduler than of its code.
constexpr std::uint64_t kShortestTrialLaunch = 20'000;

void plan_trial(Shape& shape) {
  if (shape.progress.search.has_ended) return;
  shape.progress.budget_nanoseconds += kRunTimePerCompileTime * shape.code().compile_nanoseconds;
  shape.improve_after(std::max(kTrialNanoseconds, shape.progress.budget_nanoseconds));
}

compiler::Variant best_variant(const Shape& shape) {
  compiler::Variant variant = shape.exact_variant();
  variant.tile_steps = shape.progress.search.taken;
  return variant;
}

/// One more than the fork generation in which a background compilation is running, or zero.
std::atomic<std::uint32_t> background_mark{0};

}  // namespace

Kernel::Base::Base(Kernel& kernel, const compiler::Variant& variant, const GeneratedCode& generated)
    : code(generated, kernel.program_.symbols(), kernel.info_.name),
      any(kernel, code, variant, /*may_improve=*/false) {}

Kernel::Kernel(Program& program, const KernelInfo& info, compiler::Variant general)
    : program_(program), info_(info), general_(std::move(general)) {}

Shape& Kernel::shape_for(const compiler::Variant& variant, const driver::Launch& launch) {
  Base& base = base_for(variant);
  if (Shape* shape = find_shape(base, launch)) return *shape;
  const ForkDelay delay;
  const std::scoped_lock lock(mutex_);
  Shape* shape = find_shape(base, launch);
  return shape ? *shape : add_shape(base, launch);
}

Kernel::Base* Kernel::find_base(const compiler::Variant& variant) const {
  return bases_.find([&](const Base& base) { return base.any.exact_variant() == variant; });
}

Kernel::Base& Kernel::base_for(const compiler::Variant& variant) {
  if (Base* base = find_base(variant)) return *base;
  const ForkDelay delay;
  const std::scoped_lock lock(mutex_);
  compiler::Variant chosen = variant;
  if (!find_base(chosen) && bases_.size() >= kMaxSpecialVariants) {
    chosen = general_;
    chosen.single_item_groups = variant.single_item_groups;  // The range has been cut for that.
    chosen.known_arguments = variant.known_arguments;
    if (!find_base(chosen) && bases_.size() >= kMaxVariants) chosen.known_arguments.clear();
  }
  if (Base* base = find_base(chosen)) return *base;
  return bases_.add(*this, chosen, generate_code(program_.portable(), info_, chosen));
}

/// Null if there is room for a new one.
Shape* Kernel::find_shape(Base& base, const driver::Launch& launch) const {
  if (!general_.optimize) return &base.any;
  const auto matches = [&](const Shape& shape) {
    return shape.has_sizes_of(launch.range) && shape.has_arguments_of(launch);
  };
  Shape* shape = base.with_arguments.find(matches);
  if (shape || base.with_arguments.size() < kMaxShapesWithArguments) return shape;
  shape = base.with_sizes.find(matches);
  return shape || base.with_sizes.size() < kMaxShapesWithSizes ? shape : &base.any;
}

Shape& Kernel::add_shape(Base& base, const driver::Launch& launch) {
  compiler::Variant exact = base.any.exact_variant();
  for (std::size_t d = 0; d < 3; ++d) {
    exact.global_size[d] = launch.range.global_size[d];
    exact.group_size[d] = uniform_group_size(launch.range, d);
  }
  const bool knows_arguments = base.with_arguments.size() < kMaxShapesWithArguments;
  if (knows_arguments) {
    for (const std::uint32_t index : base.code.arguments_worth_knowing) {
      const ArgumentInfo& argument = info_.arguments.at(index);
      if (argument.size <= sizeof(std::uint64_t))
        exact.known_arguments.push_back(bytes_at(launch, argument.offset, argument.size));
    }
    std::ranges::sort(exact.known_arguments);
  }
  const auto cached = find_code(program_.portable(), info_, exact);
  // Launches on other threads may find the shape as soon as it is added, but it improves only from here on.
  Shape& shape =
      (knows_arguments ? base.with_arguments : base.with_sizes).add(*this, base.code, std::move(exact), !cached);
  if (!cached) return shape;
  shape.progress.search = find_search(program_.portable(), info_, shape.exact_variant());
  if (shape.progress.search.base_is_faster) return shape;
  std::optional<GeneratedCode> best;
  if (!shape.progress.search.taken.empty()) {
    best = find_code(program_.portable(), info_, best_variant(shape));
    if (!best) shape.progress.search = {};
  }
  adopt(shape, best ? *best : *cached);
  return shape;
}

/// The caller holds the mutex.
void Kernel::adopt(Shape& shape, const GeneratedCode& generated) {
  if (exact_code_.size() >= kMaxExactVariants) return;
  if (shape.improve(exact_code_.add(generated, program_.symbols(), info_.name))) plan_trial(shape);
}

void Kernel::improve(Shape& shape) {
  Shape::Progress& progress = shape.progress;
  if (const Challenger* last = std::exchange(progress.challenger, nullptr)) {
    progress.search.record(last->step, last->verdict == Trial::Verdict::kFaster);
    keep_search(program_.portable(), info_, shape.exact_variant(), progress.search);
    return plan_trial(shape);
  }
  const bool is_exact = &shape.code() != &shape.base_code();
  if (is_exact && shape.expected_nanoseconds(1) < kShortestTrialLaunch) return;
  const auto step = is_exact ? progress.search.next(shape.code().possible_steps) : std::nullopt;
  compiler::Variant variant = best_variant(shape);
  if (step) variant.tile_steps.push_back(*step);
  std::optional<GeneratedCode> generated;
  if (step || !is_exact) generated = generate_code(program_.portable(), info_, variant);
  const ForkDelay delay;
  const std::scoped_lock lock(mutex_);
  if (generated && !step) return adopt(shape, *generated);
  const LoadedCode& code = generated ? trial_code_.add(*generated, program_.symbols(), info_.name) : shape.base_code();
  shape.start_trial(challengers_.add(code, step));
}

void Kernel::improve_in_background(Shape& shape) noexcept try {
  if (&shape.code() == &shape.base_code() && exact_code_.size() >= kMaxExactVariants) return shape.stop_improving();
  const std::uint32_t mark = fork_generation() + 1;
  if (background_mark.load(std::memory_order_relaxed) == mark) return;

  std::function<void()> compile = [this, &shape, program = program_.shared_from_this()] {
    try {
      improve(shape);
    } catch (const std::exception& failure) {
      log(LogLevel::kInfo, "{} keeps the code that it has: {}", info_.name, failure.what());
    }
    background_mark.store(0);
  };
  const std::vector<std::uint32_t> cpus = allowed_cpus();
  if (background_mark.exchange(mark) == mark) return;
  // Since the caller looked, another launch may have had this step taken.
  if (!shape.is_hot()) return background_mark.store(0);
  shape.stop_improving();
  // Exit does not wait for it: nothing that it uses is ever destroyed.
  if (const auto thread = start_thread({.name = "weft-improve", .cpus = cpus}, std::move(compile))) {
    pthread_detach(*thread);
  } else {
    background_mark.store(0);
  }
} catch (const std::bad_alloc&) {
  shape.stop_improving();
}

}  // namespace weft::cpu

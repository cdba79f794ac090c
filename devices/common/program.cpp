// Completes launches: cuts the range, picks the code, and lays out local memory.
#include "devices/common/program.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "devices/common/binary.h"
#include "devices/common/host_functions.h"
#include "devices/common/machine.h"
#include "devices/common/plan.h"
#include "lib/image/known_arguments.h"
#include "lib/support/arithmetic.h"
#include "lib/support/error.h"
#include "lib/support/thread.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

void regroup(WeftLaunch& range, const Sizes& group_size) {
  for (std::size_t d = 0; d < 3; ++d) {
    range.group_size[d] = group_size[d];
    range.group_count[d] = divide_up(range.global_size[d], group_size[d]);
  }
}

/// Programs that are tuned for CPUs often ask for groups of one work-item, which would leave nothing to vectorize.
bool has_mergeable_groups(const KernelInfo& kernel, const WeftLaunch& range) {
  const auto is_local = [](const ArgumentInfo& argument) { return argument.kind == ArgumentKind::kLocal; };
  return kernel.observes_groups && std::ranges::count(range.group_size, 1U) == 3 && kernel.local_bytes == 0 &&
         std::ranges::none_of(kernel.arguments, is_local) && !kernel.uses_sub_groups && !kernel.uses_device_enqueue;
}

/// Replaces the size of each local argument with its offset, and returns where the last one ends.
std::uint64_t place_local_arguments(const KernelInfo& kernel, std::byte* arguments, std::uint64_t offset) {
  for (const ArgumentInfo& argument : kernel.arguments) {
    if (argument.kind != ArgumentKind::kLocal) continue;
    std::uint64_t size = 0;
    std::memcpy(&size, arguments + argument.offset, sizeof size);
    require(size <= kLocalMemoryBytes, CL_OUT_OF_RESOURCES,
            "{} bytes for a local argument of {} exceed the limit of {}", size, kernel.name, kLocalMemoryBytes);
    std::memcpy(arguments + argument.offset, &offset, sizeof offset);
    offset += round_up(size, kScratchAlignment);
  }
  return offset;
}

/// It is the program's code, so it gets the stack and the modes of a worker.
void run_initializer(void* initializer) {
  const auto thread = start_thread({}, reinterpret_cast<void (*)()>(initializer));
  require(thread, CL_OUT_OF_RESOURCES, "the system refused a thread to initialise the program's variables");
  pthread_join(*thread, nullptr);
}

}  // namespace

Program::Program(PortableModule portable, const Policy& policy) : portable_(std::move(portable)), policy_(policy) {
  for (const KernelInfo& info : module().kernels) {
    compiler::Variant general = policy_.general_variant();
    general.sub_group_size = sub_group_size(info);
    kernels_.emplace_back(*this, info, std::move(general));
  }
}

std::string Program::serialize() const { return write_binary({module().kind, module().bitcode}); }

std::uint32_t Program::sub_group_size(const KernelInfo& kernel) const {
  return kernel.required_sub_group_size != 0 ? kernel.required_sub_group_size : policy_.sub_group_size();
}

driver::Plan Program::plan(std::uint32_t kernel, const driver::PlanRequest& request) const {
  const KernelInfo& info = module().kernels[kernel];
  return plan_groups(info, request, sub_group_size(info), the_machine().threads);
}

bool Program::merges_groups(const driver::Launch& launch) const {
  return policy_.merges_single_items() && has_mergeable_groups(kernels_[launch.kernel].info(), launch.range);
}

compiler::Variant Program::variant_for(const driver::Launch& launch, bool single_item_groups) const {
  const Kernel& kernel = kernels_[launch.kernel];
  compiler::Variant variant = kernel.general_variant();
  variant.known_arguments = image::known_arguments(kernel.info(), launch.arguments);
  variant.single_item_groups = single_item_groups;
  policy_.specialize(variant, kernel.info(), launch);
  return variant;
}

void Program::prepare(driver::Launch& launch) {
  Kernel& kernel = kernels_[launch.kernel];
  const KernelInfo& info = kernel.info();
  WeftLaunch& range = launch.range;
  const bool merges = merges_groups(launch);
  if (!info.observes_groups || merges) regroup(range, policy_.blocks(range));
  std::uint64_t groups = 1;
  for (const std::uint64_t count : range.group_count) {
    require(!__builtin_mul_overflow(groups, count, &groups), CL_OUT_OF_RESOURCES, "the range has 2^64 groups or more");
  }

  Shape& shape = kernel.shape_for(variant_for(launch, merges), launch);

  const ScratchNeeds& scratch = shape.base_code().scratch;
  range.local_bytes = place_local_arguments(info, launch.arguments, scratch.local_bytes);
  require(scratch.total(range) <= kMaxScratchBytes, CL_OUT_OF_RESOURCES,
          "a work-group of {} needs {} bytes of local and private memory, and the limit is {}", info.name,
          scratch.total(range), kMaxScratchBytes);
  launch.code = &shape;
}

loader::Resolver Program::symbols() {
  const std::scoped_lock lock(variables_mutex_);
  if (module().variable_bytes != 0 && !variables_) {
    auto variables = std::make_unique<loader::Object>(generate_variables(portable_), host_function);
    if (void* initializer = variables->find(kInitializerSymbol)) run_initializer(initializer);
    variables_ = std::move(variables);
  }
  return [variables = variables_.get(), &policy = policy_](std::string_view name) {
    const void* address = variables ? variables->find(name) : nullptr;
    if (!address) address = policy.host_function(name);
    return address ? address : host_function(name);
  };
}

}  // namespace weft::cpu

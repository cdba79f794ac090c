// Checks what a kernel enqueues, and makes launches of its blocks.
//
// The specification gives a kernel one code for every failure, so the cause goes to the log.
#include "devices/common/launch_host.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

#include "devices/common/memory.h"
#include "lib/support/arithmetic.h"
#include "lib/support/error.h"
#include "lib/support/log.h"
#include "weft/blocks.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

constexpr int kEnqueueFailure = -101;                      ///< `CLK_ENQUEUE_FAILURE`.
constexpr std::uintptr_t kNullEvent = ~std::uintptr_t{0};  ///< `CLK_NULL_EVENT`.

/// A block may have captured any pointer.
constexpr driver::MemoryUse kAnyMemory{.argument = 0, .bounded = false, .exposed = true};

bool is_valid(const Member* event) { return event != nullptr && std::bit_cast<std::uintptr_t>(event) != kNullEvent; }

/// Null while a program's constructors run, as they are no launch.
template <typename Body>
int attempt(const LaunchHost* host, const char* function, const Body& body) noexcept {
  try {
    require(host, CL_INVALID_OPERATION, "it was called outside a kernel");
    body();
    return 0;
  } catch (const std::exception& error) {
    log(LogLevel::kErrors, "{}: {}", function, error.what());
    return kEnqueueFailure;
  }
}

std::uint64_t items(const std::array<std::uint64_t, 3>& size) { return size[0] * size[1] * size[2]; }

}  // namespace

LaunchHost::LaunchHost(driver::Device& device, driver::Job& job, const driver::Launch& launch, const KernelInfo& kernel)
    : job_(job), launch_(launch), range_(launch.range), output_(device.info().printf_bytes) {
  range_.host = std::bit_cast<std::uintptr_t>(this);
  if (!kernel.uses_device_enqueue) return;
  member_ = is_block(kernel.name) ? &static_cast<Member&>(job) : &Family::found(device, job);
}

driver::Job& LaunchHost::finish() noexcept {
  output_.flush();
  return member_ != nullptr ? *member_ : job_;
}

int LaunchHost::print(LaunchHost* host, const char* format, const std::uint64_t* words, std::uint64_t count) {
  return host != nullptr && host->output_.print(format, {words, count}) ? 0 : -1;
}

driver::Plan LaunchHost::plan(std::uint64_t kernel, const BlockRange& range) const {
  driver::PlanRequest request{.dimensions = std::clamp(range.dimensions, 1U, 3U)};
  if (range.group_size[0] != 0) request.group_size = {1, 1, 1};
  for (std::uint32_t d = 0; d < request.dimensions; ++d) {
    request.global_size[d] = std::max<std::uint64_t>(range.global_size[d], 1);
    if (range.group_size[0] != 0) request.group_size[d] = range.group_size[d];
  }
  return launch_.program->plan(static_cast<std::uint32_t>(kernel), request);
}

WeftLaunch LaunchHost::checked_range(std::uint64_t kernel, const BlockRange& range) const {
  const driver::Plan planned = plan(kernel, range);
  const bool needs_uniform = launch_.program->module().kernels[kernel].needs_uniform_groups;
  WeftLaunch result{.global_size = {1, 1, 1}, .dimensions = range.dimensions};
  for (std::uint32_t d = 0; d < 3; ++d) {
    if (d < range.dimensions) {
      result.global_size[d] = range.global_size[d];
      result.global_offset[d] = range.offset[d];
    }
    const std::uint64_t group = planned.group_size[d];
    require(group != 0 && group <= planned.max_group_size && items(planned.group_size) <= planned.max_group_size,
            CL_INVALID_WORK_GROUP_SIZE, "a work-group needs from 1 to {} work-items", planned.max_group_size);
    require(!needs_uniform || result.global_size[d] % group == 0, CL_INVALID_WORK_GROUP_SIZE,
            "the group size {} does not divide the global size {}", group, result.global_size[d]);
    require(result.global_offset[d] <= UINT64_MAX - result.global_size[d], CL_INVALID_GLOBAL_OFFSET,
            "the global offset and size overflow");
    result.group_size[d] = group;
    result.group_count[d] = divide_up(result.global_size[d], group);
  }
  return result;
}

void LaunchHost::prepare_block(Member& member, std::uint64_t kernel, const BlockRange& range, const void* block,
                               std::span<const std::uint64_t> sizes) const {
  require(range.dimensions >= 1 && range.dimensions <= 3, CL_INVALID_WORK_DIMENSION, "the range is not valid");
  // An empty range is a marker.
  if (std::count(range.global_size.begin(), range.global_size.begin() + range.dimensions, 0) != 0) return;
  const KernelInfo& info = launch_.program->module().kernels.at(kernel);
  require(info.arguments.size() == 1 + sizes.size(), CL_INVALID_KERNEL_ARGS, "each local argument needs a size");

  // The packed arguments, and then a copy of the block, whose first word is its size.
  std::uint32_t block_bytes = 0;
  std::memcpy(&block_bytes, block, sizeof block_bytes);
  const std::uint64_t block_offset = round_up(std::uint64_t{info.argument_bytes}, kScratchAlignment);
  member.arguments = allocate_bytes(block_offset + block_bytes, kScratchAlignment);
  std::byte* arguments = member.arguments->data();
  const void* copy = std::memcpy(arguments + block_offset, block, block_bytes);
  std::memcpy(arguments + info.arguments[0].offset, static_cast<const void*>(&copy), sizeof copy);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    require(sizes[i] != 0, CL_INVALID_ARG_SIZE, "a local argument has the size zero");
    std::memcpy(arguments + info.arguments[i + 1].offset, &sizes[i], sizeof sizes[i]);
  }

  launch_.program->prepare(member.launch.emplace<driver::Launch>(driver::Launch{
      .program = launch_.program,
      .kernel = static_cast<std::uint32_t>(kernel),
      .range = checked_range(kernel, range),
      .groups_are_free = range.group_size[0] == 0,
      .arguments = arguments,
      .memory = {&kAnyMemory, 1},
      .default_queue = launch_.default_queue,
  }));
}

void LaunchHost::add(std::unique_ptr<Member> member, const void* queue, std::uint32_t wait_count, Member* const* waits,
                     Member** event) {
  require(queue, CL_INVALID_DEVICE_QUEUE, "the queue is null; is there a default device queue?");
  require(wait_count == 0 || waits != nullptr, CL_INVALID_EVENT_WAIT_LIST, "the wait list is null");
  Member* added = member_->family().add(std::move(member), *member_, {waits, wait_count}, event != nullptr);
  if (event != nullptr) *event = added;
}

int LaunchHost::enqueue_block(LaunchHost* host, const void* queue, const BlockRange* range, std::uint32_t wait_count,
                              Member* const* waits, Member** event, std::uint64_t kernel, const void* block,
                              std::uint32_t size_count, const std::uint64_t* sizes) {
  return attempt(host, "enqueue_kernel", [&] {
    auto member = std::make_unique<Member>(host->member_->family());
    host->prepare_block(*member, kernel, *range, block, {sizes, size_count});
    host->add(std::move(member), queue, wait_count, waits, event);
  });
}

int LaunchHost::enqueue_marker(LaunchHost* host, const void* queue, std::uint32_t wait_count, Member* const* waits,
                               Member** event) {
  return attempt(host, "enqueue_marker", [&] {
    host->add(std::make_unique<Member>(host->member_->family()), queue, wait_count, waits, event);
  });
}

const void* LaunchHost::default_queue(LaunchHost* host) {
  return host != nullptr ? host->launch_.default_queue : nullptr;
}

std::uint32_t LaunchHost::block_group_size(LaunchHost* host, std::uint64_t kernel) {
  return host->plan(kernel, {}).max_group_size;
}

std::uint32_t LaunchHost::block_preferred_multiple(LaunchHost* host, std::uint64_t kernel) {
  return host->plan(kernel, {}).preferred_multiple;
}

std::uint32_t LaunchHost::block_sub_group_size(LaunchHost* host, std::uint64_t kernel, const BlockRange* range) {
  return host->plan(kernel, *range).sub_group_size;
}

std::uint32_t LaunchHost::block_sub_group_count(LaunchHost* host, std::uint64_t kernel, const BlockRange* range) {
  const driver::Plan planned = host->plan(kernel, *range);
  return static_cast<std::uint32_t>(divide_up(items(planned.group_size), std::uint64_t{planned.sub_group_size}));
}

Member* LaunchHost::create_user_event(LaunchHost* host) {
  auto* event = std::bit_cast<Member*>(kNullEvent);
  attempt(host, "create_user_event", [&] { event = host->member_->family().add_user_event(); });
  return event;
}

void LaunchHost::set_user_event_status(Member* event, std::int32_t status) {
  if (is_valid(event)) event->family().set_user_event(*event, status);
}

void LaunchHost::retain_event(Member* event) {
  if (is_valid(event)) event->family().retain(*event);
}

void LaunchHost::release_event(Member* event) {
  if (is_valid(event)) event->family().release(*event);
}

void LaunchHost::capture_profiling(Member* event, void* times) {
  if (is_valid(event)) event->family().capture_profile(*event, times);
}

}  // namespace weft::cpu

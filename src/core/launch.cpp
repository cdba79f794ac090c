// The checks of a launch, and its capture.
#include "src/core/launch.h"

#include <algorithm>
#include <limits>

#include "lib/support/error.h"
#include "src/core/queue.h"

namespace weft {
namespace {

constexpr std::size_t kMaxSize = std::numeric_limits<std::size_t>::max();

void check_group_size(const KernelInfo& kernel, const NdRange& range, const NdRange::Sizes& group, std::size_t limit) {
  require(group[0] * group[1] * group[2] <= limit, CL_INVALID_WORK_GROUP_SIZE,
          "a work-group of {}x{}x{} is larger than the {} that kernel {} allows", group[0], group[1], group[2], limit,
          kernel.name);
  if (!kernel.needs_uniform_groups) return;
  for (cl_uint i = 0; i < range.dimensions; ++i) {
    require(
        range.global[i] % group[i] == 0, CL_INVALID_WORK_GROUP_SIZE,
        "global_work_size[{}] is {}, not a multiple of the work-group's {}, and kernel {} needs uniform work-groups", i,
        range.global[i], group[i], kernel.name);
  }
}

bool requires_group_size(const KernelInfo& kernel) { return kernel.required_group_size[0] != 0; }

}  // namespace

NdRange::NdRange(cl_uint dimensions, const std::size_t* offset_array, const std::size_t* global_array,
                 const std::size_t* local_array)
    : dimensions(dimensions), has_local(local_array != nullptr) {
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION, "work_dim is {}, not 1, 2 or 3", dimensions);
  for (cl_uint i = 0; i < dimensions; ++i) {
    global[i] = global_array ? global_array[i] : 0;
    if (offset_array) offset[i] = offset_array[i];
    if (local_array) local[i] = local_array[i];
    require(offset[i] <= kMaxSize - global[i], CL_INVALID_GLOBAL_OFFSET,
            "global_work_offset[{0}] plus global_work_size[{0}] overflows", i);
  }
  if (is_empty()) return;

  std::size_t items = 1;
  for (cl_uint i = 0; i < dimensions; ++i) {
    require(!__builtin_mul_overflow(items, global[i], &items), CL_INVALID_GLOBAL_WORK_SIZE,
            "the product of global_work_size overflows");
    require(local[i] != 0, CL_INVALID_WORK_GROUP_SIZE, "local_work_size[{}] is zero", i);
    require(local[i] <= kMaxGroupSize, CL_INVALID_WORK_ITEM_SIZE, "local_work_size[{}] is {}, above the limit of {}", i,
            local[i], kMaxGroupSize);
  }
}

NdRange::Sizes choose_group_size(const KernelCode& code, const NdRange& range) {
  const KernelInfo& kernel = *code.info;
  driver::PlanRequest request{.dimensions = range.dimensions, .global_size = range.global};
  if (requires_group_size(kernel)) {
    const auto& required = kernel.required_group_size;
    std::ranges::copy(required, request.group_size.begin());
    require(!range.has_local || range.local == request.group_size, CL_INVALID_WORK_GROUP_SIZE,
            "local_work_size is {}x{}x{}, but kernel {} requires {}x{}x{}", range.local[0], range.local[1],
            range.local[2], kernel.name, required[0], required[1], required[2]);
  } else if (range.has_local) {
    request.group_size = range.local;
  }
  const driver::Plan plan = code.plan(request);
  if (const std::size_t count = kernel.required_sub_groups; count != 0) {
    if (request.group_size[0] == 0) request.group_size = {count * plan.sub_group_size, 1, 1};
    const auto [x, y, z] = request.group_size;
    const std::size_t given = (x * y * z - 1) / plan.sub_group_size + 1;
    require(given == count, CL_INVALID_WORK_GROUP_SIZE,
            "local_work_size makes {} sub-groups, but kernel {} requires {}", given, kernel.name, count);
  }
  if (request.group_size[0] == 0) return plan.group_size;
  check_group_size(kernel, range, request.group_size, plan.max_group_size);
  return request.group_size;
}

void describe_launch(Work& work, const Kernel& kernel, const Arguments& arguments, const NdRange& range) {
  const KernelCode& code = kernel.code_for(work.device());
  arguments.require_complete();
  if (range.is_empty()) return;

  const NdRange::Sizes group = choose_group_size(code, range);
  const std::size_t local_bytes = arguments.local_bytes();
  const std::size_t local_limit = work.device().info().local_memory_bytes;
  require(local_bytes <= local_limit, CL_OUT_OF_RESOURCES, "kernel {} needs {} bytes of local memory, and there are {}",
          code.info->name, local_bytes, local_limit);

  auto& launch = work.set(driver::Launch{.program = code.binary->code.get(), .kernel = code.index});
  launch.groups_are_free = !range.has_local && !requires_group_size(*code.info) && code.info->required_sub_groups == 0;
  launch.range.dimensions = range.dimensions;
  for (int i = 0; i < 3; ++i) {
    launch.range.global_size[i] = range.global[i];
    launch.range.global_offset[i] = range.offset[i];
    launch.range.group_size[i] = group[i];
    launch.range.group_count[i] = (range.global[i] - 1) / group[i] + 1;
  }
  arguments.capture(work, launch);
  work.hold(*code.binary);
  if (code.info->uses_device_enqueue) {
    if (const Ref<DeviceQueue> queue = work.context().default_queue(work.device())) {
      work.hold(*queue);
      launch.default_queue = queue->storage().data();
    }
  }
  launch.program->prepare(launch);
}

}  // namespace weft

// Checks, packs and captures kernel arguments.
#include "src/core/arguments.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "lib/support/error.h"

namespace weft {
namespace {

using driver::MemoryUse;

constexpr cl_kernel_exec_info kPointerLists[] = {CL_KERNEL_EXEC_INFO_SVM_PTRS, CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL,
                                                 CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT};

/// These ask for leave to reach memory, which a kernel on the host's CPU always has.
constexpr cl_kernel_exec_info kPermissions[] = {
    CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
    CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL};

bool is_memory(const ArgumentInfo& argument) {
  return argument.kind == ArgumentKind::kBuffer || argument.kind == ArgumentKind::kImage ||
         argument.kind == ArgumentKind::kPipe;
}

std::pair<cl_int, const char*> error_and_noun(ArgumentKind kind) {
  switch (kind) {
    case ArgumentKind::kImage: return {CL_INVALID_MEM_OBJECT, "an image"};
    case ArgumentKind::kPipe: return {CL_INVALID_MEM_OBJECT, "a pipe"};
    case ArgumentKind::kSampler: return {CL_INVALID_SAMPLER, "a sampler"};
    case ArgumentKind::kQueue: return {CL_INVALID_DEVICE_QUEUE, "a device queue"};
    default: return {CL_INVALID_MEM_OBJECT, "a buffer"};
  }
}

MemoryUse use_of(std::byte* begin, std::size_t size, cl_mem_flags flags, bool exposed) {
  return {.begin = begin,
          .size = size,
          .readable = !(flags & CL_MEM_WRITE_ONLY),
          .writable = !(flags & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT)),
          .exposed = exposed};
}

const void* load_pointer(const void* from) {
  const void* pointer = nullptr;
  std::memcpy(static_cast<void*>(&pointer), from, sizeof pointer);
  return pointer;
}

}  // namespace

Arguments::Arguments(Context& context, const KernelInfo& kernel)
    : context_(&context),
      kernel_(&kernel),
      bytes_(kernel.argument_bytes),
      slots_(kernel.arguments.size()),
      unset_(slots_.size()),
      memory_arguments_(std::ranges::count_if(kernel.arguments, is_memory)) {}

const ArgumentInfo& Arguments::argument(cl_uint index) const {
  require(index < slots_.size(), CL_INVALID_ARG_INDEX, "arg_index is {}, but kernel {} has {} arguments", index,
          kernel_->name, slots_.size());
  return kernel_->arguments[index];
}

void Arguments::store(cl_uint index, Slot slot) {
  if (!slots_[index].is_set) --unset_;
  slot.is_set = true;
  slot.use.argument = index;
  slots_[index] = std::move(slot);
}

void Arguments::set(cl_uint index, std::size_t size, const void* value) {
  const ArgumentInfo& info = argument(index);
  if (info.kind == ArgumentKind::kValue) {
    require(size == info.size, CL_INVALID_ARG_SIZE, "arg_size is {}, but argument {} ({} {}) of kernel {} has {} bytes",
            size, index, info.type_name, info.name, kernel_->name, info.size);
    require(value, CL_INVALID_ARG_VALUE, "arg_value is NULL for argument {} of kernel {}", index, kernel_->name);
    std::memcpy(bytes_.data() + info.offset, value, size);
    store(index, {});
  } else if (info.kind == ArgumentKind::kLocal) {
    require(!value, CL_INVALID_ARG_VALUE, "arg_value must be NULL for local argument {} of kernel {}", index,
            kernel_->name);
    std::memcpy(bytes_.data() + info.offset, &size, sizeof size);
    store(index, {.local_bytes = size});
  } else {
    store(index, object_slot(index, size, value));
  }
}

Arguments::Slot Arguments::object_slot(cl_uint index, std::size_t size, const void* value) {
  const ArgumentInfo& info = kernel_->arguments[index];
  const auto [invalid, noun] = error_and_noun(info.kind);
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE, "arg_size is {}, but argument {} of kernel {} is {}, of {} bytes",
          size, index, kernel_->name, noun, sizeof(void*));

  std::byte* packed = bytes_.data() + info.offset;
  const void* handle = value ? load_pointer(value) : nullptr;
  if (!handle && info.kind == ArgumentKind::kBuffer) {
    std::memset(packed, 0, info.size);
    return {};
  }
  Object* object = Object::from_handle(handle);
  require(!object || !object->has_context() || &object->context() == context_, CL_INVALID_CONTEXT,
          "argument {} of kernel {} belongs to another context", index, kernel_->name);
  require(object && object->write_argument(info, packed), invalid, "argument {} of kernel {} must be {}", index,
          kernel_->name, noun);

  if (!is_memory(info)) return {.queue = Ref(info.kind == ArgumentKind::kQueue ? object : nullptr)};
  const auto* memory = static_cast<const Memory*>(object);
  const bool exposed = memory->has_device_address() || memory->is_shared_memory();
  return {.use = use_of(memory->data(), memory->size(), memory->flags(), exposed),
          .memory = memory,
          .lifeline = memory->lifeline()};
}

MemoryUse Arguments::use_of_pointer(const void* pointer) const {
  if (!pointer) return {};
  if (const Ref<SharedAllocation> allocation = context_->shared_memory().find(pointer)) {
    return use_of(allocation->storage.data(), allocation->storage.size(), allocation->traits.flags, true);
  }
  return {.begin = static_cast<std::byte*>(const_cast<void*>(pointer)), .bounded = false, .exposed = true};
}

void Arguments::set_pointer(cl_uint index, const void* pointer, cl_int error_if_no_pointer) {
  const ArgumentInfo& info = argument(index);
  require(info.kind == ArgumentKind::kBuffer, error_if_no_pointer,
          "argument {} of kernel {} is not a global or constant pointer", index, kernel_->name);
  std::memcpy(bytes_.data() + info.offset, static_cast<const void*>(&pointer), sizeof pointer);
  store(index, {.use = use_of_pointer(pointer)});
}

void Arguments::set_exec_info(cl_kernel_exec_info name, std::size_t size, const void* value) {
  require(value || size == 0, CL_INVALID_VALUE, "param_value is NULL");
  if (std::ranges::count(kPermissions, name) != 0) {
    require(size == sizeof(cl_bool), CL_INVALID_VALUE, "param_value_size is {}, not that of a cl_bool", size);
    return;
  }
  const auto* list = std::ranges::find(kPointerLists, name);
  require(list != std::end(kPointerLists), CL_INVALID_VALUE, "param_name {:#x} is unknown", name);
  require(size % sizeof(void*) == 0, CL_INVALID_VALUE, "param_value_size is {}, not a whole number of pointers", size);

  std::vector<MemoryUse> uses;
  for (std::size_t offset = 0; offset < size; offset += sizeof(void*)) {
    uses.push_back(use_of_pointer(load_pointer(static_cast<const std::byte*>(value) + offset)));
  }
  indirect_[list - kPointerLists] = std::move(uses);
}

void Arguments::require_complete() const {
  if (is_complete()) return;
  const std::size_t index = std::ranges::find(slots_, false, &Slot::is_set) - slots_.begin();
  fail(CL_INVALID_KERNEL_ARGS, "argument {} ({}) of kernel {} is not set", index, kernel_->arguments[index].name,
       kernel_->name);
}

std::size_t Arguments::local_bytes() const {
  std::size_t total = kernel_->local_bytes;
  for (const Slot& slot : slots_) {
    if (__builtin_add_overflow(total, slot.local_bytes, &total)) return std::numeric_limits<std::size_t>::max();
  }
  return total;
}

void Arguments::capture(Work& work, driver::Launch& launch) const {
  launch.arguments = work.allocate<std::byte>(bytes_.size(), kScratchAlignment).data();
  std::ranges::copy(bytes_, launch.arguments);

  std::size_t count = memory_arguments_;
  for (const auto& list : indirect_) count += list.size();
  const std::span<MemoryUse> uses = work.allocate<MemoryUse>(count);
  launch.memory = uses;

  auto use = uses.begin();
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    if (is_memory(kernel_->arguments[index])) *use++ = slot.use;
    if (slot.queue) work.hold(*slot.queue);
    if (!slot.memory) continue;
    require(slot.lifeline->alive.load(std::memory_order_relaxed), CL_INVALID_KERNEL_ARGS,
            "argument {} ({}) of kernel {} has been released", index, kernel_->arguments[index].name, kernel_->name);
    work.hold(*slot.memory);
  }
  for (const auto& list : indirect_) use = std::ranges::copy(list, use).out;
}

}  // namespace weft

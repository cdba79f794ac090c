// Makes memory objects, and keeps track of their mappings.
#include "src/core/memory.h"

#include <cstring>
#include <utility>

#include "lib/support/error.h"
#include "src/core/capabilities.h"

namespace weft {
namespace {

Storage buffer_storage(const Context& context, const Memory::Description& description) {
  if (description.flags & CL_MEM_USE_HOST_PTR) return {};
  return context.allocate({.size = description.size, .alignment = kBaseAlignment});
}

}  // namespace

Memory::Memory(Context& context, Description description, Storage storage, void* host_pointer)
    : ContextObject(kKind, context),
      description_(std::move(description)),
      storage_(std::move(storage)),
      data_(storage_.data() ? storage_.data() : static_cast<std::byte*>(host_pointer)),
      shared_(storage_.data() ? nullptr : context.shared_memory().find(host_pointer)) {}

Memory::Memory(Memory& parent, Description description, std::size_t offset)
    : ContextObject(kKind, parent.context()),
      parent_(parent),
      description_(std::move(description)),
      data_(parent.data_ + offset) {}

Memory::~Memory() { lifeline_->alive.store(false, std::memory_order_relaxed); }

void Memory::write_address(std::byte* slot) const { std::memcpy(slot, static_cast<const void*>(&data_), sizeof data_); }

void Memory::add_mapping(const void* address) {
  const std::scoped_lock lock(mutex_);
  mappings_.insert(address);
}

bool Memory::remove_mapping(const void* address) noexcept {
  const std::scoped_lock lock(mutex_);
  return !mappings_.extract(address).empty();
}

bool Memory::is_mapped(const void* address) const noexcept {
  const std::scoped_lock lock(mutex_);
  return mappings_.contains(address);
}

cl_uint Memory::map_count() const noexcept {
  const std::scoped_lock lock(mutex_);
  return mappings_.size();
}

Buffer::Buffer(Context& context, const Description& description, void* host_pointer)
    : Memory(context, description, buffer_storage(context, description), host_pointer) {
  if (flags() & CL_MEM_COPY_HOST_PTR) std::memcpy(data(), host_pointer, size());
}

Buffer::Buffer(Buffer& parent, cl_mem_flags flags, const cl_buffer_region& region)
    : Memory(parent, {.flags = flags, .size = region.size, .has_device_address = parent.has_device_address()},
             region.origin) {}

bool Buffer::write_argument(const ArgumentInfo& argument, std::byte* slot) const {
  if (argument.kind != ArgumentKind::kBuffer) return false;
  const bool only_reads = argument.is_const || argument.address_space == AddressSpace::kConstant;
  require(only_reads || !(flags() & CL_MEM_IMMUTABLE_EXT), CL_INVALID_ARG_VALUE,
          "the buffer is immutable, but the argument points to memory that is neither const nor constant");
  write_address(slot);
  return true;
}

Pipe::Pipe(Context& context, cl_mem_flags flags, cl_uint packet_size, cl_uint max_packets)
    : Memory(context, {.type = CL_MEM_OBJECT_PIPE, .flags = flags, .size = std::size_t{packet_size} * max_packets},
             context.allocate({.kind = driver::AllocationRequest::Kind::kPipe,
                               .size = std::size_t{packet_size} * max_packets,
                               .packet_size = packet_size}),
             nullptr),
      packet_size_(packet_size) {}

bool Pipe::write_argument(const ArgumentInfo& argument, std::byte* slot) const {
  if (argument.kind != ArgumentKind::kPipe) return false;
  write_address(slot);
  return true;
}

}  // namespace weft

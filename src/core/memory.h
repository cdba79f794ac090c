// Memory objects: what buffers, pipes and images have in common, and the first two of them.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <set>
#include <vector>

#include "src/core/context.h"
#include "src/core/storage.h"

namespace weft {

inline constexpr cl_mem_flags kKernelAccessFlags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
inline constexpr cl_mem_flags kHostAccessFlags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
inline constexpr cl_mem_flags kHostPointerFlags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

class Memory : public ContextObject {
 public:
  using Handle = cl_mem;
  using Family = Memory;
  static constexpr ObjectKind kKind{CL_INVALID_MEM_OBJECT};
  static constexpr const char* kName = "memory object";

  struct Description {
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    cl_mem_flags flags = 0;
    std::size_t size = 0;
    std::vector<cl_mem_properties> properties;  ///< As they were given, with their terminator.
    bool has_device_address = false;
  };

  /// Outlives the object, so that a kernel, which does not keep its arguments alive, can tell that one is gone.
  struct Lifeline final : RefCounted {
    std::atomic<bool> alive{true};
  };

  cl_mem_object_type type() const { return description_.type; }
  cl_mem_flags flags() const { return description_.flags; }
  std::size_t size() const { return description_.size; }
  const std::vector<cl_mem_properties>& properties() const { return description_.properties; }
  bool has_device_address() const { return description_.has_device_address; }
  bool is_shared_memory() const { return parent_ ? parent_->is_shared_memory() : static_cast<bool>(shared_); }

  /// Host and devices all use this one copy, which is the application's own under `CL_MEM_USE_HOST_PTR`.
  std::byte* data() const { return data_; }

  /// The object that this one is a view of, if any, and where in it this one starts.
  Memory* parent() const { return parent_.get(); }
  std::size_t offset() const { return parent_ ? data_ - parent_->data_ : 0; }

  const Ref<Lifeline>& lifeline() const { return lifeline_; }
  DestructorCallbacks& destructor_callbacks() { return destructor_callbacks_; }

  void add_mapping(const void* address);

  /// False if `address` is not mapped.
  bool remove_mapping(const void* address) noexcept;
  bool is_mapped(const void* address) const noexcept;
  cl_uint map_count() const noexcept;

 protected:
  /// Owns `storage`, or else lies at `host_pointer`.
  Memory(Context& context, Description description, Storage storage, void* host_pointer);

  /// A view of `parent`, from `offset` on.
  Memory(Memory& parent, Description description, std::size_t offset);

  ~Memory() override;

  /// Writes `data()` as a pointer argument.
  void write_address(std::byte* slot) const;

 private:
  // In this order, the callbacks run when the storage is freed, and before those of the parent.
  const Ref<Memory> parent_;
  DestructorCallbacks destructor_callbacks_;
  const Description description_;
  const Storage storage_;
  std::byte* const data_;
  const Ref<SharedAllocation> shared_;
  const Ref<Lifeline> lifeline_ = make_ref<Lifeline>();

  mutable std::mutex mutex_;
  std::multiset<const void*> mappings_;
};

class Buffer final : public Memory {
 public:
  static constexpr const char* kName = "buffer";

  /// Uses, copies or ignores `host_pointer`, as the flags say.
  Buffer(Context& context, const Description& description, void* host_pointer);
  Buffer(Buffer& parent, cl_mem_flags flags, const cl_buffer_region& region);

  bool write_argument(const ArgumentInfo& argument, std::byte* slot) const override;
};

class Pipe final : public Memory {
 public:
  static constexpr const char* kName = "pipe";

  Pipe(Context& context, cl_mem_flags flags, cl_uint packet_size, cl_uint max_packets);

  cl_uint packet_size() const { return packet_size_; }
  cl_uint max_packets() const { return size() / packet_size_; }

  bool write_argument(const ArgumentInfo& argument, std::byte* slot) const override;

 private:
  const cl_uint packet_size_;
};

}  // namespace weft

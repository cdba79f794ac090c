// A kernel's arguments, packed as they are set, so that a launch captures them with one copy.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "src/core/memory.h"
#include "src/core/work.h"
#include "weft/kernel_info.h"

namespace weft {

/// A setter that throws changes nothing. The context and the kernel's description must outlive this.
class Arguments {
 public:
  Arguments(Context& context, const KernelInfo& kernel);

  /// Throws if there is no such argument.
  const ArgumentInfo& argument(cl_uint index) const;

  /// As `clSetKernelArg`.
  void set(cl_uint index, std::size_t size, const void* value);

  /// A pointer into SVM, USM, a buffer with a device address, or any other memory of the process.
  void set_pointer(cl_uint index, const void* pointer, cl_int error_if_no_pointer = CL_INVALID_ARG_VALUE);

  /// As `clSetKernelExecInfo`.
  void set_exec_info(cl_kernel_exec_info name, std::size_t size, const void* value);

  bool is_complete() const { return unset_ == 0; }
  void require_complete() const;

  /// Of the kernel's own local variables and of the local arguments set so far. It saturates.
  std::size_t local_bytes() const;

  /// Copies the arguments into `work` for `launch`, and has it hold their objects.
  void capture(Work& work, driver::Launch& launch) const;

 private:
  struct Slot {
    bool is_set = false;
    std::size_t local_bytes = 0;
    driver::MemoryUse use;
    const Memory* memory = nullptr;  ///< Not kept alive, as the specification asks.
    Ref<Memory::Lifeline> lifeline;
    Ref<Object> queue;
  };

  Slot object_slot(cl_uint index, std::size_t size, const void* value);
  driver::MemoryUse use_of_pointer(const void* pointer) const;
  void store(cl_uint index, Slot slot);

  Context* context_;
  const KernelInfo* kernel_;
  std::vector<std::byte> bytes_;
  std::vector<Slot> slots_;
  std::size_t unset_;
  std::size_t memory_arguments_;

  /// For each `cl_kernel_exec_info` that lists pointers.
  std::vector<driver::MemoryUse> indirect_[3];
};

}  // namespace weft

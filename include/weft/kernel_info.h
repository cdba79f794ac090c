// What the compiler tells of a program's kernels: plain values, shared by the core, the drivers and the compiler.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace weft {

/// Numbered as in the portable IR.
enum class AddressSpace : std::uint8_t { kPrivate, kGlobal, kConstant, kLocal, kGeneric };

enum class Access : std::uint8_t { kNone, kReadOnly, kWriteOnly, kReadWrite };

/// What an argument is, and what its slot among the packed arguments holds.
enum class ArgumentKind : std::uint8_t {
  kValue,    ///< The value's bytes.
  kBuffer,   ///< A global or constant pointer: the address.
  kLocal,    ///< A local pointer: a 64-bit offset from the start of scratch memory.
  kImage,    ///< A `WeftImage`. Inside the kernel, an image is a pointer to this slot.
  kSampler,  ///< The sampler's `CLK_*` bits in 64 bits. Inside the kernel, a sampler is those bits cast to a pointer.
  kPipe,     ///< The address of the pipe's storage.
  kQueue,    ///< The address of the driver's device queue.
};

struct ArgumentInfo {
  ArgumentKind kind = ArgumentKind::kValue;
  AddressSpace address_space = AddressSpace::kPrivate;
  Access access = Access::kNone;
  std::uint32_t offset = 0;  ///< Of its slot among the packed arguments.
  std::uint32_t size = 0;    ///< Of that slot.
  std::string name;
  std::string type_name;  ///< As `CL_KERNEL_ARG_TYPE_NAME` gives it.
  std::string base_type;  ///< The same with typedefs resolved.
  bool is_const = false;
  bool is_restrict = false;
  bool is_volatile = false;
};

struct KernelInfo {
  std::string name;
  std::vector<ArgumentInfo> arguments;
  std::uint32_t argument_bytes = 0;  ///< Of the packed arguments.
  bool has_argument_names = false;   ///< `clGetKernelArgInfo` can answer.
  std::string attributes;            ///< As `CL_KERNEL_ATTRIBUTES` gives them.

  std::array<std::uint32_t, 3> required_group_size{};  ///< Zeros if there is none.
  std::uint32_t required_sub_group_size = 0;
  std::uint32_t required_sub_groups = 0;  ///< In each work-group. Only SPIR-V can say it.
  bool needs_uniform_groups = true;

  std::uint64_t local_bytes = 0;    ///< Of the local variables that it declares.
  std::uint64_t private_bytes = 0;  ///< For each work-item, before optimisation.

  /// It can tell how work-items are grouped: through ids, sizes, barriers, local memory, collectives or waiting in a
  /// loop. A driver may cut the range of any other kernel as it likes.
  bool observes_groups = true;
  bool uses_sub_groups = false;
  bool uses_printf = false;
  bool uses_device_enqueue = false;
  bool flushes_denormals = false;  ///< It was built with `-cl-denorms-are-zero`.
};

}  // namespace weft

// Programs that are rewritten for the tools: those whose kernels check themselves, with what the check driver must know
// to run them and to word its reports, and those that show their variables to a replay.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/compiler/compiler.h"

namespace weft::compiler {

/// What kernels tell the host besides faults, which they always guard against and report.
struct Instrumentation {
  bool global_accesses = false;
  bool local_accesses = false;
  bool barriers = false;
};

/// A place in a kernel that calls the host.
struct Site {
  enum class Kind : std::uint8_t { kRead, kWrite, kUpdate, kBarrier, kExit };

  Kind kind = Kind::kRead;
  bool is_atomic = false;
  bool is_volatile = false;
  std::uint32_t alignment = 1;
  std::string file;
  std::uint32_t line = 0;  ///< Zero without debug information.
  std::string text;        ///< Of that line.
};

/// An argument or a variable that pointers are derived from.
struct Origin {
  std::string name;
  AddressSpace space = AddressSpace::kPrivate;
  std::uint64_t size = 0;      ///< Of a variable or of an argument that is passed by value.
  std::uint32_t granule = 64;  ///< Divides the offset and the size of each access.
  bool is_written = false;
};

/// Stands for the origin of a pointer that was loaded from memory or made from an integer.
inline constexpr std::uint32_t kUnknownOrigin = ~0U;

struct CheckedKernel {
  std::vector<Site> sites;
  std::vector<Origin> origins;  ///< First one for each argument, then the variables.

  bool orders_with_atomics = false;  ///< It may order accesses by other means than barriers.
  bool has_sub_group_barriers = false;
  bool hides_local_writes = false;  ///< Some write to local memory may have an unknown origin.
};

struct Instrumented {
  Module module;
  std::vector<CheckedKernel> kernels;  ///< In the order of the module's.
};

/// A program with one more kernel, `kVariablesKernel`, which stores the addresses of its writable program-scope
/// variables in its one buffer.
struct ExposedVariables {
  struct Variable {
    std::string symbol;
    std::string name;
    std::uint64_t size = 0;
  };

  Module module;  ///< Without the descriptions of its kernels.
  std::vector<Variable> variables;
};

inline constexpr const char* kVariablesKernel = "weft.variables";

/// A checked kernel has more arguments than the original, all of 64 bits: the `state` that it hands to the host, then
/// one of these for each buffer or local argument.
struct ArgumentBounds {
  std::uint64_t lead = 0;  ///< The bytes of the allocation that lie before the argument's address.
  std::uint64_t readable = 0;
  std::uint64_t writable = 0;
  std::uint64_t is_tracked = 0;
};

inline constexpr unsigned kBoundsFields = sizeof(ArgumentBounds) / sizeof(std::uint64_t);

inline bool has_bounds(const ArgumentInfo& argument) {
  return argument.kind == ArgumentKind::kBuffer || argument.kind == ArgumentKind::kLocal;
}

}  // namespace weft::compiler

// What checked kernels call. `site` and `origin` are indices, and (x, y, z) is a global id. An `item` is the linear id
// of a group times the enqueued group size, plus the linear id that the work-item has in a group of that size.
extern "C" {

/// An access failed its guard. For an unknown origin, which always fails, `lead` is the address that the pointer was
/// derived from, and the result tells whether to go ahead.
std::uint32_t weft_rt_check_fault(void* state, std::uint32_t site, std::uint32_t origin, std::uint64_t lead,
                                  std::uint64_t offset, std::uint64_t size, std::uint64_t x, std::uint64_t y,
                                  std::uint64_t z);

void weft_rt_check_pixel(void* state, std::uint32_t site, std::uint32_t origin, std::int32_t column, std::int32_t row,
                         std::int32_t slice, std::uint64_t x, std::uint64_t y, std::uint64_t z);

/// A valid access is about to happen, `offset` bytes into its allocation. `value` is a hash of what it writes.
void weft_rt_check_access(void* state, std::uint32_t site, std::uint32_t origin, std::uint64_t offset,
                          std::uint64_t size, std::uint64_t item, std::uint32_t value);

/// One of the `items` of a group has reached a barrier with these `CLK_*_MEM_FENCE` flags, or the kernel's end.
void weft_rt_check_barrier(void* state, std::uint32_t site, std::uint32_t flags, std::uint64_t item,
                           std::uint64_t items);
}

// What a driver tells of a device, and how it is asked to divide one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft::driver {

/// From the widest to the narrowest.
enum class AffinityDomain : std::uint8_t { kNuma, kL4Cache, kL3Cache, kL2Cache, kL1Cache };

/// The facts that differ between drivers and machines. The core states those that hold for all.
struct DeviceInfo {
  std::string driver;  ///< As `WEFT_DEVICES` names it.
  std::string name;
  std::string vendor;
  std::uint32_t vendor_id = 0;
  std::uint32_t compute_units = 1;
  std::uint32_t clock_mhz = 0;
  std::uint32_t vector_bytes = 16;  ///< Of a vector register.

  std::uint32_t cache_line_bytes = 64;
  std::uint64_t cache_bytes = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t printf_bytes = 1 << 20;

  std::vector<std::uint32_t> sub_group_sizes;    ///< Those that a kernel may require, ascending.
  std::vector<AffinityDomain> affinity_domains;  ///< Those that divide the device, widest first.
};

/// Either `counts` gives the compute units of each part, which the core has checked, or it is empty, and there is a
/// part for each `domain`.
struct Partition {
  std::vector<std::uint32_t> counts;
  AffinityDomain domain = AffinityDomain::kNuma;
};

}  // namespace weft::driver

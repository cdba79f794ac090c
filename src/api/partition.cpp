// Divides devices, and counts the references to their parts.
#include "src/api/partition.h"

#include "src/api/api.h"

namespace weft::api {
namespace {

using Property = cl_device_partition_property;

struct Division {
  driver::Partition how;
  Device::PartitionType type;
};

/// The bits of the domains are in the order of the driver's names for them.
cl_device_affinity_domain domain_bit(driver::AffinityDomain domain) {
  return cl_device_affinity_domain{CL_DEVICE_AFFINITY_DOMAIN_NUMA} << static_cast<int>(domain);
}

Division equally(const Device& device, const Property* properties) {
  const Property units = device.info().compute_units;
  const Property each = properties[1];
  require(each > 0, CL_INVALID_VALUE, "each part would have {} compute units", each);
  require(each < units, each == units ? CL_DEVICE_PARTITION_FAILED : CL_INVALID_DEVICE_PARTITION_COUNT,
          "{} compute units cannot be divided into parts of {}", units, each);
  return {{.counts = std::vector<std::uint32_t>(units / each, each)}, {CL_DEVICE_PARTITION_EQUALLY, each, 0}};
}

Division by_counts(const Device& device, const Property* properties) {
  Division division{.type = {CL_DEVICE_PARTITION_BY_COUNTS}};
  Property left = device.info().compute_units;
  for (const Property* count = properties + 1; *count != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; left -= *count++) {
    require(*count > 0 && *count <= left, CL_INVALID_DEVICE_PARTITION_COUNT,
            "a part asks for {} compute units, and {} are left", *count, left);
    division.how.counts.push_back(*count);
    division.type.push_back(*count);
  }
  require(!division.how.counts.empty(), CL_INVALID_DEVICE_PARTITION_COUNT, "the list of counts is empty");
  division.type.insert(division.type.end(), {CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0});
  return division;
}

Division by_domain(const Device& device, const Property* properties) {
  const auto wanted = static_cast<cl_device_affinity_domain>(properties[1]);
  for (const driver::AffinityDomain domain : device.info().affinity_domains) {
    if (wanted != domain_bit(domain) && wanted != CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE) continue;
    return {{.domain = domain}, {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, static_cast<Property>(domain_bit(domain)), 0}};
  }
  fail(CL_INVALID_VALUE, "affinity domain {:#x} does not divide the device", wanted);
}

Division checked_division(const Device& device, const Property* properties) {
  require(properties && properties[0] != 0, CL_INVALID_VALUE, "properties is NULL or empty");
  require(std::ranges::count(partition_schemes(device), properties[0]) != 0, CL_INVALID_VALUE,
          "the device cannot be divided by scheme {:#x}", properties[0]);
  switch (properties[0]) {
    case CL_DEVICE_PARTITION_EQUALLY: return equally(device, properties);
    case CL_DEVICE_PARTITION_BY_COUNTS: return by_counts(device, properties);
    default: return by_domain(device, properties);
  }
}

bool is_root(cl_device_id handle) {
  const Device* device = find<Device>(handle);
  return device && !device->parent();
}

}  // namespace

std::vector<Property> partition_schemes(const Device& device) {
  if (device.info().compute_units == 1) return {0};
  std::vector<Property> schemes{CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS};
  if (affinity_domains(device) != 0) schemes.push_back(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
  return schemes;
}

cl_device_affinity_domain affinity_domains(const Device& device) {
  cl_device_affinity_domain bits = 0;
  for (const driver::AffinityDomain domain : device.info().affinity_domains) {
    bits |= domain_bit(domain) | CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE;
  }
  return bits;
}

extern "C" {

cl_int clCreateSubDevices(cl_device_id handle, const Property* properties, cl_uint capacity, cl_device_id* devices,
                          cl_uint* count) {
  return call(handle, [&] {
    Device& device = get<Device>(handle, "in_device");
    const Division division = checked_division(device, properties);
    const Devices parts = device.partition(division.how, division.type);
    require(!devices || capacity >= parts.size(), CL_INVALID_VALUE, "num_devices is {}, but there are {} parts",
            capacity, parts.size());
    return_list(parts, capacity, devices, count, publish<Device>);
  });
}

cl_int clRetainDevice(cl_device_id device) { return is_root(device) ? CL_SUCCESS : retain<Device>(device); }
cl_int clReleaseDevice(cl_device_id device) { return is_root(device) ? CL_SUCCESS : release<Device>(device); }

}  // extern "C"
}  // namespace weft::api

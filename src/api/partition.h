// The ways in which a device can be divided, as the API names them.
#pragma once

#include <vector>

#include "src/core/device.h"

namespace weft::api {

/// A single zero if the device cannot be divided.
std::vector<cl_device_partition_property> partition_schemes(const Device& device);

cl_device_affinity_domain affinity_domains(const Device& device);

}  // namespace weft::api

// Describes samplers to kernels.
#include "src/core/sampler.h"

#include <cstring>

#include "weft/image_abi.h"

namespace weft {

bool Sampler::write_argument(const ArgumentInfo& argument, std::byte* slot) const {
  if (argument.kind != ArgumentKind::kSampler) return false;
  // Both sets of names number the addressing modes in the same order.
  const std::uint64_t bits = (description_.normalized_coords ? WEFT_NORMALIZED_COORDS : 0) |
                             (description_.addressing - CL_ADDRESS_NONE) * WEFT_ADDRESS_CLAMP_TO_EDGE |
                             (description_.filter == CL_FILTER_LINEAR ? WEFT_FILTER_LINEAR : WEFT_FILTER_NEAREST);
  std::memcpy(slot, &bits, sizeof bits);
  return true;
}

}  // namespace weft

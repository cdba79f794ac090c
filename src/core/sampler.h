// Samplers. A kernel gets only their bits, so a launch need not keep one alive.
#pragma once

#include <utility>
#include <vector>

#include "src/core/context.h"

namespace weft {

class Sampler final : public ContextObject {
 public:
  using Handle = cl_sampler;
  using Family = Sampler;
  static constexpr ObjectKind kKind{CL_INVALID_SAMPLER};
  static constexpr const char* kName = "sampler";

  struct Description {
    cl_bool normalized_coords = CL_TRUE;
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
    cl_filter_mode filter = CL_FILTER_NEAREST;
    std::vector<cl_sampler_properties> properties;  ///< As they were given, with their terminator.
  };

  Sampler(Context& context, Description description)
      : ContextObject(kKind, context), description_(std::move(description)) {}

  const Description& description() const { return description_; }
  bool write_argument(const ArgumentInfo& argument, std::byte* slot) const override;

 private:
  const Description description_;
};

}  // namespace weft

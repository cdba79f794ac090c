// How the production driver cuts ranges and specialises kernels.
#pragma once

#include <cstdint>

#include "devices/common/policy.h"

namespace weft::pthread {

class Policy : public cpu::Policy {
 public:
  /// A vector register has `lanes` of 32 bits. `width` is as in a variant.
  Policy(std::uint32_t threads, std::uint32_t lanes, std::uint32_t width)
      : threads_(threads), lanes_(lanes), width_(width) {}

  std::uint32_t sub_group_size() const override { return lanes_; }
  cpu::Sizes blocks(const WeftLaunch& range) const override;
  bool merges_single_items() const override { return true; }
  compiler::Variant general_variant() const override { return {.width = width_}; }
  void specialize(compiler::Variant& variant, const KernelInfo& kernel, const driver::Launch& launch) const override;

 private:
  std::uint32_t threads_;
  std::uint32_t lanes_;
  std::uint32_t width_;
};

}  // namespace weft::pthread

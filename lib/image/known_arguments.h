// What a kernel is specialised on when it takes images or samplers.
#pragma once

#include <vector>

#include "lib/compiler/variant.h"
#include "weft/kernel_info.h"

namespace weft::image {

/// Each image's format and each sampler among the `packed` arguments of `kernel`, in order of their offsets.
std::vector<compiler::KnownBytes> known_arguments(const KernelInfo& kernel, const void* packed);

}  // namespace weft::image

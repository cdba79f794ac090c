// Saves the launch that WEFT_CAPTURE asks for.
#pragma once

#include "devices/watch/watched.h"

namespace weft::watch {

/// A `Wrapper`.
std::shared_ptr<Program> record(std::shared_ptr<cpu::Program> inner, const compiler::Source* source);

}  // namespace weft::watch

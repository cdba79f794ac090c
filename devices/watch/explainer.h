// Tells what became of each kernel, as WEFT_EXPLAIN asks.
#pragma once

#include "devices/watch/watched.h"

namespace weft::watch {

/// A `Wrapper`.
std::shared_ptr<Program> explain(std::shared_ptr<cpu::Program> inner, const compiler::Source* source);

}  // namespace weft::watch

// A guard against a fault in LLVM 22's back end for AVX-512.
#pragma once

namespace weft::compiler {

/// LLVM clears the upper lanes of a mask with a short `kmov`, and its register allocator then takes that for a copy:
/// when it spills the result, the lanes come back. After this call, all x86 code uses a `kand` of the mask with itself.
void keep_mask_moves();

}  // namespace weft::compiler

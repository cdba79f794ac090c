// Lets the other work-items of a group run while one tile waits for them.
#pragma once

#include "lib/compiler/workgroup/entry.h"

namespace weft::compiler {

/// Has the tile return `kYielded` after some turns of any loop that polls, and go on from there when it is called with
/// `kResuming` true. Once it has finished, such a call only repeats its status.
void make_resumable(const TileCode& code, Scratch& scratch);

}  // namespace weft::compiler

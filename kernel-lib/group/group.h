// What the built-ins that involve a whole work-group share.
#pragma once

#include "kernel-lib/builtin.h"

HELPER uint group_items(void) { return __weft_local_size(0) * __weft_local_size(1) * __weft_local_size(2); }

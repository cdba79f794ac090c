// What the built-ins that involve a whole work-group share.
#pragma once

#include "kernel-lib/builtin.h"

HELPER uint group_items(void) { return __weft_local_size(0) * __weft_local_size(1) * __weft_local_size(2); }

/// Whether this is the work-item that does, for the whole group, what one can do best alone.
HELPER bool is_leader(void) { return __weft_local_linear_id() == 0; }

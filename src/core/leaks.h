// Finds the objects that the application still holds when the process ends, if WEFT_CHECK asks.
#pragma once

namespace weft {

struct ObjectKind;

/// The application has taken its first reference to an object (+1), or given up its last (-1).
void count_held(const ObjectKind& kind, int change) noexcept;

}  // namespace weft

// What lets the runtime go on in the child of a fork, which has all of its memory but none of its threads.
#pragma once

#include <cstdint>

namespace weft {

/// How many forks lie between this process and the one that loaded Weft. State that names threads is stale once this
/// has changed.
std::uint32_t fork_generation();

/// A fork waits until no thread has one of these, so the child never finds the work half done or its locks held.
/// They may be nested.
class ForkDelay {
 public:
  ForkDelay();
  ~ForkDelay();
  ForkDelay(const ForkDelay&) = delete;
  ForkDelay& operator=(const ForkDelay&) = delete;
};

}  // namespace weft

// The files of this installation of Weft, and the disk cache that belongs to them.
#pragma once

#include <optional>
#include <string_view>

#include "lib/cache/archive.h"
#include "lib/cache/store.h"
#include "lib/compiler/compiler.h"

namespace weft::cpu {

/// Opens the compiler library at first use. Throws if it is not beside the runtime's.
const compiler::Compiler& the_compiler();

const cache::Store& the_cache();

/// Differs between any two builds of the runtime or the compiler.
std::string_view build_identity();

/// The key of what `step` makes from `inputs`.
template <typename... Inputs>
cache::Digest cache_key(std::string_view step, const Inputs&... inputs) {
  return cache::digest_of(cache::encode(build_identity(), step, inputs...));
}

template <typename T>
std::optional<T> recall(const cache::Digest& key) {
  const auto bytes = the_cache().get(key);
  return bytes ? cache::decode<T>(*bytes) : std::nullopt;
}

template <typename T>
void remember(const cache::Digest& key, const T& value) {
  the_cache().put(key, cache::encode(value));
}

}  // namespace weft::cpu

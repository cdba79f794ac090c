// Hashes with xxHash, compiled in so that hosts need not load it.
#include "lib/cache/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

namespace weft::cache {

Digest digest_of(std::string_view bytes) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
  return std::bit_cast<Digest>(canonical);
}

}  // namespace weft::cache

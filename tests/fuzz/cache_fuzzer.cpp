// Any bytes in an entry's file, and any value inside a sound entry, are either refused or read faithfully.
#include <cstdlib>

#include "devices/common/stored_types.h"
#include "lib/cache/store.h"
#include "tests/unit/temporary_folder.h"

namespace {

template <typename T>
void check_decoding(std::string_view bytes) {
  const auto value = weft::cache::decode<T>(bytes);
  if (value && weft::cache::encode(*value) != bytes) std::abort();
}

void check_file(const std::string& bytes) {
  static const weft::test::TemporaryFolder kFolder;
  kFolder.write("0/" + std::string(32, '0'), bytes);
  const auto value = weft::cache::Store(kFolder.path()).get({});
  if (value && *value != bytes.substr(2 * sizeof(weft::cache::Digest))) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string bytes(data, size);
  check_file(bytes);
  check_file(std::string(weft::cache::bytes_of(weft::cache::digest_of(bytes))) + bytes);
  check_decoding<weft::compiler::Module>(bytes);
  check_decoding<weft::compiler::Code>(bytes);
  check_decoding<std::vector<std::optional<weft::compiler::SpecializationConstant>>>(bytes);
  return 0;
}

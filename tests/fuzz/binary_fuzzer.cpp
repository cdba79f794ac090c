// Whatever is accepted as a program binary is exactly what would be written for its contents.
#include <cstdlib>

#include "devices/common/binary.h"
#include "lib/cache/digest.h"

namespace {

void check(std::string_view binary) {
  const auto read = weft::cpu::read_binary(binary);
  if (read.status == weft::compiler::Status::kOk && weft::cpu::write_binary(read.value) != binary) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  check({data, size});
  // With a right checksum, mutations reach the checks behind it.
  check(std::string(data, size).append(weft::cache::bytes_of(weft::cache::digest_of({data, size}))));
  return 0;
}

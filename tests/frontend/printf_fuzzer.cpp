// Any format either fails or gives a text within the limit, whatever the types of the arguments.
#include <bit>
#include <cstdlib>
#include <vector>

#include "devices/common/printf.h"
#include "weft/printf_abi.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using weft::PrintfType;
  constexpr std::size_t kArguments = 4;
  constexpr std::size_t kLimit = 2000;
  if (size < kArguments) return 0;

  // Each of the first bytes chooses the type, the width and the value of an argument.
  std::vector<std::uint64_t> words;
  for (std::size_t i = 0; i < kArguments; ++i) {
    const std::uint64_t choice = static_cast<unsigned char>(data[i]);
    const auto type = static_cast<PrintfType>(choice % 3);
    const std::uint64_t components = choice / 3 % 17;
    words.push_back(weft::printf_head(type, components));
    words.insert(words.end(), components,
                 type == PrintfType::kPointer ? std::bit_cast<std::uintptr_t>(+"text") : choice * 0x0101010101010101);
  }
  const auto text = weft::cpu::format_printf({data + kArguments, size - kArguments}, words, kLimit);
  if (text && text->size() > kLimit) std::abort();
  return 0;
}

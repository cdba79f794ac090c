// Any bytes are either refused with a reason, or give an executable that loads again.
#include <cstdlib>
#include <cstring>
#include <random>

#include "lib/compiler/frontend/frontend.h"

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

/// The validator refuses nearly every change of bytes. A change of one word to a nearby id or opcode gets past it.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  std::uint32_t word = 0;
  if (size < sizeof word || random() % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
  char* place = data + (random() % (size / sizeof word) * sizeof word);
  std::memcpy(&word, place, sizeof word);
  word += (random() % 25) - 12;
  std::memcpy(place, &word, sizeof word);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace weft::compiler;
  const Result<Compiled> compiled = compile({.text = std::string(data, size), .is_spirv = true});
  if (compiled.status != Status::kOk) {
    if (compiled.log.empty()) std::abort();
  } else if (load(ModuleKind::kExecutable, compiled.value.module.bitcode).status != Status::kOk) {
    std::abort();
  }
  return 0;
}

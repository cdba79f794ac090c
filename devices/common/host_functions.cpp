// The table of host functions.
#include "devices/common/host_functions.h"

#include <initializer_list>
#include <utility>

#define WEFT_HOST_FUNCTION(name) {#name, reinterpret_cast<const void*>(&(name))}

namespace weft::cpu {

const void* host_function(std::string_view name) {
  const std::initializer_list<std::pair<std::string_view, const void*>> functions = {};
  for (const auto& [known, address] : functions) {
    if (name == known) return address;
  }
  return nullptr;
}

}  // namespace weft::cpu

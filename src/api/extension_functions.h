// The entry points that applications reach only by name.
#pragma once

#include <string_view>
#include <vector>

namespace weft::api {

struct ExtensionFunction {
  std::string_view name;
  void* address;
};

using ExtensionFunctions = std::vector<ExtensionFunction>;

ExtensionFunctions command_buffer_functions();
ExtensionFunctions recording_functions();
ExtensionFunctions semaphore_functions();
ExtensionFunctions usm_functions();

#define WEFT_EXTENSION_FUNCTION(name) {#name, reinterpret_cast<void*>(name)}

}  // namespace weft::api

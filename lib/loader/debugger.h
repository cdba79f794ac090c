// Tells gdb and perf of loaded code.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace weft::loader {

/// By name.
using SectionAddresses = std::map<std::string, std::uint64_t, std::less<>>;

/// A debugger knows an object file's code and debug information for as long as this lasts.
class DebuggerEntry {
 public:
  DebuggerEntry(std::string_view file, const SectionAddresses& addresses);
  ~DebuggerEntry();
  DebuggerEntry(const DebuggerEntry&) = delete;
  DebuggerEntry& operator=(const DebuggerEntry&) = delete;

  /// As gdb's manual has it, under "JIT Compilation Interface".
  struct Link {
    Link* next;
    Link* previous;
    const char* file;
    std::uint64_t size;
  };

 private:
  std::string file_;
  Link link_;
};

void add_to_perf_map(std::uint64_t address, std::uint64_t size, std::string_view name);

}  // namespace weft::loader

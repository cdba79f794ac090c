// gdb reads a list of object files, and stops in a function to learn of changes. perf reads a file of names.
#include "lib/loader/debugger.h"

#include <elf.h>
#include <fmt/core.h>
#include <unistd.h>

#include <mutex>

#include "lib/report/append_file.h"
#include "lib/support/fork.h"

namespace {

using Link = weft::loader::DebuggerEntry::Link;

enum Action : std::uint32_t { kNoAction, kRegister, kUnregister };

struct Descriptor {
  std::uint32_t version;
  Action action;
  Link* changed;
  Link* first;
};

}  // namespace

// gdb finds these in the library's symbol table. They are not exported, so a host's own JIT keeps its own.
extern "C" {
[[gnu::used]] Descriptor __jit_debug_descriptor{.version = 1};
[[gnu::used, gnu::noinline]] void __jit_debug_register_code() { asm volatile("" ::: "memory"); }
}

namespace weft::loader {
namespace {

void change_list(Action action, Link& link) {
  static std::mutex mutex;
  const ForkDelay delay;
  const std::scoped_lock lock(mutex);
  Link*& first = __jit_debug_descriptor.first;
  if (action == kRegister) {
    link.next = first;
    first = &link;
  } else {
    (link.previous ? link.previous->next : first) = link.next;
  }
  if (link.next) link.next->previous = action == kRegister ? &link : link.previous;
  __jit_debug_descriptor.action = action;
  __jit_debug_descriptor.changed = &link;
  __jit_debug_register_code();
}

/// The debugger relocates the debug information itself, once the sections' headers say where they are.
void place_sections(std::string& file, const SectionAddresses& addresses) {
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(file.data());
  auto* sections = reinterpret_cast<Elf64_Shdr*>(file.data() + header.e_shoff);
  const char* names = file.data() + sections[header.e_shstrndx].sh_offset;
  for (Elf64_Shdr* section = sections; section != sections + header.e_shnum; ++section) {
    const auto address = addresses.find(names + section->sh_name);
    if ((section->sh_flags & SHF_ALLOC) != 0 && address != addresses.end()) section->sh_addr = address->second;
  }
}

}  // namespace

DebuggerEntry::DebuggerEntry(std::string_view file, const SectionAddresses& addresses)
    : file_(file), link_{.file = file_.data(), .size = file_.size()} {
  place_sections(file_, addresses);
  change_list(kRegister, link_);
}

DebuggerEntry::~DebuggerEntry() { change_list(kUnregister, link_); }

void add_to_perf_map(std::uint64_t address, std::uint64_t size, std::string_view name) {
  append_to_file(fmt::format("/tmp/perf-{}.map", getpid()), fmt::format("{:x} {:x} {}\n", address, size, name));
}

}  // namespace weft::loader

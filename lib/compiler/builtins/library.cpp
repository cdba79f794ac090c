// Finds built-ins in the embedded archive, and links those that a module needs.
#include "lib/compiler/builtins/library.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/IRMover.h>

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "lib/compiler/builtins/archive.h"

extern "C" const char weft_builtin_archive[];

namespace weft::compiler {
namespace {

std::span<const ArchiveEntry> entries() {
  return {reinterpret_cast<const ArchiveEntry*>(weft_builtin_archive + sizeof(ArchiveCount)),
          *reinterpret_cast<const ArchiveCount*>(weft_builtin_archive)};
}

std::string_view bytes_of(ArchiveSpan span) {
  return {reinterpret_cast<const char*>(std::to_address(entries().end())) + span.offset, span.size};
}

const ArchiveEntry* find_entry(std::string_view name) {
  const auto all = entries();
  const auto at = std::ranges::lower_bound(all, name, {}, [](const auto& entry) { return bytes_of(entry.name); });
  return at != all.end() && bytes_of(at->name) == name ? &*at : nullptr;
}

/// The mangled name that `RELAXED` in kernel-lib/builtin.h gives to the twin of a built-in.
std::string relaxed_name(llvm::StringRef name) {
  constexpr llvm::StringRef kPrefix = "__weft_relaxed_";
  std::size_t length = 0;
  if (!name.consume_front("_Z") || name.consumeInteger(10, length)) return {};
  return ("_Z" + llvm::Twine(length + kPrefix.size()) + kPrefix + name).str();
}

void choose_relaxed_twins(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) continue;
    if (const std::string twin = relaxed_name(function.getName()); find_entry(twin) != nullptr) function.setName(twin);
  }
}

/// A program may define a function with a built-in's name. The library's own calls must not reach it.
void rename_namesakes(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && find_entry(function.getName()) != nullptr) {
      function.setName(function.getName() + ".own");
    }
  }
}

/// Of what `module` declares, the entries that the library has, by the module that holds them.
std::map<std::uint32_t, std::vector<const ArchiveEntry*>> wanted_by(const llvm::Module& module) {
  std::map<std::uint32_t, std::vector<const ArchiveEntry*>> wanted;
  for (const llvm::GlobalObject& object : module.global_objects()) {
    if (!object.isDeclaration()) continue;
    if (const ArchiveEntry* entry = find_entry(object.getName())) wanted[entry->bitcode.offset].push_back(entry);
  }
  return wanted;
}

/// Moves in some definitions of one piece, and those of the same piece that they use.
void link_piece(llvm::IRMover& mover, std::span<const ArchiveEntry* const> wanted) {
  llvm::Module& module = mover.getModule();
  const llvm::MemoryBufferRef bitcode(bytes_of(wanted.front()->bitcode), "built-ins");
  std::unique_ptr<llvm::Module> piece = llvm::cantFail(llvm::getLazyBitcodeModule(bitcode, module.getContext()));
  piece->setDataLayout(module.getDataLayout());
  piece->setTargetTriple(module.getTargetTriple());

  std::vector<llvm::GlobalValue*> values;
  for (const ArchiveEntry* entry : wanted) values.push_back(piece->getNamedValue(bytes_of(entry->name)));
  const auto take_too = [](llvm::GlobalValue& used, const llvm::IRMover::ValueAdder& add) { add(used); };
  llvm::cantFail(mover.move(std::move(piece), values, take_too, /*IsPerformingImport=*/false));
}

}  // namespace

std::optional<BuiltinTraits> find_builtin(std::string_view mangled_name) {
  const ArchiveEntry* entry = find_entry(mangled_name);
  return entry != nullptr ? std::optional(entry->traits) : std::nullopt;
}

void link_builtins(llvm::Module& module) {
  rename_namesakes(module);
  if (module.getModuleFlag("weft.relaxed-math") != nullptr) choose_relaxed_twins(module);

  llvm::IRMover mover(module);
  for (auto wanted = wanted_by(module); !wanted.empty(); wanted = wanted_by(module)) {
    for (const auto& [offset, of_piece] : wanted) link_piece(mover, of_piece);
  }
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (find_entry(object.getName()) != nullptr) object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace weft::compiler

// Links objects with JITLink, the only part of LLVM that a run from the cache needs.
#include "lib/loader/loader.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ExecutionEngine/JITLink/ELF_aarch64.h>
#include <llvm/ExecutionEngine/JITLink/ELF_x86_64.h>
#include <llvm/Support/ErrorHandling.h>
#include <unistd.h>

#include <new>
#include <optional>
#include <string>
#include <utility>

#include "lib/loader/code_helpers.h"
#include "lib/loader/debugger.h"
#include "lib/support/error.h"
#include "lib/support/settings.h"
#include "weft/opencl.h"

namespace weft::loader {

namespace jitlink = llvm::jitlink;

struct Object::Image {
  ~Image() {
    if (!pages) return;
    // Without memory for the request, the pages stay mapped.
    try {
      llvm::consumeError(memory.deallocate(std::move(pages)));
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  jitlink::InProcessMemoryManager memory{static_cast<std::uint64_t>(getpagesize())};
  jitlink::JITLinkMemoryManager::FinalizedAlloc pages;
  llvm::StringMap<void*> exports;
  SectionAddresses sections;
  std::uint64_t code_bytes = 0;
  std::optional<DebuggerEntry> debugger_entry;
};

namespace {

// Naming one architecture keeps the others' linkers out of the library.
#ifdef __x86_64__
constexpr auto kRead = jitlink::createLinkGraphFromELFObject_x86_64;
constexpr auto kLink = jitlink::link_ELF_x86_64;
#else
constexpr auto kRead = jitlink::createLinkGraphFromELFObject_aarch64;
constexpr auto kLink = jitlink::link_ELF_aarch64;
#endif

/// This library's copy of LLVM is its own, so the host's handler is not disturbed.
[[gnu::constructor]] void throw_when_out_of_memory() {
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); });
}

constexpr const char* kCodeSection = ".text";

/// Every step answers at once, so the link is over when `kLink` returns.
class Link final : public jitlink::JITLinkContext {
 public:
  Link(Object::Image& image, const Resolver& resolve, std::string& failure)
      : JITLinkContext(nullptr), image_(image), resolve_(resolve), failure_(failure) {}

  jitlink::JITLinkMemoryManager& getMemoryManager() override { return image_.memory; }

  void lookup(const LookupMap& symbols, std::unique_ptr<jitlink::JITLinkAsyncLookupContinuation> next) override {
    jitlink::AsyncLookupResult found;
    for (const auto& symbol : symbols) {
      const llvm::StringRef name = *symbol.first;
      const void* address = resolve_(name);
      if (!address) address = code_helper(name);
      if (!address) {
        next->run(llvm::createStringError("it needs the undefined symbol '" + name + "'"));
        return;
      }
      found[symbol.first] = {llvm::orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
    }
    next->run(std::move(found));
  }

  llvm::Error notifyResolved(jitlink::LinkGraph& graph) override {
    for (const jitlink::Symbol* symbol : graph.defined_symbols()) {
      if (symbol->hasName() && symbol->getScope() != jitlink::Scope::Local) {
        image_.exports[*symbol->getName()] = symbol->getAddress().toPtr<void*>();
      }
    }
    for (const jitlink::Section& section : graph.sections()) {
      const jitlink::SectionRange range(section);
      image_.sections.emplace(section.getName(), range.getStart().getValue());
      if (section.getName() == kCodeSection) image_.code_bytes = range.getSize();
    }
    return llvm::Error::success();
  }

  void notifyFinalized(jitlink::JITLinkMemoryManager::FinalizedAlloc pages) override {
    image_.pages = std::move(pages);
  }

  void notifyFailed(llvm::Error error) override { failure_ = llvm::toString(std::move(error)); }

 private:
  Object::Image& image_;
  const Resolver& resolve_;
  std::string& failure_;
};

}  // namespace

Object::Object(std::string_view file, const Resolver& resolve, std::string_view label)
    : image_(std::make_unique<Image>()) {
  std::string failure;
  // The graph goes at the end of the link, but JITLink's callers up the stack then still hold names from the pool.
  const auto names = std::make_shared<llvm::orc::SymbolStringPool>();
  if (auto graph = kRead(llvm::MemoryBufferRef(file, "kernel"), names)) {
    kLink(std::move(*graph), std::make_unique<Link>(*image_, resolve, failure));
  } else {
    failure = llvm::toString(graph.takeError());
  }
  require(image_->pages, CL_OUT_OF_RESOURCES, "the compiled code cannot be loaded: {}", failure);
  if (image_->sections.contains(".debug_info")) image_->debugger_entry.emplace(file, image_->sections);
  if (settings().perf_map && !label.empty()) add_to_perf_map(image_->sections[kCodeSection], image_->code_bytes, label);
}

Object::~Object() = default;

void* Object::find(std::string_view name) const { return image_->exports.lookup(name); }

}  // namespace weft::loader

// Asks LLVM's tables of processors.
#include "lib/loader/host_cpu.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/Host.h>
#ifdef __x86_64__
#include <llvm/TargetParser/X86TargetParser.h>
#else
#include <llvm/TargetParser/AArch64TargetParser.h>
#endif

#include <algorithm>
#include <string>
#include <vector>

namespace weft::loader {
namespace {

using Features = llvm::StringMap<bool>;

Cpu describe(llvm::StringRef name, const Features& features) {
  std::vector<std::string> flags;
  for (const auto& feature : features) flags.push_back((feature.second ? "+" : "-") + feature.first().str());
  std::ranges::sort(flags);  // They are part of cache keys.
  const std::uint32_t vector_bytes = features.lookup("avx512f") ? 64 : features.lookup("avx") ? 32 : 16;
  return {{llvm::sys::getProcessTriple(), name.str(), llvm::join(flags, ",")}, vector_bytes};
}

std::optional<Features> features_of(llvm::StringRef name) {
  Features features;
#ifdef __x86_64__
  if (llvm::X86::parseArchX86(name, /*Only64Bit=*/true) == llvm::X86::CK_None) return std::nullopt;
  llvm::SmallVector<llvm::StringRef> listed = {"64bit", "sse2"};  // LLVM's lists take these for granted.
  llvm::X86::getFeaturesForCPU(name, listed);
  for (const llvm::StringRef feature : listed) {
    features[feature] = true;
    llvm::X86::updateImpliedFeatures(feature, /*Enabled=*/true, features);
  }
#else
  const auto cpu = llvm::AArch64::parseCpu(name);
  if (!cpu) return std::nullopt;
  std::vector<llvm::StringRef> listed;
  llvm::AArch64::getExtensionFeatures(cpu->getImpliedExtensions(), listed);
  for (const llvm::StringRef feature : listed) features[feature.drop_front()] = true;
#endif
  return features;
}

}  // namespace

Cpu host_cpu() {
  llvm::StringRef name = llvm::sys::getHostCPUName();
#ifdef __x86_64__
  if (!features_of(name)) name = "x86-64";  // An unknown model, or one that a virtual machine disguises as 32-bit.
#endif
  return describe(name, llvm::sys::getHostCPUFeatures());
}

std::optional<Cpu> named_cpu(std::string_view name) {
  const auto wanted = features_of(name);
  if (!wanted) return std::nullopt;
  Features features = llvm::sys::getHostCPUFeatures();
  for (auto& feature : features) feature.second = feature.second && wanted->lookup(feature.first());
  return describe(name, features);
}

}  // namespace weft::loader

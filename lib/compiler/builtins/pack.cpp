// The build's tool that packs the bitcode of kernel-lib/ into the archive of archive.h: `pack ARCHIVE BITCODE...`.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "lib/compiler/analysis/waiting.h"
#include "lib/compiler/builtins/archive.h"
#include "lib/compiler/builtins/split.h"
#include "lib/compiler/frontend/opaque_types.h"

namespace weft::compiler {
namespace {

constexpr const char* kGroupedLaunch = "__weft_grouped_launch";

/// The prefixes of the primitives that give a trait to whatever reaches them.
constexpr const char* kGroupPrimitives[] = {"__weft_local_", "__weft_group_", "__weft_barrier", kGroupedLaunch};
constexpr const char* kSubGroupPrimitives[] = {"__weft_sub_group_size", "__weft_ballot", "__weft_shuffle_",
                                               "__weft_combine_"};

/// Stands for a primitive that each function with an atomic access calls.
constexpr const char* kPolling[] = {"polling"};

/// Pieces refer to each other's functions by name, so each needs one that no other file and no program uses.
void export_locals(llvm::Module& module, llvm::StringRef file) {
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (!object.hasLocalLinkage()) continue;
    object.setName("weft." + file + "." + object.getName());
    object.setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
}

/// A cast of an out-of-range float is poison in LLVM, but a conversion gives some value, and OpenCL C cannot say that.
void freeze_casts(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& cast : llvm::instructions(function)) {
      if (!llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(cast)) continue;
      auto* frozen = new llvm::FreezeInst(&cast, "", std::next(cast.getIterator()));
      cast.replaceAllUsesWith(frozen);
      frozen->setOperand(0, &cast);
    }
  }
}

void ungroup_launch(llvm::Module& module) {
  llvm::Function* grouped = module.getFunction(kGroupedLaunch);
  if (grouped == nullptr) return;
  if (llvm::Function* plain = module.getFunction("__weft_launch")) {
    grouped->replaceAllUsesWith(plain);
  } else {
    grouped->setName("__weft_launch");
  }
}

class Packer {
 public:
  void add_file(const char* path) {
    llvm::LLVMContext context;
    llvm::SMDiagnostic problem;
    const auto module = llvm::parseIRFile(path, problem, context);
    if (!module) llvm::reportFatalUsageError(llvm::Twine(path) + ": " + problem.getMessage());
    lower_opaque_types(*module);
    export_locals(*module, llvm::sys::path::stem(path));
    freeze_casts(*module);
    note_callers(*module);
    ungroup_launch(*module);
    for (const Piece& piece : split_module(*module)) add_piece(piece);
  }

  void check_closed() const {
    for (const auto& [callee, callers] : callers_) {
      if (callee.starts_with("_Z") && !entries_.contains(callee)) {
        llvm::reportFatalUsageError(llvm::Twine(callers.front()) + " calls " + callee + ", which no file defines");
      }
    }
  }

  void derive_traits() {
    spread(kGroupPrimitives, &BuiltinTraits::observes_groups);
    spread(kSubGroupPrimitives, &BuiltinTraits::observes_groups);
    spread(kSubGroupPrimitives, &BuiltinTraits::uses_sub_groups);
    spread(kPolling, &BuiltinTraits::polls);
  }

  void write(llvm::raw_ostream& out) const {
    const auto put = [&](const auto& value) { out.write(reinterpret_cast<const char*>(&value), sizeof value); };
    put(static_cast<ArchiveCount>(entries_.size()));
    std::string names;
    for (auto [name, entry] : entries_) {
      entry.name = {static_cast<std::uint32_t>(modules_.size() + names.size()),
                    static_cast<std::uint32_t>(name.size())};
      names += name;
      put(entry);
    }
    out << modules_ << names;
  }

 private:
  void note_callers(const llvm::Module& module) {
    for (const llvm::Function& callee : module) {
      if (llvm::any_of(llvm::instructions(callee), polls)) callers_[*kPolling].push_back(callee.getName().str());
      for (const llvm::User* user : callee.users()) {
        if (const auto* call = llvm::dyn_cast<llvm::CallInst>(user)) {
          callers_[callee.getName().str()].push_back(call->getFunction()->getName().str());
        }
      }
    }
  }

  void add_piece(const Piece& piece) {
    const ArchiveEntry entry{
        .bitcode = {static_cast<std::uint32_t>(modules_.size()), static_cast<std::uint32_t>(piece.bitcode.size())}};
    modules_ += piece.bitcode;
    for (const llvm::GlobalObject* definition : piece.definitions) {
      if (!entries_.emplace(definition->getName(), entry).second) {
        llvm::reportFatalUsageError("two files define " + definition->getName());
      }
    }
  }

  void spread(std::span<const char* const> prefixes, bool BuiltinTraits::* trait) {
    std::vector<std::string> reached;
    for (const char* prefix : prefixes) {
      for (auto at = callers_.lower_bound(prefix); at != callers_.end() && at->first.starts_with(prefix); ++at) {
        reached.push_back(at->first);
      }
    }
    while (!reached.empty()) {
      const std::string callee = std::move(reached.back());
      reached.pop_back();
      for (const std::string& caller : callers_[callee]) {
        if (!std::exchange(entries_.at(caller).traits.*trait, true)) reached.push_back(caller);
      }
    }
  }

  std::map<std::string, ArchiveEntry> entries_;
  std::map<std::string, std::vector<std::string>> callers_;
  std::string modules_;
};

}  // namespace
}  // namespace weft::compiler

int main(int argc, char** argv) {
  if (argc < 3) llvm::reportFatalUsageError("usage: weft_pack_builtins ARCHIVE BITCODE...");
  weft::compiler::Packer packer;
  for (const char* path : std::span(argv + 2, argv + argc)) packer.add_file(path);
  packer.check_closed();
  packer.derive_traits();
  llvm::ExitOnError()(llvm::writeToOutput(argv[1], [&](llvm::raw_ostream& out) {
    packer.write(out);
    return llvm::Error::success();
  }));
}

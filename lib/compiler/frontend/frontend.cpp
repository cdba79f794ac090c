// The front end's entry points. Each is one guarded job with an LLVM context of its own.
#include "lib/compiler/frontend/frontend.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>

#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/limits.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/frontend/apply_options.h"
#include "lib/compiler/frontend/clang_job.h"
#include "lib/compiler/frontend/describe.h"
#include "lib/compiler/frontend/executable.h"
#include "lib/compiler/spirv/reader.h"

namespace weft::compiler {
namespace {

/// Without a handler, LLVM prints its diagnostics and exits on an error.
class LoggingContext : public llvm::LLVMContext {
 public:
  explicit LoggingContext(std::string& log) {
    setDiscardValueNames(true);
    setDiagnosticHandlerCallBack(write, &log);
  }

 private:
  static void write(const llvm::DiagnosticInfo* diagnostic, void* log) {
    llvm::raw_string_ostream stream(*static_cast<std::string*>(log));
    llvm::DiagnosticPrinterRawOStream printer(stream);
    stream << getDiagnosticMessagePrefix(diagnostic->getSeverity()) << ": ";
    diagnostic->print(printer);
    stream << '\n';
  }
};

Fragile<llvm::Module> read_bitcode(llvm::LLVMContext& context, std::string_view bitcode) {
  auto module = llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, ""), context);
  if (!module) throw Refusal("the binary is damaged: " + llvm::toString(module.takeError()), Status::kInvalidInput);
  return Fragile<llvm::Module>(module->release());
}

void verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream))
    throw Refusal("the program is malformed: " + problems, Status::kInvalidInput);
}

Module finish(llvm::Module& module, ModuleKind kind) {
  Module result{.kind = kind};
  if (kind == ModuleKind::kExecutable) {
    make_executable(module);
    describe(module, result);
  }
  // Without the symbol table that a linker would want.
  llvm::SmallVector<char, 0> bytes;
  llvm::BitcodeWriter writer(bytes);
  writer.writeModule(module);
  writer.writeStrtab();
  result.bitcode.assign(bytes.begin(), bytes.end());
  return result;
}

/// Returns whether the module had the flag.
bool remove_flag(llvm::Module& module, llvm::StringRef name) {
  if (module.getModuleFlag(name) == nullptr) return false;
  llvm::SmallVector<llvm::Module::ModuleFlagEntry> flags;
  module.getModuleFlagsMetadata(flags);
  module.getModuleFlagsMetadata()->clearOperands();
  for (const llvm::Module::ModuleFlagEntry& flag : flags) {
    if (flag.Key->getString() != name) module.addModuleFlag(flag.Behavior, flag.Key->getString(), flag.Val);
  }
  return true;
}

}  // namespace

Result<Compiled> compile(const Source& source) {
  return guarded([&](std::string& log) {
    const Options options = parse_options(source.options, Stage::kCompile);
    if (source.text.size() > kMaxInputBytes) {
      throw Refusal("the program is larger than " + std::to_string(kMaxInputBytes) + " bytes");
    }
    const Fragile<LoggingContext> context(new LoggingContext(log));
    Compiled compiled;
    const Fragile<llvm::Module> module = source.is_spirv
                                             ? spirv::read(*context, source.text, source.constants)
                                             : compile_source(*context, source, options, log, compiled.dependencies);
    if (!module) throw Refusal("");
    if (source.is_spirv) verify(*module);
    apply_options(*module, options);
    compiled.module = finish(*module, source.output);
    return compiled;
  });
}

Result<Module> link(std::span<const Module* const> inputs, std::string_view options_text) {
  return guarded([&](std::string& log) {
    const Options options = parse_options(options_text, Stage::kLink);
    const Fragile<LoggingContext> context(new LoggingContext(log));
    const Fragile<llvm::Module> linked(new llvm::Module("", *context));
    set_portable_target(*linked);
    llvm::Linker linker(*linked);
    bool all_relaxed = true;
    for (const Module* input : inputs) {
      Fragile<llvm::Module> module = read_bitcode(*context, input->bitcode);
      if (input->kind == ModuleKind::kObject) apply_options(*module, options);
      all_relaxed &= remove_flag(*module, kRelaxedMathFlag);
      if (linker.linkInModule(std::unique_ptr<llvm::Module>(module.release()))) throw Refusal("");
    }
    if (all_relaxed) linked->addModuleFlag(llvm::Module::Min, kRelaxedMathFlag, 1);
    return finish(*linked, options.create_library ? ModuleKind::kLibrary : ModuleKind::kExecutable);
  });
}

Result<Module> load(ModuleKind kind, std::string_view bitcode) {
  return guarded([&](std::string& log) {
    const Fragile<LoggingContext> context(new LoggingContext(log));
    const Fragile<llvm::Module> module = read_bitcode(*context, bitcode);
    verify(*module);
    Module result{.kind = kind, .bitcode = std::string(bitcode)};
    if (kind == ModuleKind::kExecutable) describe(*module, result);
    return result;
  });
}

Result<std::vector<SpecializationConstant>> inspect_spirv(std::string_view spirv) {
  return guarded([&](std::string& /*log*/) { return spirv::specialization_constants(spirv); });
}

}  // namespace weft::compiler

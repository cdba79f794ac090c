// The one file that includes Clang's large headers: the target that Clang compiles for, and the action that it runs.
#include "lib/compiler/frontend/clang_job.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/frontend/clang_arguments.h"
#include "lib/compiler/frontend/opaque_types.h"
#include "lib/compiler/frontend/source_files.h"
#include "lib/compiler/frontend/token_guard.h"

namespace weft::compiler {
namespace {

/// spir64 with opaque types that are global pointers.
///
/// For spir64 by name, Clang makes them target extension types, which would have to be mapped away, and it crashes
/// where a program casts to one, as `CLK_NULL_EVENT` does.
class PortableTarget final : public clang::TargetInfo {
 public:
  explicit PortableTarget(const clang::TargetInfo& spir) : TargetInfo(spir) {
    const_cast<llvm::Triple&>(getTriple()) = llvm::Triple("unknown-unknown-unknown");
  }

  clang::LangAS getOpenCLTypeAddrSpace(clang::OpenCLTypeKind /*kind*/) const override {
    return clang::LangAS::opencl_global;
  }
  clang::CallingConv getDefaultCallingConv() const override { return clang::CC_SpirFunction; }
  CallingConvCheckResult checkCallingConvention(clang::CallingConv convention) const override {
    return convention == clang::CC_SpirFunction || convention == clang::CC_DeviceKernel ? CCCR_OK : CCCR_Warning;
  }
  bool useFP16ConversionIntrinsics() const override { return false; }
  bool hasInt128Type() const override { return false; }

  void getTargetDefines(const clang::LangOptions& /*options*/, clang::MacroBuilder& /*macros*/) const override {}
  llvm::SmallVector<clang::Builtin::InfosShard> getTargetBuiltins() const override { return {}; }
  BuiltinVaListKind getBuiltinVaListKind() const override { return VoidPtrBuiltinVaList; }
  bool validateAsmConstraint(const char*& /*name*/, ConstraintInfo& /*info*/) const override { return false; }
  std::string_view getClobbers() const override { return ""; }
  llvm::ArrayRef<const char*> getGCCRegNames() const override { return {}; }
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }
};

/// Keeps from the code generator the functions that no kernel reaches. Some applications include a whole library of
/// external functions in each program.
class ReachedOnly final : public clang::MultiplexConsumer {
 public:
  using MultiplexConsumer::MultiplexConsumer;

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    auto* function = group.isSingleDecl() ? llvm::dyn_cast<clang::FunctionDecl>(group.getSingleDecl()) : nullptr;
    if (function != nullptr && function->doesThisDeclarationHaveABody()) {
      if (!function->hasAttr<clang::DeviceKernelAttr>()) {
        held_.push_back(function);
        return true;
      }
      reach(function);
    }
    return MultiplexConsumer::HandleTopLevelDecl(group);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    while (!pending_.empty()) visit(pending_.pop_back_val());
    for (clang::FunctionDecl* function : held_) {
      if (reached_.contains(function)) MultiplexConsumer::HandleTopLevelDecl(clang::DeclGroupRef(function));
    }
    MultiplexConsumer::HandleTranslationUnit(context);
  }

 private:
  void reach(const clang::Decl* declaration) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
      if (variable->hasGlobalStorage() && reached_.insert(variable).second)
        pending_.push_back(variable->getAnyInitializer());
    } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      const clang::FunctionDecl* definition = function->getDefinition();
      if (definition != nullptr && reached_.insert(definition).second) pending_.push_back(definition->getBody());
    }
  }

  void visit(const clang::Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(statement)) reach(use->getDecl());
    if (const auto* block = llvm::dyn_cast<clang::BlockExpr>(statement)) pending_.push_back(block->getBody());
    llvm::append_range(pending_, statement->children());
  }

  std::vector<clang::FunctionDecl*> held_;
  llvm::DenseSet<const clang::Decl*> reached_;
  llvm::SmallVector<const clang::Stmt*> pending_;
};

std::string without_program_folder(llvm::StringRef text) {
  std::string result;
  for (const llvm::StringRef part : llvm::split(text, kProgramFolder)) result += part;
  return result;
}

/// Generates IR and nothing more: Clang's own action would link in its back end and set up a pass pipeline.
class GenerateIr final : public clang::ASTFrontendAction {
 public:
  GenerateIr(llvm::LLVMContext& context, ModuleKind output) : context_(context), output_(output) {}

  std::unique_ptr<llvm::Module> release_module() { return generator_->ReleaseModule(); }

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& clang,
                                                        llvm::StringRef /*file*/) override {
    clang::Preprocessor& preprocessor = clang.getPreprocessor();
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher([this, &preprocessor](const clang::Token& token) { watch(preprocessor, token); });

    std::unique_ptr<clang::CodeGenerator> generator = clang::CreateLLVMCodeGen(clang, "", context_);
    generator_ = generator.get();
    // C++ also calls functions that no expression names.
    if (output_ != ModuleKind::kExecutable || clang.getLangOpts().CPlusPlus) return generator;
    return std::make_unique<ReachedOnly>(std::move(generator));
  }

 private:
  void watch(const clang::Preprocessor& preprocessor, const clang::Token& token) {
    const bool parsed = std::exchange(parsed_tokens_, preprocessor.getTokenCount()) != preprocessor.getTokenCount();
    const std::string reason = guard_.check(token.getKind(), parsed);
    if (reason.empty()) return;
    const clang::SourceManager& sources = preprocessor.getSourceManager();
    throw Interruption(reason + ", at " +
                       without_program_folder(sources.getExpansionLoc(token.getLocation()).printToString(sources)));
  }

  llvm::LLVMContext& context_;
  ModuleKind output_;
  clang::CodeGenerator* generator_ = nullptr;
  TokenGuard guard_;
  unsigned parsed_tokens_ = 0;
};

void create_target(clang::CompilerInstance& clang) {
  const llvm::IntrusiveRefCntPtr<clang::TargetInfo> spir =
      clang::TargetInfo::CreateTargetInfo(clang.getDiagnostics(), clang.getTargetOpts());
  clang.setTarget(new PortableTarget(*spir));
  clang.getTarget().adjust(clang.getDiagnostics(), clang.getLangOpts(), nullptr);
}

Fragile<llvm::Module> run_clang(llvm::LLVMContext& context, const std::vector<std::string>& arguments,
                                const llvm::IntrusiveRefCntPtr<SourceFiles>& files, ModuleKind output,
                                std::string& log) {
  llvm::raw_string_ostream stream(log);
  const Fragile<clang::CompilerInstance> instance(new clang::CompilerInstance);
  clang::CompilerInstance& clang = *instance;
  clang.setVirtualFileSystem(files);
  {
    clang::DiagnosticOptions options;
    clang::TextDiagnosticPrinter printer(stream, options);
    clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), options, &printer, /*ShouldOwnClient=*/false);
    std::vector<const char*> words;
    for (const std::string& argument : arguments) words.push_back(argument.c_str());
    if (!clang::CompilerInvocation::CreateFromArgs(clang.getInvocation(), words, diagnostics)) {
      throw Refusal("the options are not valid", Status::kInvalidOptions);
    }
  }
  clang.createDiagnostics(new clang::TextDiagnosticPrinter(stream, clang.getDiagnosticOpts()));
  create_target(clang);

  const Fragile<GenerateIr> action(new GenerateIr(context, output));
  if (!action->BeginSourceFile(clang, clang.getFrontendOpts().Inputs.front())) return nullptr;
  llvm::consumeError(action->Execute());
  Fragile<llvm::Module> module(action->release_module().release());
  action->EndSourceFile();
  return clang.getDiagnostics().hasErrorOccurred() ? nullptr : std::move(module);
}

void tidy(llvm::Function& function) {
  // C99 leaves an inline function to be defined in some other file, which kernels never do.
  const bool is_inline = function.hasAvailableExternallyLinkage();
  const bool is_block = is_kernel(function) && !function.hasMetadata("kernel_arg_type");
  if (is_inline || is_block) function.setLinkage(llvm::GlobalValue::InternalLinkage);

  // Clang gives the functions that it invents the C convention, unless the target is spir64 by name.
  if (function.getCallingConv() != llvm::CallingConv::C || function.isIntrinsic()) return;
  function.setCallingConv(llvm::CallingConv::SPIR_FUNC);
  for (llvm::User* user : function.users()) {
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(user)) call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
}

}  // namespace

Fragile<llvm::Module> compile_source(llvm::LLVMContext& context, const Source& source, const Options& options,
                                     std::string& log, std::vector<Dependency>& dependencies) {
  const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>(source);
  std::vector<std::string> arguments = clang_arguments(options, source.capabilities);
  Fragile<llvm::Module> module = run_clang(context, arguments, files, source.output, log);
  if (!module && wants_extension_header(log)) {
    log.clear();
    arguments.insert(arguments.end(), {"-include", kExtensionHeaderPath});
    module = run_clang(context, arguments, files, source.output, log);
  }
  log = without_program_folder(log);
  dependencies = files->dependencies();
  if (!module) return nullptr;

  set_portable_target(*module);
  lower_sampler_initializers(*module);
  for (llvm::Function& function : *module) tidy(function);
  return module;
}

}  // namespace weft::compiler

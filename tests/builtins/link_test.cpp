// Linking built-ins into a module, and what the index tells of them.
#include <gtest/gtest.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>
#include <string>

#include "lib/compiler/builtins/library.h"

namespace weft::compiler {
namespace {

using Names = std::set<std::string>;

class Link : public testing::Test {
 protected:
  void link(const std::string& text) {
    llvm::SMDiagnostic problem;
    module_ = llvm::parseIR(llvm::MemoryBufferRef(text, "test"), problem, context_);
    ASSERT_NE(module_, nullptr) << problem.getMessage().str();
    link_builtins(*module_);
    EXPECT_FALSE(llvm::verifyModule(*module_, &llvm::errs()));
  }

  Names undefined() const {
    Names names;
    for (const llvm::Function& function : *module_) {
      if (function.isDeclaration() && !function.isIntrinsic()) names.insert(function.getName().str());
    }
    return names;
  }

  bool defines(const char* name) const {
    const llvm::Function* function = module_->getFunction(name);
    return function != nullptr && !function->isDeclaration() && function->hasInternalLinkage();
  }

  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
};

TEST_F(Link, LeavesOnlyPrimitivesAndUnknownNames) {
  link("declare i64 @_Z13get_global_idj(i32)\n declare i64 @_Z14get_num_groupsj(i32)\n declare void @unknown()");
  EXPECT_TRUE(defines("_Z13get_global_idj"));
  EXPECT_EQ(undefined(), (Names{"__weft_global_id", "__weft_launch", "unknown"}));
}

TEST_F(Link, LoadsNothingElse) {
  link("declare i32 @_Z3absi(i32)");
  EXPECT_TRUE(defines("_Z3absi"));
  EXPECT_EQ(std::ranges::count_if(*module_, [](const auto& function) { return !function.isDeclaration(); }), 1);
}

TEST_F(Link, FollowsCallsIntoOtherFiles) {
  link("declare float @_Z17convert_float_rtzi(i32)");
  EXPECT_TRUE(defines("_Z15convert_int_satf"));
  EXPECT_EQ(undefined(), Names{});
}

TEST_F(Link, KeepsAProgramsNamesakeFromTheLibrary) {
  link("declare float @_Z17convert_float_rtzi(i32)\n define i32 @_Z15convert_int_satf(float %x) { ret i32 7 }");
  EXPECT_TRUE(defines("_Z15convert_int_satf"));
  EXPECT_EQ(module_->getFunction("_Z15convert_int_satf.own")->getNumUses(), 0);
}

TEST_F(Link, ChoosesRelaxedTwinsOnlyIfAsked) {
  const std::string declarations = "declare float @_Z3expf(float)\n declare i32 @_Z3absi(i32)\n";
  link(declarations);
  EXPECT_TRUE(defines("_Z3expf"));
  link(declarations + "!llvm.module.flags = !{!0}\n !0 = !{i32 1, !\"weft.relaxed-math\", i32 1}");
  EXPECT_TRUE(defines("_Z18__weft_relaxed_expf"));
  EXPECT_TRUE(defines("_Z3absi"));
}

/// The mangled names of what Clang's `opencl-c.h` declares for a version of the language.
Names declared_by_clang(const std::string& version) {
  const std::string command =
      WEFT_CLANG " --target=spir64 -cl-no-stdinc -include opencl-c.h -cl-std=" + version +
      " -Xclang -cl-ext=-cl_khr_gl_msaa_sharing,-cl_khr_mipmap_image,-cl_khr_mipmap_image_writes"
      " -fsyntax-only -Xclang -ast-dump=json -x cl /dev/null | grep -o '\"_Z[0-9][^\"]*'";
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  Names names;
  for (std::array<char, 256> name{}; std::fscanf(pipe.get(), " \"%255s", name.data()) == 1;) names.insert(name.data());
  return names;
}

TEST(FindBuiltin, KnowsAllThatClangDeclares) {
  // The header has more vendors' extensions than the front end offers.
  constexpr std::array kOthers = {"amd_", "intel_"};
  for (const char* version : {"CL1.2", "CL2.0"}) {
    const Names declared = declared_by_clang(version);
    EXPECT_GT(declared.size(), 10000);
    Names missing;
    for (const std::string& name : declared) {
      const auto is_in_name = [&](const char* part) { return name.find(part) != std::string::npos; };
      if (!find_builtin(name) && std::ranges::none_of(kOthers, is_in_name)) missing.insert(name);
    }
    EXPECT_EQ(missing, Names{}) << version;
  }
}

TEST(FindBuiltin, KnowsWhatObservesGroups) {
  for (const char* name : {"_Z12get_local_idj", "_Z12get_group_idj", "_Z14get_local_sizej", "_Z14get_num_groupsj",
                           "_Z23get_enqueued_local_sizej", "_Z7barrierj", "_Z14work_group_anyi"}) {
    EXPECT_TRUE(find_builtin(name).value().observes_groups) << name;
    EXPECT_FALSE(find_builtin(name).value().uses_sub_groups) << name;
  }
  for (const char* name :
       {"_Z13get_global_idj", "_Z15get_global_sizej", "_Z20get_global_linear_idv", "_Z9mem_fencej"}) {
    EXPECT_FALSE(find_builtin(name).value().observes_groups) << name;
  }
}

TEST(FindBuiltin, KnowsWhatUsesSubGroups) {
  for (const char* name : {"_Z22get_max_sub_group_sizev", "_Z17sub_group_barrierj", "_Z20sub_group_reduce_addf"}) {
    EXPECT_TRUE(find_builtin(name).value().observes_groups) << name;
    EXPECT_TRUE(find_builtin(name).value().uses_sub_groups) << name;
  }
}

TEST(FindBuiltin, KnowsWhatPolls) {
  for (const char* name : {"_Z14atomic_cmpxchgPU3AS1Viii", "_Z11atomic_loadPU3AS4VU7_Atomici"}) {
    EXPECT_TRUE(find_builtin(name).value().polls) << name;
  }
  for (const char* name : {"_Z3sinf", "_Z12atomic_storePU3AS4VU7_Atomicii"})
    EXPECT_FALSE(find_builtin(name).value().polls) << name;
}

TEST(FindBuiltin, KnowsNoOtherNames) {
  for (const char* name : {"", "_Z3abs", "_Z3absf", "__weft_barrier", "~"}) EXPECT_FALSE(find_builtin(name)) << name;
}

}  // namespace
}  // namespace weft::compiler

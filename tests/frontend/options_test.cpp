// How an option string is split and read.
#include "lib/compiler/frontend/options.h"

#include <gtest/gtest.h>

#include "lib/compiler/common/guard.h"

namespace weft::compiler {
namespace {

using Words = std::vector<std::string>;

Options parse(std::string_view text) { return parse_options(text, Stage::kCompile); }

std::string refusal_of(std::string_view text, Stage stage = Stage::kCompile) {
  try {
    parse_options(text, stage);
  } catch (const Refusal& refusal) {
    EXPECT_EQ(refusal.status(), Status::kInvalidOptions);
    return refusal.what();
  }
  return "accepted";
}

TEST(OptionsTest, MacrosKeepTheirOrderAndLoseTheirQuotes) {
  EXPECT_EQ(parse("-DA -D B=1\t-U A\n-D C=\"(1 + 2)\" -D 'D=x y' -DE='1 + 2' -D S(x)=#x").macros,
            (Words{"-DA", "-DB=1", "-UA", "-DC=(1 + 2)", "-DD=x y", "-DE=1 + 2", "-DS(x)=#x"}));
}

TEST(OptionsTest, StringsAndCharactersCanBePassed) {
  EXPECT_EQ(parse(R"(-DS=\"text\" -DC='c' -DN='\n' -DSPACE=' ')").macros,
            (Words{"-DS=\"text\"", "-DC='c'", "-DN='\\n'", "-DSPACE=' '"}));
}

TEST(OptionsTest, FoldersMayHoldSpacesAccentsAndApostrophes) {
  EXPECT_EQ(parse(R"(-I "a -g b" -I"é" -I 'c d' -I e\ f -I /bob's -I /ann's)").include_folders,
            (Words{"a -g b", "é", "c d", "e f", "/bob's", "/ann's"}));
}

TEST(OptionsTest, RelaxedMathImpliesItsParts) {
  const Options options = parse("-cl-fast-relaxed-math");
  EXPECT_TRUE(options.unsafe_math && options.contract && options.no_signed_zeros && options.flush_denormals);
  EXPECT_FALSE(parse("-cl-mad-enable").unsafe_math);
}

TEST(OptionsTest, TheLastStandardCounts) {
  EXPECT_EQ(parse("").language.version, 120U);
  EXPECT_EQ(parse("-cl-std=CL1.1 -cl-std=cl3.1").language.version, 310U);
  EXPECT_TRUE(parse("-cl-std=CLC++").language.is_cxx);
}

TEST(OptionsTest, OtherVendorsTuningIsIgnored) {
  EXPECT_EQ(refusal_of("-O3 -cl-nv-verbose -cl-nv-maxrregcount=32 -fno-bin-llvmir"), "accepted");
}

TEST(OptionsTest, ARefusalNamesTheOption) {
  EXPECT_EQ(refusal_of("-w -cl-fast"), "unknown option '-cl-fast'");
  EXPECT_EQ(refusal_of("-Xclang -load"), "unknown option '-Xclang'");
  EXPECT_EQ(refusal_of("-w -D"), "the option '-D' needs a value");
  EXPECT_EQ(refusal_of("-D -w"), "the option '-D' needs a macro's name");
  EXPECT_TRUE(refusal_of("-cl-std=CL2.2").starts_with("-cl-std does not know 'CL2.2'"));
  EXPECT_TRUE(refusal_of("-I \"open").starts_with("the options have a double quote"));
  EXPECT_EQ(refusal_of("-create-library"), "-create-library is an option of clLinkProgram");
  EXPECT_EQ(refusal_of("-enable-link-options", Stage::kLink), "-enable-link-options needs -create-library");
}

}  // namespace
}  // namespace weft::compiler

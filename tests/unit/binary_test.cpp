// The container of program binaries.
#include "devices/common/binary.h"

#include <gtest/gtest.h>

#include "lib/support/file.h"

namespace weft::cpu {
namespace {

using compiler::ModuleKind;
using compiler::Status;

TEST(Binary, KeepsKindAndBitcode) {
  for (const ModuleKind kind : {ModuleKind::kObject, ModuleKind::kLibrary, ModuleKind::kExecutable}) {
    const std::string binary = write_binary({kind, "bitcode"});
    const auto read = read_binary(binary);
    ASSERT_EQ(read.status, Status::kOk);
    EXPECT_EQ(read.value.kind, kind);
    EXPECT_EQ(read.value.bitcode, "bitcode");
  }
}

TEST(Binary, RefusesEveryTruncationAndEveryChangedByte) {
  const std::string good = write_binary({ModuleKind::kExecutable, "bitcode"});
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string changed = good;
    changed[i] ^= 1;
    EXPECT_EQ(read_binary(changed).status, Status::kInvalidInput) << i;
    EXPECT_EQ(read_binary(good.substr(0, i)).status, Status::kInvalidInput) << i;
  }
  EXPECT_EQ(read_binary(good + '\0').status, Status::kInvalidInput);
}

TEST(Binary, SaysThatAVersionIsTooNew) {
  std::string binary = write_binary({ModuleKind::kExecutable, "bitcode"});
  binary[8] = 2;
  EXPECT_EQ(read_binary(binary).log, "it has format version 2, and this release reads version 1");
}

TEST(Binary, VersionOneIsStillWrittenAsInItsSample) {
  const std::string sample = read_file("tests/samples/program-v1.bin").value();
  const auto read = read_binary(sample);
  ASSERT_EQ(read.status, Status::kOk);
  EXPECT_EQ(read.value.kind, ModuleKind::kExecutable);
  EXPECT_EQ(write_binary(read.value), sample);
}

}  // namespace
}  // namespace weft::cpu

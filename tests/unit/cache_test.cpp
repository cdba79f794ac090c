// The disk cache, and the encoding of what goes into it.
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <thread>

#include "devices/common/stored_types.h"
#include "lib/cache/store.h"
#include "lib/support/file.h"
#include "tests/unit/temporary_folder.h"

namespace weft::cache {
namespace {

namespace fs = std::filesystem;

class CacheTest : public testing::Test {
 protected:
  std::vector<fs::path> files() const {
    std::vector<fs::path> paths;
    for (const auto& item : fs::recursive_directory_iterator(folder.path())) {
      if (item.is_regular_file()) paths.push_back(item.path());
    }
    return paths;
  }

  test::TemporaryFolder folder;
  const Store store{folder.path() + "/new/folder"};
  const Digest key = digest_of("key");
};

TEST_F(CacheTest, KeepsTheLatestValueOfEachKey) {
  EXPECT_EQ(store.get(key), std::nullopt);
  store.put(key, "first");
  store.put(key, "second");
  store.put(digest_of("other"), "");
  EXPECT_EQ(store.get(key), "second");
  EXPECT_EQ(store.get(digest_of("other")), "");
  EXPECT_EQ(files().size(), 2U);
  EXPECT_EQ(fs::status(folder.path() + "/new").permissions(), fs::perms::owner_all);
}

TEST_F(CacheTest, EveryTruncationAndEveryChangedByteIsAMiss) {
  store.put(key, "value");
  const fs::path path = files().at(0);
  const std::string good = read_file(path).value();
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string changed = good;
    changed[i] ^= 1;
    for (const std::string& bad : {changed, good.substr(0, i)}) {
      std::ofstream(path) << bad;
      EXPECT_EQ(store.get(key), std::nullopt) << i;
    }
  }
  std::ofstream(path) << good;
  EXPECT_EQ(store.get(key), "value");
}

TEST_F(CacheTest, IgnoresAnEntryThatIsMisplacedOrNotPrivate) {
  store.put(key, "value");
  const fs::path path = files().at(0), moved = folder.path() + "/moved";
  chmod(path.c_str(), 0620);
  EXPECT_EQ(store.get(key), std::nullopt);
  chmod(path.c_str(), 0600);

  fs::rename(path, moved);
  fs::create_symlink(moved, path);
  EXPECT_EQ(store.get(key), std::nullopt);
  fs::remove(path);
  fs::remove(moved);

  mkfifo(path.c_str(), 0600);
  EXPECT_EQ(store.get(key), std::nullopt);

  store.put(digest_of("other"), "value");
  fs::rename(files().at(0), path);
  EXPECT_EQ(store.get(key), std::nullopt);
}

TEST_F(CacheTest, EvictsTheOldestEntriesAndNothingElse) {
  constexpr std::uint64_t kCapacity = 1 << 20;
  const Store small(folder.path(), kCapacity);
  folder.write("0/notes.txt", "not an entry");
  small.put(key, "oldest");
  for (const fs::path& path : files()) fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(48));
  for (int i = 0; i < 600; ++i) small.put(digest_of(std::to_string(i)), std::string(8000, 'x'));

  std::uint64_t total = 0;
  for (const fs::path& path : files()) total += fs::file_size(path);
  EXPECT_LE(total, kCapacity);
  EXPECT_GE(total, kCapacity / 2);
  EXPECT_EQ(small.get(key), std::nullopt);
  EXPECT_EQ(read_file(folder.path() + "/0/notes.txt"), "not an entry");
}

TEST_F(CacheTest, AReaderSeesOnlyWholeValuesOfConcurrentWriters) {
  const std::string values[] = {std::string(50000, 'a'), std::string(90000, 'b')};
  store.put(key, values[0]);
  std::vector<std::jthread> writers;
  for (const std::string& value : values) {
    writers.emplace_back([&] {
      for (int i = 0; i < 30; ++i) store.put(key, value);
    });
  }
  for (int i = 0; i < 200; ++i) {
    const auto value = store.get(key);
    ASSERT_TRUE(value == values[0] || value == values[1]);
  }
}

TEST(Archive, ReadsBackAModuleAndNoPartOfIt) {
  const KernelInfo kernel{.name = "k", .arguments = {{.offset = 8, .name = "x"}}, .required_group_size = {4, 2, 1}};
  const std::string bytes = encode(compiler::Module{.bitcode = "BC", .kernels = {kernel}, .variable_bytes = 12});
  const compiler::Module module = decode<compiler::Module>(bytes).value();
  EXPECT_EQ(module.kernels.at(0).arguments.at(0).name, "x");
  EXPECT_EQ(encode(module), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode<compiler::Module>(bytes.substr(0, size)));
  EXPECT_FALSE(decode<compiler::Module>(bytes + '\0'));
}

TEST(Archive, KeepsNeighbouringInputsApart) {
  EXPECT_NE(encode(std::string("ab"), std::string("c")), encode(std::string("a"), std::string("bc")));
  EXPECT_NE(encode(std::optional<std::string>()), encode(std::optional<std::string>("")));
}

}  // namespace
}  // namespace weft::cache

// Reading the WEFT_* settings.
#include "lib/support/settings.h"

#include <gtest/gtest.h>

#include <map>

#include "lib/support/file.h"

namespace weft {
namespace {

Settings settings_of(const std::map<std::string, const char*>& environment) {
  return read_settings([&](const char* name) { return environment.contains(name) ? environment.at(name) : nullptr; });
}

TEST(Settings, ReadsEachKindOfValue) {
  const Settings read = settings_of(
      {{"WEFT_DEVICES", "serial,pthread"}, {"WEFT_THREADS", "3"}, {"WEFT_CACHE", "off"}, {"WEFT_LOG", "info"}});
  EXPECT_EQ(read.devices, (std::vector<std::string>{"serial", "pthread"}));
  EXPECT_EQ(read.threads, 3U);
  EXPECT_FALSE(read.cache);
  EXPECT_EQ(read.log, LogLevel::kInfo);
  EXPECT_TRUE(read.problems.empty());
}

TEST(Settings, ABadValueKeepsTheDefaultAndIsReported) {
  for (const char* text : {"0", "-1", "4097", "2x", " 2", "99999999999999999999"}) {
    const Settings read = settings_of({{"WEFT_THREADS", text}});
    EXPECT_EQ(read.threads, 0U);
    EXPECT_EQ(read.problems, std::vector{"WEFT_THREADS=" + std::string(text) + " is ignored: it takes 1 to 4096"});
  }
  EXPECT_EQ(settings_of({{"WEFT_MEMORY", "127"}}).memory_mebibytes, 0U);
  EXPECT_EQ(settings_of({{"WEFT_WIDTH", "3"}}).width, 0U);
  EXPECT_EQ(settings_of({{"WEFT_DEVICES", "serial,"}}).devices, std::vector<std::string>{"pthread"});
}

TEST(Settings, TheCacheFollowsTheXdgRules) {
  EXPECT_EQ(settings_of({}).cache_dir, "");
  EXPECT_EQ(settings_of({{"HOME", "/h"}, {"XDG_CACHE_HOME", "relative"}}).cache_dir, "/h/.cache/weft");
  EXPECT_EQ(settings_of({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/x"}, {"WEFT_CACHE_DIR", ""}}).cache_dir, "/x/weft");
  EXPECT_EQ(settings_of({{"XDG_CACHE_HOME", "/x"}, {"WEFT_CACHE_DIR", "/w"}}).cache_dir, "/w");
}

TEST(Settings, EachIsDocumented) {
  const std::string page = read_file("docs/settings.md").value();
  for (const SettingDefinition& setting : setting_definitions()) {
    EXPECT_NE(page.find("| `" + std::string(setting.name) + "` |"), std::string::npos) << setting.name;
  }
}

}  // namespace
}  // namespace weft

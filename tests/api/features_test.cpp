// Holds docs/features.md against what the device reports.
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

/// A name that is listed twice counts as a difference.
using Names = std::multiset<std::string>;

class FeaturesTest : public ApiTest {
 protected:
  /// The lines under a heading.
  static std::vector<std::string> section(const std::string& heading) {
    std::ifstream page("docs/features.md");
    std::vector<std::string> lines;
    bool inside = false;
    for (std::string line; std::getline(page, line);) {
      if (line.starts_with("## ")) inside = line == "## " + heading;
      if (inside) lines.push_back(line);
    }
    return lines;
  }

  /// What stands between backquotes.
  static std::vector<std::string> quoted(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    for (std::string word; std::getline(stream, word, '`') && std::getline(stream, word, '`');) words.push_back(word);
    return words;
  }

  static Names documented(const std::string& heading) {
    Names names;
    for (const std::string& line : section(heading)) {
      if (!line.starts_with('|')) continue;
      for (const std::string& name : quoted(line)) names.insert(name);
    }
    return names;
  }

  Names reported(cl_device_info query, bool with_versions = false) const {
    Names names;
    for (const cl_name_version& entry : info_list<cl_name_version>(clGetDeviceInfo, device, query)) {
      const std::string version =
          std::to_string(CL_VERSION_MAJOR(entry.version)) + "." + std::to_string(CL_VERSION_MINOR(entry.version));
      names.insert(with_versions ? entry.name + (" " + version) : entry.name);
    }
    return names;
  }
};

TEST_F(FeaturesTest, ExtensionsAreThoseReported) {
  EXPECT_EQ(documented("Extensions"), reported(CL_DEVICE_EXTENSIONS_WITH_VERSION));
}

TEST_F(FeaturesTest, LanguageFeaturesAreThoseReported) {
  EXPECT_EQ(documented("OpenCL C features"), reported(CL_DEVICE_OPENCL_C_FEATURES));
}

TEST_F(FeaturesTest, VersionsAreThoseReported) {
  Names versions = reported(CL_DEVICE_OPENCL_C_ALL_VERSIONS, true);
  versions.merge(reported(CL_DEVICE_ILS_WITH_VERSION, true));
  const auto api = info<std::string>(clGetDeviceInfo, device, CL_DEVICE_VERSION);
  versions.insert(api.substr(0, api.find(" Weft")));
  EXPECT_EQ(documented("Versions"), versions);
}

TEST_F(FeaturesTest, LimitsAreThoseReported) {
#define QUERY(name) \
  {                 \
    #name, name     \
  }
  const std::map<std::string, cl_device_info> queries{
      QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE),      QUERY(CL_DEVICE_LOCAL_MEM_SIZE),
      QUERY(CL_DEVICE_MAX_PARAMETER_SIZE),       QUERY(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
      QUERY(CL_DEVICE_MAX_CONSTANT_ARGS),        QUERY(CL_DEVICE_MEM_BASE_ADDR_ALIGN),
      QUERY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), QUERY(CL_DEVICE_PRINTF_BUFFER_SIZE),
      QUERY(CL_DEVICE_PIPE_MAX_PACKET_SIZE),     QUERY(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE),
      QUERY(CL_DEVICE_MAX_ON_DEVICE_EVENTS),     QUERY(CL_DEVICE_IMAGE2D_MAX_WIDTH),
      QUERY(CL_DEVICE_IMAGE3D_MAX_WIDTH),        QUERY(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
  };
#undef QUERY
  std::size_t rows = 0;
  for (const std::string& line : section("Limits")) {
    const std::vector<std::string> words = quoted(line);
    if (!line.starts_with('|') || words.empty()) continue;
    // The answers have 32 or 64 bits, and the device is little-endian.
    cl_ulong value = 0;
    EXPECT_CL(clGetDeviceInfo(device, queries.at(words.at(0)), sizeof value, &value, nullptr));
    EXPECT_EQ(words.at(1), std::to_string(value)) << words[0];
    ++rows;
  }
  EXPECT_EQ(rows, queries.size());
}

}  // namespace
}  // namespace weft::test

// Finds the installation from the command's own place, so that the tree can be moved.
#include "tools/weft/system.h"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "lib/support/file.h"
#include "lib/support/settings.h"

namespace weft::tool {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  ScratchFolder() {
    if (!mkdtemp(path.data())) give_up("cannot make {}: {}", path, strerrordesc_np(errno));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string path = fs::absolute(fs::temp_directory_path() / "weft-XXXXXX");
};

}  // namespace

std::string load(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) give_up("cannot read {}: {}", path, strerrordesc_np(errno));
  return *std::move(bytes);
}

void save(const std::string& path, std::string_view bytes) {
  const File file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file || !file.write_all(bytes)) give_up("cannot write {}: {}", path, strerrordesc_np(errno));
}

std::string absolute(const std::string& path) { return fs::absolute(path); }

void set_setting(const char* name, const std::string& value) {
  for (const SettingDefinition& definition : setting_definitions()) {
    if (Settings trial; std::string_view(definition.name) == name && !definition.parse(value, trial)) {
      give_up("'{}' is not understood: it must be {}", value, definition.values);
    }
  }
  setenv(name, value.c_str(), /*replace=*/1);
}

std::string own_path() { return fs::read_symlink("/proc/self/exe"); }

std::string runtime_path() { return (fs::path(own_path()).parent_path() / WEFT_RUNTIME_FROM_BIN).lexically_normal(); }

const std::string& scratch_folder() {
  static const ScratchFolder kFolder;
  return kFolder.path;
}

void select_weft() {
  if (!fs::exists(runtime_path())) give_up("the runtime library {} is missing", runtime_path());
  const std::string vendors = scratch_folder() + "/vendors";
  fs::create_directory(vendors);
  save(vendors + "/weft.icd", runtime_path() + '\n');
  setenv("OCL_ICD_VENDORS", (vendors + '/').c_str(), /*replace=*/1);
  unsetenv("OCL_ICD_FILENAMES");
}

}  // namespace weft::tool

// An entry is the file FOLDER/S/KEY, where S is the key's first hexadecimal digit. It holds a checksum of the rest, the
// key, and the value. Each of the sixteen shards is bounded alone, so eviction never lists the whole cache.
#include "lib/cache/store.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <memory>
#include <utility>
#include <vector>

#include "lib/support/arithmetic.h"
#include "lib/support/file.h"
#include "lib/support/log.h"

namespace weft::cache {
namespace {

constexpr std::uint64_t kShards = 16;
constexpr std::size_t kDigestBytes = sizeof(Digest);
constexpr std::uint64_t kDiskBlockBytes = 4096;

/// A hit marks its entry as used only if the last mark is this old, to spare the disk.
constexpr std::time_t kUseResolutionSeconds = 3600;

/// An entry is native code, so nobody else may have been able to write it.
bool is_private(const struct stat& status) {
  return S_ISREG(status.st_mode) && status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// A longer write would raise SIGXFSZ in the host.
bool within_file_size_limit(std::size_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

void make_parent_folders(const std::string& path) {
  for (std::size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    mkdir(path.substr(0, end).c_str(), S_IRWXU);
  }
}

bool replace_file(const std::string& path, std::string_view bytes) {
  make_parent_folders(path);
  std::string temporary = path + ".XXXXXX";
  const File file(mkostemp(temporary.data(), O_CLOEXEC));
  if (!file) return false;
  if (file.write_all(bytes) && rename(temporary.c_str(), path.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
}

/// Entries, and the temporary files of writers that were killed. Anything else in the folder is not ours to remove.
bool is_entry_name(const char* name) {
  const std::size_t digits = std::strspn(name, "0123456789abcdef");
  return digits == 2 * kDigestBytes &&
         (name[digits] == '\0' || (name[digits] == '.' && std::strlen(name + digits) == 7));
}

/// Returns what is left.
Store::Usage evict(const std::string& shard, std::uint64_t capacity) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(shard.c_str()), closedir);
  if (!folder) return {};
  struct Entry {
    std::pair<std::time_t, long> used;
    std::uint64_t bytes;
    std::string name;
  };
  std::vector<Entry> entries;
  while (const dirent* item = readdir(folder.get())) {
    struct stat status{};
    if (is_entry_name(item->d_name) && fstatat(dirfd(folder.get()), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
      entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                         round_up(static_cast<std::uint64_t>(status.st_size), kDiskBlockBytes),
                         item->d_name});
    }
  }
  std::ranges::sort(entries, std::ranges::greater(), &Entry::used);
  std::uint64_t total = 0;
  Store::Usage left;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > capacity && unlinkat(dirfd(folder.get()), entry.name.c_str(), 0) == 0) continue;
    left = {left.entries + 1, left.bytes + entry.bytes};
  }
  return left;
}

Store::Usage evict_in_each_shard(const std::string& folder, std::uint64_t capacity) {
  Store::Usage total;
  for (std::uint64_t shard = 0; shard < kShards && !folder.empty(); ++shard) {
    const Store::Usage left = evict(fmt::format("{}/{:x}", folder, shard), capacity);
    total = {total.entries + left.entries, total.bytes + left.bytes};
  }
  return total;
}

}  // namespace

Store::Store(std::string folder, std::uint64_t capacity)
    : folder_(std::move(folder)), shard_capacity_(capacity / kShards) {}

std::string Store::path_of(const Digest& key) const {
  std::string path = fmt::format("{}/{:x}/", folder_, key[0] / kShards);
  for (const std::uint8_t byte : key) path += fmt::format("{:02x}", byte);
  return path;
}

Store::Usage Store::usage() const { return evict_in_each_shard(folder_, UINT64_MAX); }

void Store::clear() const { evict_in_each_shard(folder_, 0); }

std::optional<std::string> Store::get(const Digest& key) const {
  if (folder_.empty()) return std::nullopt;
  const std::string path = path_of(key);
  const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status{};
  if (!file || fstat(file.descriptor(), &status) != 0) return std::nullopt;

  std::optional<std::string> entry;
  if (is_private(status) && std::cmp_less_equal(status.st_size, shard_capacity_)) entry = file.read_all();
  if (!entry || entry->size() < 2 * kDigestBytes || entry->compare(kDigestBytes, kDigestBytes, bytes_of(key)) != 0 ||
      !entry->starts_with(bytes_of(digest_of(std::string_view(*entry).substr(kDigestBytes))))) {
    log(LogLevel::kInfo, "{} is damaged or not private, and is ignored", path);
    return std::nullopt;
  }
  if (std::time(nullptr) - status.st_mtime > kUseResolutionSeconds) futimens(file.descriptor(), nullptr);
  entry->erase(0, 2 * kDigestBytes);
  return entry;
}

void Store::put(const Digest& key, std::string_view value) const {
  if (folder_.empty()) return;
  std::string entry(kDigestBytes, '\0');
  entry.append(bytes_of(key)).append(value);
  const Digest checksum = digest_of(std::string_view(entry).substr(kDigestBytes));
  std::ranges::copy(bytes_of(checksum), entry.begin());

  const std::string path = path_of(key);
  if (entry.size() > shard_capacity_ || !within_file_size_limit(entry.size()) || !replace_file(path, entry)) {
    log(LogLevel::kInfo, "{} could not be written", path);
    return;
  }

  // With the checksum as dice, a shard is listed about once for each sixteenth of its capacity that is written.
  std::uint64_t dice = 0;
  std::memcpy(&dice, checksum.data(), sizeof dice);
  if (dice % (shard_capacity_ / 16 + 1) < round_up(entry.size(), kDiskBlockBytes)) {
    evict(path.substr(0, path.rfind('/')), shard_capacity_);
  }
}

}  // namespace weft::cache

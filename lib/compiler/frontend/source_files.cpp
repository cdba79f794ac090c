// A file system for Clang in which every path exists: what is not a readable file is an empty folder.
//
// Clang skips the search of a folder that is missing. Shown all folders, it asks for each path that could hold a
// header, so the dependencies also catch a header that appears later in a folder that does not exist yet.
#include "lib/compiler/frontend/source_files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "lib/compiler/common/limits.h"
#include "lib/compiler/frontend/embedded_headers.h"

namespace weft::compiler {
namespace {

namespace fs = llvm::sys::fs;

class OpenFile final : public llvm::vfs::File {
 public:
  OpenFile(llvm::vfs::Status status, const std::string& text) : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  std::error_code close() override { return {}; }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, std::int64_t /*size*/,
                                                               bool /*terminated*/, bool /*is_volatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(text_, name.str());
  }

 private:
  llvm::vfs::Status status_;
  const std::string& text_;
};

bool is_virtual(llvm::StringRef path) { return path.starts_with("/<"); }

/// One name for each virtual file. ".." may not climb out of its first folder.
std::string normal_path(llvm::StringRef path) {
  if (!is_virtual(path)) return path.str();
  const auto [folder, name] = path.split(">/");
  llvm::SmallString<128> rest(name.ltrim('/'));
  llvm::sys::path::remove_dots(rest, /*remove_dot_dot=*/true);
  return (folder + ">/" + rest).str();
}

/// Without the terminators that a length may count, and with the line end that it may cut.
std::string as_saved(std::string_view text) {
  return std::string(text.substr(0, text.find_last_not_of('\0') + 1)) + '\n';
}

}  // namespace

SourceFiles::SourceFiles(const Source& source) {
  entries_[kSourcePath].text = as_saved(source.text);
  entries_[kBaseHeaderPath].text = kBaseHeader;
  entries_[kExtensionHeaderPath].text = kExtensionHeader;
  for (const Header& header : source.headers) {
    // The first of several headers with one name is the one that counts.
    const std::string path = header.name.starts_with('/') ? header.name : std::string(kProgramFolder) + header.name;
    Entry& entry = entries_[normal_path(path)];
    if (!entry.text) entry.text = as_saved(header.text);
  }
}

SourceFiles::Entry& SourceFiles::find(llvm::StringRef path) {
  const auto [position, is_new] = entries_.try_emplace(normal_path(path));
  Entry& entry = position->second;
  if (!is_new || is_virtual(path)) return entry;

  fs::file_status status;
  const bool exists = !fs::status(path, status);
  entry.on_disk = !fs::is_directory(status);
  if (exists && fs::is_regular_file(status) && status.getSize() <= kMaxInputBytes) {
    if (auto buffer = llvm::MemoryBuffer::getFileAsStream(path)) {
      entry.text = (*buffer)->getBuffer().str();
      entry.id = status.getUniqueID();
    }
  }
  return entry;
}

std::vector<Dependency> SourceFiles::dependencies() const {
  std::vector<Dependency> result;
  for (const auto& [path, entry] : entries_) {
    if (entry.on_disk) result.push_back({path.str(), entry.text});
  }
  std::ranges::sort(result, {}, &Dependency::path);
  return result;
}

llvm::ErrorOr<llvm::vfs::Status> SourceFiles::status(const llvm::Twine& path) {
  const Entry& entry = find(path.str());
  return llvm::vfs::Status(path, entry.id, {}, 0, 0, entry.text ? entry.text->size() : 0,
                           entry.text ? fs::file_type::regular_file : fs::file_type::directory_file, fs::all_read);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> SourceFiles::openFileForRead(const llvm::Twine& path) {
  const Entry& entry = find(path.str());
  if (!entry.text) return std::make_error_code(std::errc::no_such_file_or_directory);
  return std::make_unique<OpenFile>(*status(path), *entry.text);
}

llvm::vfs::directory_iterator SourceFiles::dir_begin(const llvm::Twine& /*folder*/, std::error_code& /*error*/) {
  return {};
}

std::error_code SourceFiles::setCurrentWorkingDirectory(const llvm::Twine& /*path*/) {
  return std::make_error_code(std::errc::operation_not_supported);
}

// Relative paths stay relative, in debug information too, so that a result does not depend on the process's folder.
llvm::ErrorOr<std::string> SourceFiles::getCurrentWorkingDirectory() const { return std::string("."); }

}  // namespace weft::compiler

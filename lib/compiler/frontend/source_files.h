// The files that the preprocessor sees: the source, embedded headers, Weft's own headers and the disk.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "lib/compiler/compiler.h"

namespace weft::compiler {

/// Holds the source and its embedded headers. Diagnostics leave it out of their paths.
inline constexpr std::string_view kProgramFolder = "/<program>/";
inline constexpr const char* kSourcePath = "/<program>/<source>";

/// Clang's types and macros for OpenCL C.
inline constexpr const char* kBaseHeaderPath = "/<weft>/opencl-c-base.h";

/// The built-in functions that Clang does not declare by itself.
inline constexpr const char* kExtensionHeaderPath = "/<weft>/extensions.h";

/// Reads each file on disk once, and remembers every path that it was asked for.
class SourceFiles final : public llvm::vfs::FileSystem {
 public:
  explicit SourceFiles(const Source& source);

  std::vector<Dependency> dependencies() const;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine& folder, std::error_code& error) override;
  std::error_code setCurrentWorkingDirectory(const llvm::Twine& path) override;
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override;

 private:
  struct Entry {
    llvm::sys::fs::UniqueID id = llvm::vfs::getNextVirtualUniqueID();
    std::optional<std::string> text;
    bool on_disk = false;
  };

  Entry& find(llvm::StringRef path);

  llvm::StringMap<Entry> entries_;
};

}  // namespace weft::compiler

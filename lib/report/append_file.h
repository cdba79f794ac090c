// A file that several threads and processes add to.
#pragma once

#include <string>
#include <string_view>

namespace weft {

/// Adds `text` in one write. The file is opened each time, because a host may close descriptors that it does not know.
/// A failure goes to standard error: whoever named the file expects it.
void append_to_file(const std::string& path, std::string_view text) noexcept;

}  // namespace weft

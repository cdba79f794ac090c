// Files, the environment, and the installation that the command belongs to.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace weft::tool {

template <typename... Args>
[[noreturn]] void give_up(fmt::format_string<const Args&...> format, const Args&... args) {
  throw std::runtime_error(fmt::format(format, args...));
}

std::string load(const std::string& path);
void save(const std::string& path, std::string_view bytes);
std::string absolute(const std::string& path);

/// Throws if `value` is not one that the WEFT_* setting takes.
void set_setting(const char* name, const std::string& value);

std::string own_path();

/// The runtime library that belongs to this command.
std::string runtime_path();

/// A folder that is removed when the command ends.
const std::string& scratch_folder();

/// Makes Weft the only platform that the OpenCL loader finds, here and in child processes.
void select_weft();

}  // namespace weft::tool

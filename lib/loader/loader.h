// Brings a relocatable object file into the process. No page is ever writable and executable at once.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace weft::loader {

/// The address of a symbol that an object needs, or null.
using Resolver = std::function<const void*(std::string_view name)>;

class Object {
 public:
  /// What `resolve` does not know may only be one of the `code_helper`s: the host's symbols are never searched.
  /// Throws `Error` if the file cannot be linked. A profiler knows the code as `label`.
  Object(std::string_view file, const Resolver& resolve, std::string_view label = {});
  ~Object();
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  /// A symbol that the object exports, or null.
  void* find(std::string_view name) const;

  struct Image;

 private:
  std::unique_ptr<Image> image_;
};

}  // namespace weft::loader

// The answer to a clGet*Info query. The type of the expression is the type of the answer.
#pragma once

#include <concepts>
#include <cstddef>
#include <ranges>
#include <string_view>
#include <type_traits>
#include <vector>

#include "src/core/object.h"

namespace weft::api {

class Reply {
 public:
  Reply(std::size_t capacity, void* value, std::size_t* size) : capacity_(capacity), value_(value), size_(size) {}

  /// Answers with a size, and returns where that many bytes go, or null if only the size was asked for.
  void* reserve(std::size_t size) const;
  void bytes(const void* data, std::size_t size) const;

  template <typename T>
  void operator()(const T& answer) const {
    if constexpr (std::same_as<T, bool>) {
      (*this)(cl_bool{answer});
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      text(answer);
    } else if constexpr (std::derived_from<T, Object>) {
      (*this)(handle_of(&answer));
    } else if constexpr (std::ranges::contiguous_range<T>) {
      list(answer);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      bytes(static_cast<const void*>(&answer), sizeof(T));
    }
  }

  [[noreturn]] static void unknown(cl_uint name);

 private:
  void text(std::string_view answer) const;

  template <typename T>
  void list(const std::vector<Ref<T>>& objects) const {
    std::vector<typename T::Handle> handles;
    handles.reserve(objects.size());
    for (const Ref<T>& object : objects) handles.push_back(handle_of(object.get()));
    list(handles);
  }

  void list(const auto& items) const {
    using Item = std::ranges::range_value_t<decltype(items)>;
    static_assert(std::is_trivially_copyable_v<Item>);
    bytes(static_cast<const void*>(std::data(items)), std::size(items) * sizeof(Item));
  }

  std::size_t capacity_;
  void* value_;
  std::size_t* size_;
};

}  // namespace weft::api

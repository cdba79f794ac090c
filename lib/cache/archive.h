// Turns values into the bytes of cache keys and entries, and back. The layout holds for one build of Weft only.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

/// Makes a struct storable. It takes a name for each field, so a field that is added to the struct cannot be forgotten.
#define WEFT_STORED_FIELDS(Type, ...) \
  template <>                         \
  struct weft::cache::Fields<Type> {  \
    static auto of(auto& whole) {     \
      auto& [__VA_ARGS__] = whole;    \
      return std::tie(__VA_ARGS__);   \
    }                                 \
  }

namespace weft::cache {

template <typename T>
struct Fields;

namespace detail {

template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <typename T>
concept Sequence = requires(T value) { value.begin(); };

template <typename T>
concept Growing = requires(T value) { value.emplace_back(); };

template <typename T>
void put(std::string& bytes, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (std::convertible_to<const T&, std::string_view>) {
    put(bytes, std::string_view(value).size());
    bytes += std::string_view(value);
  } else if constexpr (Optional<T>) {
    put(bytes, value.has_value());
    if (value) put(bytes, *value);
  } else if constexpr (Sequence<T>) {
    if constexpr (Growing<T>) put(bytes, value.size());
    for (const auto& element : value) put(bytes, element);
  } else {
    std::apply([&](const auto&... field) { (put(bytes, field), ...); }, Fields<T>::of(value));
  }
}

/// Consumes the front of `bytes`. Whatever they say, it allocates only in proportion to what it has read.
template <typename T>
bool take(std::string_view& bytes, T& value) {
  if constexpr (std::same_as<T, bool>) {
    std::uint8_t byte = 0;
    if (!take(bytes, byte)) return false;
    value = byte != 0;
    return byte <= 1;
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    if (bytes.size() < sizeof value) return false;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return true;
  } else if constexpr (std::same_as<T, std::string>) {
    std::size_t size = 0;
    if (!take(bytes, size) || size > bytes.size()) return false;
    value = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return true;
  } else if constexpr (Optional<T>) {
    bool present = false;
    return take(bytes, present) && (!present || take(bytes, value.emplace()));
  } else if constexpr (Growing<T>) {
    std::size_t count = 0;
    bool good = take(bytes, count);
    while (good && value.size() < count) good = take(bytes, value.emplace_back());
    return good;
  } else if constexpr (Sequence<T>) {
    bool good = true;
    for (auto& element : value) good = good && take(bytes, element);
    return good;
  } else {
    return std::apply([&](auto&... field) { return (take(bytes, field) && ...); }, Fields<T>::of(value));
  }
}

}  // namespace detail

template <typename... T>
std::string encode(const T&... values) {
  std::string bytes;
  (detail::put(bytes, values), ...);
  return bytes;
}

/// Nothing unless `bytes` are exactly one `T`.
template <typename T>
std::optional<T> decode(std::string_view bytes) {
  T value{};
  if (!detail::take(bytes, value) || !bytes.empty()) return std::nullopt;
  return value;
}

}  // namespace weft::cache

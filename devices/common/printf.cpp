// Parses OpenCL's formats, and has the C library convert each component, in the "C" locale.
#include "devices/common/printf.h"

#include <bit>
#include <charconv>
#include <clocale>
#include <cstdio>
#include <new>

#include "weft/printf_abi.h"

namespace weft::cpu {
namespace {

/// Sets the locale of this thread alone.
class PlainLocale {
 public:
  PlainLocale() : before_(uselocale(plain())) {}
  ~PlainLocale() { uselocale(before_); }
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;

 private:
  static locale_t plain() {
    static const locale_t kLocale = newlocale(LC_ALL_MASK, "C", nullptr);
    return kLocale;
  }

  locale_t before_;
};

struct Conversion {
  std::string prefix;  ///< From the percent sign to the precision, which C's formats have too.
  bool is_vector = false;
  unsigned integer_bits = 32;
  char letter = 0;
};

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Skips any digits, and returns false if they make a number above `limit`.
bool take_number(std::string_view& text, std::size_t limit) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error != std::errc::result_out_of_range && number <= limit;
}

unsigned take_length(std::string_view& text) {
  if (take(text, "hh")) return 8;
  if (take(text, "hl")) return 32;
  if (take(text, "h")) return 16;
  return take(text, "ll") || take(text, "l") || take(text, "z") || take(text, "t") ? 64 : 32;
}

/// `text` starts after a percent sign.
std::optional<Conversion> take_conversion(std::string_view& text, std::size_t limit) {
  constexpr std::size_t kWidestVector = 16;
  const std::string_view start = text;
  text.remove_prefix(std::min(text.find_first_not_of("-+ #0"), text.size()));
  if (!take_number(text, limit) || (take(text, ".") && !take_number(text, limit))) return std::nullopt;

  Conversion conversion{.prefix = "%" + std::string(start.substr(0, start.size() - text.size()))};
  conversion.is_vector = take(text, "v");
  if (conversion.is_vector && !take_number(text, kWidestVector)) return std::nullopt;
  conversion.integer_bits = take_length(text);
  if (text.empty()) return std::nullopt;
  conversion.letter = text.front();
  text.remove_prefix(1);
  return conversion;
}

template <typename T>
bool append(std::string& text, const std::string& format, T value) {
  const int size = std::snprintf(nullptr, 0, format.c_str(), value);
  if (size < 0) return false;
  const std::size_t start = text.size();
  text.resize(start + size);
  return std::snprintf(text.data() + start, static_cast<std::size_t>(size) + 1, format.c_str(), value) == size;
}

/// A number of the wrong kind is converted, since printing its bits would help nobody.
bool append_component(std::string& text, const Conversion& conversion, PrintfType type, std::uint64_t word) {
  const std::string plain = conversion.prefix + conversion.letter;
  if (std::string_view("aAeEfFgG").find(conversion.letter) != std::string_view::npos) {
    return append(text, plain,
                  type == PrintfType::kFloat ? std::bit_cast<double>(word)
                                             : static_cast<double>(static_cast<std::int64_t>(word)));
  }
  if (type == PrintfType::kFloat) return append(text, "%g", std::bit_cast<double>(word));

  const std::string wide = conversion.prefix + "ll" + conversion.letter;
  const unsigned unused_bits = 64 - conversion.integer_bits;
  switch (conversion.letter) {
    case 'd':
    case 'i': return append(text, wide, static_cast<long long>(word << unused_bits) >> unused_bits);
    case 'o':
    case 'u':
    case 'x':
    case 'X': return append(text, wide, static_cast<unsigned long long>(word << unused_bits) >> unused_bits);
    case 'c': return append(text, plain, static_cast<int>(static_cast<unsigned char>(word)));
    case 'p': return append(text, plain, std::bit_cast<const void*>(word));
    case 's':
      return type == PrintfType::kPointer &&
             append(text, plain, word != 0 ? std::bit_cast<const char*>(word) : "(null)");
    default: return false;
  }
}

bool append_argument(std::string& text, const Conversion& conversion, std::span<const std::uint64_t>& words) {
  if (words.empty()) return false;
  const std::uint64_t head = words.front();
  const std::uint64_t components = printf_components(head);
  if (components == 0 || components >= words.size()) return false;
  for (std::size_t i = 1; i <= (conversion.is_vector ? components : 1); ++i) {
    if (i > 1) text += ',';
    if (!append_component(text, conversion, printf_type(head), words[i])) return false;
  }
  words = words.subspan(1 + components);
  return true;
}

}  // namespace

std::optional<std::string> format_printf(std::string_view format, std::span<const std::uint64_t> words,
                                         std::size_t limit) {
  const PlainLocale locale;
  std::string text;
  while (!format.empty()) {
    if (take(format, "%%")) {
      text += '%';
    } else if (take(format, "%")) {
      const std::optional<Conversion> conversion = take_conversion(format, limit);
      if (!conversion || !append_argument(text, *conversion, words)) return std::nullopt;
    } else {
      const std::string_view plain = format.substr(0, format.find('%'));
      text += plain;
      format.remove_prefix(plain.size());
    }
    if (text.size() > limit) return std::nullopt;
  }
  return text;
}

bool PrintfBuffer::print(const char* format, std::span<const std::uint64_t> words) noexcept {
  try {
    const std::optional<std::string> text = format != nullptr ? format_printf(format, words, capacity_) : std::nullopt;
    const std::scoped_lock lock(mutex_);
    if (!text || text->size() > capacity_ - text_.size()) return false;
    text_ += *text;
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

void PrintfBuffer::flush() noexcept {
  if (text_.empty()) return;
  // If standard output is closed or full, there is nobody to tell.
  std::ignore = std::fwrite(text_.data(), 1, text_.size(), stdout);
  std::ignore = std::fflush(stdout);
  text_.clear();
}

}  // namespace weft::cpu

// Splits an option string into words as a shell would, and reads the words.
#include "lib/compiler/frontend/options.h"

#include <algorithm>
#include <array>

#include "lib/compiler/common/guard.h"

namespace weft::compiler {
namespace {

constexpr std::string_view kSpace = " \t\n\r\f\v";

struct Flag {
  std::string_view name;
  bool Options::* field;  ///< Null if the option only permits what Weft does not need, or asks for what it always does.
};

constexpr std::array kFlags = std::to_array<Flag>({
    {"-cl-single-precision-constant", &Options::single_precision_constants},
    {"-cl-kernel-arg-info", &Options::argument_info},
    {"-cl-uniform-work-group-size", &Options::uniform_groups},
    {"-cl-denorms-are-zero", &Options::flush_denormals},
    {"-cl-mad-enable", &Options::contract},
    {"-cl-no-signed-zeros", &Options::no_signed_zeros},
    {"-cl-unsafe-math-optimizations", &Options::unsafe_math},
    {"-cl-fast-relaxed-math", &Options::fast_relaxed_math},
    {"-create-library", &Options::create_library},
    {"-enable-link-options", &Options::enable_link_options},
    {"-cl-finite-math-only", nullptr},
    {"-cl-fp32-correctly-rounded-divide-sqrt", nullptr},
    {"-cl-no-subgroup-ifp", nullptr},
    {"-cl-opt-disable", nullptr},
    {"-cl-strict-aliasing", nullptr},
});

/// Other vendors' tuning options, which applications pass without asking whose device it is.
constexpr std::array kIgnoredPrefixes = std::to_array<std::string_view>(
    {"-O", "-cl-nv-", "-cl-intel-", "-cl-arm-", "-qcom-", "-fbin-", "-fno-bin-", "-save-temps"});

struct Standard {
  std::string_view name;
  Language language;
};

constexpr std::array kStandards = std::to_array<Standard>({
    {"CL1.0", {"CL1.0", 100}},
    {"CL1.1", {"CL1.1", 110}},
    {"CL1.2", {"CL1.2", 120}},
    {"CL2.0", {"CL2.0", 200}},
    {"CL3.0", {"CL3.0", 300}},
    {"CL3.1", {"CL3.0", 310}},
    {"CLC++", {"CLC++1.0", 200, true}},
    {"CLC++1.0", {"CLC++1.0", 200, true}},
    {"CLC++2021", {"CLC++2021", 300, true}},
});

[[noreturn]] void refuse(const std::string& reason) { throw Refusal(reason, Status::kInvalidOptions); }

std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }

bool is_space(char c) { return kSpace.find(c) != std::string_view::npos; }

/// Moves what the single quote at the start of `text` opens into `word`. A character constant keeps its quotes, and so
/// does an apostrophe inside a name.
void take_single_quoted(std::string_view& text, std::string& word) {
  const bool opens = word.empty() || word.ends_with('=') || word == "-I" || word == "-D";
  const std::size_t close = opens ? text.find('\'', 1) : std::string_view::npos;
  if (close == std::string_view::npos) {
    word += '\'';
    text.remove_prefix(1);
    return;
  }
  const bool is_character = word.ends_with('=') && (close == 2 || text[1] == '\\');
  word += is_character ? text.substr(0, close + 1) : text.substr(1, close - 1);
  text.remove_prefix(close + 1);
}

std::string take_word(std::string_view& text) {
  std::string word;
  bool quoted = false;
  while (!text.empty() && (quoted || !is_space(text.front()))) {
    if (text.front() == '\'' && !quoted) {
      take_single_quoted(text, word);
      continue;
    }
    if (text.starts_with("\\\"") || text.starts_with("\\ ")) {
      text.remove_prefix(1);
      word += text.front();
    } else if (text.front() == '"') {
      quoted = !quoted;
    } else {
      word += text.front();
    }
    text.remove_prefix(1);
  }
  if (quoted) refuse("the options have a double quote that is not closed, in " + quote(word));
  return word;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Options parse() {
    while (skip_space()) read(take_word(rest_));
    options_.unsafe_math |= options_.fast_relaxed_math;
    options_.contract |= options_.unsafe_math;
    options_.no_signed_zeros |= options_.unsafe_math;
    options_.flush_denormals |= options_.unsafe_math;
    return std::move(options_);
  }

 private:
  bool skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(kSpace), rest_.size()));
    return !rest_.empty();
  }

  /// The value of a one-letter option, joined to it or in the next word.
  std::string value_of(const std::string& option) {
    if (option.size() > 2) return option.substr(2);
    if (!skip_space()) refuse("the option " + quote(option) + " needs a value");
    return take_word(rest_);
  }

  void read_macro(const std::string& option) {
    const std::string macro = value_of(option);
    if (macro.empty() || macro.front() == '-') refuse("the option " + quote(option) + " needs a macro's name");
    options_.macros.push_back(option.substr(0, 2) + macro);
  }

  void read_standard(std::string name) {
    for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    const auto* standard = std::ranges::find(kStandards, name, &Standard::name);
    if (standard != kStandards.end()) {
      options_.language = standard->language;
      return;
    }
    std::string reason = "-cl-std does not know " + quote(name) + "; it takes";
    for (const Standard& known : kStandards) reason.append(" ").append(known.name);
    refuse(reason);
  }

  void read(const std::string& word) {
    if (const auto* flag = std::ranges::find(kFlags, word, &Flag::name); flag != kFlags.end()) {
      if (flag->field != nullptr) options_.*flag->field = true;
    } else if (word.starts_with("-D") || word.starts_with("-U")) {
      read_macro(word);
    } else if (word.starts_with("-I")) {
      options_.include_folders.push_back(value_of(word));
    } else if (word.starts_with("-cl-std=")) {
      read_standard(word.substr(word.find('=') + 1));
    } else if (word == "-w" || (word.starts_with("-W") && word.find(',') == std::string::npos)) {
      options_.warnings.push_back(word);
    } else if (word == "-g") {
      options_.debug_info = DebugInfo::kFull;
    } else if (word == "-gline-tables-only") {
      options_.debug_info = std::max(options_.debug_info, DebugInfo::kLines);
    } else if (!word.empty() && std::ranges::none_of(kIgnoredPrefixes, [&](auto p) { return word.starts_with(p); })) {
      refuse("unknown option " + quote(word));
    }
  }

  std::string_view rest_;
  Options options_;
};

}  // namespace

Options parse_options(std::string_view text, Stage stage) {
  Options options = Parser(text.substr(0, text.find('\0'))).parse();
  if (stage == Stage::kCompile && options.create_library) refuse("-create-library is an option of clLinkProgram");
  if (options.enable_link_options && !options.create_library) refuse("-enable-link-options needs -create-library");
  return options;
}

}  // namespace weft::compiler

// Itanium mangling for the few kinds of type that built-ins take.
#include "lib/compiler/spirv/mangle.h"

#include <algorithm>
#include <vector>

namespace weft::spirv {
namespace {

/// Writes a type that came before as a reference to it.
class Substitutions {
 public:
  /// `layers` are the prefixes that make up a type, outermost first.
  std::string spell(std::span<const std::string> layers) {
    std::string whole;
    for (const std::string& layer : layers) whole += layer;
    const bool is_fundamental = layers.size() == 1 && whole.size() <= 2;
    if (layers.empty() || is_fundamental) return whole;

    if (const auto found = std::ranges::find(seen_, whole); found != seen_.end()) {
      const auto index = found - seen_.begin();
      return index == 0 ? "S_" : "S" + std::to_string(index - 1) + "_";
    }
    std::string text = layers.front() + spell(layers.subspan(1));
    seen_.push_back(whole);
    return text;
  }

 private:
  std::vector<std::string> seen_;
};

}  // namespace

std::string mangle(std::string_view name, std::span<const Parameter> parameters) {
  std::string result = "_Z" + std::to_string(name.size()) + std::string(name);
  Substitutions substitutions;
  for (const Parameter& parameter : parameters) {
    std::vector<std::string> layers;
    if (parameter.qualifiers) layers.emplace_back("P");
    if (parameter.qualifiers && !parameter.qualifiers->empty()) layers.push_back(*parameter.qualifiers);
    layers.push_back(parameter.type);
    result += substitutions.spell(layers);
  }
  return parameters.empty() ? result + "v" : result;
}

}  // namespace weft::spirv

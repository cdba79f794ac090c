// Works on the bare words. Blocks are put in reverse post-order.
#include "lib/compiler/spirv/layout.h"

#include <algorithm>
#include <iterator>
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>

namespace weft::spirv {
namespace {

using Words = std::vector<std::uint32_t>;

/// How many times its size a repair may make a module.
constexpr std::size_t kMaxGrowth = 4;

/// Empty if the instructions' lengths do not add up.
std::vector<std::span<const std::uint32_t>> split(std::span<const std::uint32_t> rest) {
  std::vector<std::span<const std::uint32_t>> instructions;
  while (!rest.empty()) {
    const std::size_t count = rest.front() >> spv::WordCountShift;
    if (count == 0 || count > rest.size()) return {};
    instructions.push_back(rest.first(count));
    rest = rest.subspan(count);
  }
  return instructions;
}

spv::Op opcode_of(std::span<const std::uint32_t> words) {
  return static_cast<spv::Op>(words.front() & spv::OpCodeMask);
}

struct Block {
  Words body;     ///< After its label.
  Words targets;  ///< The operands of its last instruction. Taking a literal for a label only adds an edge.
  bool is_seen = false;
};

class Function {
 public:
  bool is_open() const { return !labels_.empty(); }

  void add(spv::Op opcode, std::span<const std::uint32_t> words) {
    if (opcode == spv::OpLabel) {
      labels_.push_back(words.back());
      blocks_.try_emplace(words.back());
      return;
    }
    Block& block = blocks_.at(labels_.back());
    Words& place = opcode == spv::OpVariable ? variables_ : block.body;
    place.insert(place.end(), words.begin(), words.end());
    block.targets.assign(words.begin() + 1, words.end());
  }

  void write(Words& result) {
    Words order = reverse_post_order();
    std::ranges::copy_if(labels_, std::back_inserter(order), [&](std::uint32_t id) { return !blocks_.at(id).is_seen; });
    for (const std::uint32_t label : order) {
      result.insert(result.end(), {2U << spv::WordCountShift | spv::OpLabel, label});
      result.insert(result.end(), variables_.begin(), variables_.end());
      variables_.clear();
      // A label that is there twice must not multiply the module's size.
      const Words body = std::move(blocks_.at(label).body);
      result.insert(result.end(), body.begin(), body.end());
    }
  }

 private:
  Words reverse_post_order() {
    Words order;
    Words path = {labels_.front()};
    blocks_.at(path.front()).is_seen = true;
    while (!path.empty()) {
      Words& targets = blocks_.at(path.back()).targets;
      if (targets.empty()) {
        order.push_back(path.back());
        path.pop_back();
        continue;
      }
      const auto next = blocks_.find(targets.back());
      targets.pop_back();
      if (next == blocks_.end() || next->second.is_seen) continue;
      next->second.is_seen = true;
      path.push_back(next->first);
    }
    std::ranges::reverse(order);
    return order;
  }

  Words labels_;
  std::unordered_map<std::uint32_t, Block> blocks_;
  Words variables_;
};

}  // namespace

Words with_valid_layout(std::span<const std::uint32_t> instructions) {
  Words result;
  Function function;
  for (const auto words : split(instructions)) {
    const spv::Op opcode = opcode_of(words);

    if (opcode == spv::OpFunctionEnd && function.is_open()) {
      function.write(result);
      function = {};
    }
    if (opcode == spv::OpLabel || function.is_open()) {
      function.add(opcode, words);
    } else {
      result.insert(result.end(), words.begin(), words.end());
    }
  }
  return result;
}

Words with_whole_interfaces(std::span<const std::uint32_t> instructions) {
  const auto all = split(instructions);
  Words variables;
  for (const auto words : all) {
    if (opcode_of(words) == spv::OpVariable && words.size() > 3 && words[3] != spv::StorageClassFunction) {
      variables.push_back(words[2]);
    }
  }
  Words result;
  for (const auto words : all) {
    // The name starts at the fourth word, and its last has a zero byte on top.
    const auto name = words.subspan(std::min<std::size_t>(3, words.size()));
    const auto last = std::ranges::find_if(name, [](std::uint32_t word) { return word >> 24 == 0; });
    if (opcode_of(words) != spv::OpEntryPoint || last == name.end()) {
      result.insert(result.end(), words.begin(), words.end());
      continue;
    }
    const std::size_t kept = 4 + (last - name.begin());
    if (kept + variables.size() > spv::OpCodeMask || result.size() > kMaxGrowth * instructions.size()) return {};
    result.push_back((kept + variables.size()) << spv::WordCountShift | spv::OpEntryPoint);
    result.insert(result.end(), &words[1], std::to_address(last + 1));
    result.insert(result.end(), variables.begin(), variables.end());
  }
  return result;
}

}  // namespace weft::spirv

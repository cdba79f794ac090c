// Orders blocks in reverse post-order, on the bare words.
#include "lib/compiler/spirv/layout.h"

#include <algorithm>
#include <iterator>
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>

namespace weft::spirv {
namespace {

using Words = std::vector<std::uint32_t>;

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
  for (auto rest = instructions; !rest.empty();) {
    const std::size_t count = rest.front() >> spv::WordCountShift;
    if (count == 0 || count > rest.size()) return {instructions.begin(), instructions.end()};
    const auto opcode = static_cast<spv::Op>(rest.front() & spv::OpCodeMask);
    const std::span<const std::uint32_t> words = rest.first(count);
    rest = rest.subspan(count);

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

}  // namespace weft::spirv

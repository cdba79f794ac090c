// What the compiler tells of the code that it made for a kernel. `weft explain` puts it into words.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace weft::compiler {

struct Remark {
  enum class Kind : std::uint8_t {
    kRegion,           ///< The code from here to the next barrier runs `amount` work-items at a time.
    kUniform,          ///< An access at one address for all of them.
    kContiguous,       ///< An access that became a wide load or store.
    kOftenContiguous,  ///< The same where a test at run time allows, and else lane by lane.
    kStrided,          ///< An access with `amount` bytes between work-items: wide ones and shuffles.
    kScattered,        ///< A gather or a scatter. `amount` is the stride in bytes if that is constant, else 0.
    kDivergentBranch,
    kDivergentLoop,
    kLaneByLane,         ///< An atomic operation or a call that runs once for each work-item.
    kKeptAcrossBarrier,  ///< A value of `amount` bytes that is stored for each work-item.
  };

  std::uint32_t line = 0;  ///< In the kernel's source, where the inlined code was called. Zero if it is unknown.
  Kind kind = Kind::kRegion;
  bool is_store = false;
  std::int64_t amount = 0;

  auto operator<=>(const Remark&) const = default;
};

struct Explanation {
  std::vector<Remark> remarks;
  std::map<std::uint32_t, std::string> lines;  ///< The text of the kernel's file.
  std::string ir;                              ///< As it goes to code generation.
  std::string assembly;
};

}  // namespace weft::compiler

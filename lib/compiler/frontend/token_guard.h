// Watches the tokens of a source, and refuses one that would exhaust the compiler's stack, time or memory.
#pragma once

#include <clang/Basic/TokenKinds.h>

#include <cstdint>
#include <string>
#include <vector>

namespace weft::compiler {

class TokenGuard {
 public:
  /// To be made on the stack of the job that it guards.
  TokenGuard();

  /// Counts a token that the preprocessor read, and that went on to the parser if `parsed`. Returns the limit that it
  /// passes, or nothing.
  std::string check(clang::tok::TokenKind kind, bool parsed);

 private:
  struct Bracket {
    std::uint32_t operators;  ///< The count where it opened.
    bool is_list;             ///< An initializer list, whose commas do not make a chain.
  };

  void count_operators(clang::tok::TokenKind kind);
  void count_type_depth(clang::tok::TokenKind kind);

  std::uintptr_t stack_start_;
  std::uint64_t tokens_ = 0;
  std::uint32_t operators_ = 0;
  std::uint32_t type_depth_ = 0;
  std::vector<Bracket> brackets_ = {Bracket{}};
  clang::tok::TokenKind previous_ = clang::tok::unknown;
};

}  // namespace weft::compiler

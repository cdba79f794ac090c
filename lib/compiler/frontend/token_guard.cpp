// Bounds how deep Clang can recurse. Nesting shows in the parser's own stack, which is measured. A chain of operators
// does not, since it is parsed in a loop and only walked recursively later, so those are counted.
#include "lib/compiler/frontend/token_guard.h"

#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/limits.h"

namespace weft::compiler {
namespace {

namespace tok = clang::tok;

/// The rest is for the walks over the tree, whose frames are larger than the parser's.
constexpr std::uintptr_t kParserStackBytes = kJobStackBytes / 8;

std::uintptr_t stack_position() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

}  // namespace

TokenGuard::TokenGuard() : stack_start_(stack_position()) {}

std::string TokenGuard::check(tok::TokenKind kind, bool parsed) {
  if (++tokens_ > kMaxTokens) return "the source expands to more than " + std::to_string(kMaxTokens) + " tokens";
  if (stack_position() + kParserStackBytes < stack_start_) return "the source is nested too deeply";
  if (!parsed) return {};
  if (kind == tok::kw_asm) return "assembly is not supported";

  count_operators(kind);
  count_type_depth(kind);
  previous_ = kind;
  if (type_depth_ > kMaxBracketDepth) return "a type is nested too deeply";
  if (operators_ <= kMaxOperatorsInStatement) return {};
  return "a statement has more than " + std::to_string(kMaxOperatorsInStatement) + " operators";
}

void TokenGuard::count_type_depth(tok::TokenKind kind) {
  if (kind == tok::star || (kind == tok::l_square && previous_ == tok::r_square)) {
    ++type_depth_;
  } else if (previous_ != tok::l_square && (kind == tok::identifier || tok::isLiteral(kind))) {
    type_depth_ = 0;
  }
}

void TokenGuard::count_operators(tok::TokenKind kind) {
  const Bracket inner = brackets_.back();
  switch (kind) {
    case tok::l_brace: {
      const bool is_row = inner.is_list && (previous_ == tok::l_brace || previous_ == tok::comma);
      brackets_.push_back({operators_, is_row || previous_ == tok::equal});
      break;
    }
    case tok::l_paren:
    case tok::l_square: brackets_.push_back({++operators_, false}); break;
    case tok::r_brace:
      // A function's body ends its declaration as a semicolon would.
      operators_ = brackets_.size() == 2 && !inner.is_list ? 0 : inner.operators;
      [[fallthrough]];
    case tok::r_paren:
    case tok::r_square:
      if (brackets_.size() > 1) brackets_.pop_back();
      break;
    case tok::semi: operators_ = inner.operators; break;
    case tok::comma: operators_ = inner.is_list ? inner.operators : operators_ + 1; break;
    default: operators_ += tok::getPunctuatorSpelling(kind) != nullptr ? 1 : 0;
  }
}

}  // namespace weft::compiler

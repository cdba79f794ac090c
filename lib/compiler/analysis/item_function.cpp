#include "lib/compiler/analysis/item_function.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include <string>

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr const char* kDimension = "weft.dimension";
constexpr const char* kAlignment = "weft.alignment";
constexpr const char* kVarying = "weft.varying";

std::optional<std::uint64_t> number(const Argument& parameter, StringRef name) {
  const Attribute attribute = parameter.getAttributes().getAttribute(name);
  std::uint64_t value = 0;
  if (!attribute.isValid() || attribute.getValueAsString().getAsInteger(10, value)) return std::nullopt;
  return value;
}

void set_number(Argument& parameter, StringRef name, std::uint64_t value) {
  parameter.addAttr(Attribute::get(parameter.getContext(), name, std::to_string(value)));
}

}  // namespace

void mark_id(Argument& parameter, unsigned dimension, std::uint64_t alignment) {
  set_number(parameter, kDimension, dimension);
  set_number(parameter, kAlignment, alignment);
}

std::optional<unsigned> id_dimension(const Argument& parameter) { return number(parameter, kDimension); }

std::uint64_t id_alignment(const Argument& parameter) { return number(parameter, kAlignment).value_or(1); }

void mark_varying(Argument& parameter) { parameter.addAttr(Attribute::get(parameter.getContext(), kVarying)); }

bool is_marked_varying(const Argument& parameter) { return parameter.getAttributes().hasAttribute(kVarying); }

Function& clone(Function& function, const Twine& name) {
  ValueToValueMapTy map;
  Function* copy = CloneFunction(&function, map);
  copy->setName(name);
  return *copy;
}

}  // namespace weft::compiler

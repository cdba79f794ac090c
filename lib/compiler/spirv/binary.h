// A validated SPIR-V module as a list of instructions, with look-up by id.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace weft::spirv {

using Id = std::uint32_t;

struct Instruction {
  spv::Op opcode = spv::OpNop;
  Id type = 0;
  Id id = 0;
  std::span<const std::uint32_t> operands;  ///< The words after the result's type and id.

  std::size_t size() const { return operands.size(); }

  /// Refuses the instruction if it is too short.
  std::uint32_t operator[](std::size_t index) const;

  /// The literal string that starts at an operand.
  std::string text(std::size_t index) const;

  /// Ends the build with a message that names this instruction.
  [[noreturn]] void refuse(const std::string& reason = "is not supported") const;
};

class Binary {
 public:
  explicit Binary(std::string_view bytes);
  Binary(const Binary&) = delete;
  Binary& operator=(const Binary&) = delete;

  std::span<const Instruction> instructions() const { return instructions_; }
  const Instruction& definition(Id id) const;

  /// The definition of the type of a value.
  const Instruction& type_of(Id id) const { return definition(definition(id).type); }

  /// What `OpName` calls an id, or nothing.
  std::string name(Id id) const;

  /// The `OpDecorate` that gives an id this decoration, directly or through a group. Its literals start at operand 2.
  const Instruction* decoration(Id id, spv::Decoration kind) const;

  bool has_parameter_attribute(Id id, spv::FunctionParameterAttribute attribute) const;

 private:
  void index(const Instruction& instruction);
  std::span<const Instruction* const> decorations(Id id) const;

  std::vector<std::uint32_t> words_;
  std::vector<Instruction> instructions_;
  std::unordered_map<Id, const Instruction*> definitions_;
  std::unordered_map<Id, const Instruction*> names_;
  std::unordered_map<Id, std::vector<const Instruction*>> decorations_;
};

}  // namespace weft::spirv

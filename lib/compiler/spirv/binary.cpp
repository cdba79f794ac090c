// Validates a module with SPIRV-Tools, and cuts it into instructions.
#define SPV_ENABLE_UTILITY_CODE
#include "lib/compiler/spirv/binary.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/limits.h"
#include "lib/compiler/spirv/layout.h"

namespace weft::spirv {
namespace {

constexpr std::size_t kHeaderWords = 5;

[[noreturn]] void refuse_module(const std::string& reason) {
  throw compiler::Refusal("the SPIR-V module " + reason, compiler::Status::kInvalidInput);
}

std::vector<std::uint32_t> native_words(std::string_view bytes) {
  if (bytes.size() > compiler::kMaxInputBytes) refuse_module("is too large");
  if (bytes.size() < kHeaderWords * 4 || bytes.size() % 4 != 0) refuse_module("is cut short, or is not SPIR-V");
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  if (words.front() == __builtin_bswap32(spv::MagicNumber)) {
    for (std::uint32_t& word : words) word = __builtin_bswap32(word);
  }
  return words;
}

/// The rules of SPIR-V itself. Those of SPIRV-Tools' OpenCL environments end at 2.2.
std::optional<std::string> first_fault(const std::vector<std::uint32_t>& words) {
  const std::unique_ptr<spv_context_t, void (*)(spv_context)> context(spvContextCreate(SPV_ENV_UNIVERSAL_1_6),
                                                                      spvContextDestroy);
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t result = spvValidateBinary(context.get(), words.data(), words.size(), &diagnostic);
  std::string reason = diagnostic != nullptr ? diagnostic->error : "";
  spvDiagnosticDestroy(diagnostic);
  reason.erase(reason.find_last_not_of('\n') + 1);
  return result != SPV_SUCCESS ? std::optional(reason) : std::nullopt;
}

std::vector<std::uint32_t> valid_words(std::string_view bytes) {
  constexpr std::uint32_t kVersion14 = 0x10400;
  std::vector<std::uint32_t> words = native_words(bytes);
  const std::optional<std::string> fault = first_fault(words);
  if (!fault) return words;
  std::vector<std::uint32_t> repaired = with_valid_layout(std::span(words).subspan(kHeaderWords));
  const bool is_whole = kHeaderWords + repaired.size() == words.size();
  if (words[1] >= kVersion14) repaired = with_whole_interfaces(repaired);
  repaired.insert(repaired.begin(), words.begin(), words.begin() + kHeaderWords);
  if (!is_whole || repaired == words || first_fault(repaired)) refuse_module("is not valid: " + *fault);
  return repaired;
}

Instruction decode(std::span<const std::uint32_t> words) {
  Instruction instruction{.opcode = static_cast<spv::Op>(words.front() & spv::OpCodeMask),
                          .operands = words.subspan(1)};
  bool has_id = false;
  bool has_type = false;
  spv::HasResultAndType(instruction.opcode, &has_id, &has_type);
  std::size_t next = 0;
  if (has_type) instruction.type = instruction[next++];
  if (has_id) instruction.id = instruction[next++];
  instruction.operands = instruction.operands.subspan(next);
  return instruction;
}

}  // namespace

std::uint32_t Instruction::operator[](std::size_t index) const {
  if (index >= size()) refuse("has too few operands");
  return operands[index];
}

std::string Instruction::text(std::size_t index) const {
  std::string result;
  for (;; ++index) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      const char c = static_cast<char>((*this)[index] >> shift);
      if (c == '\0') return result;
      result += c;
    }
  }
}

void Instruction::refuse(const std::string& reason) const {
  const std::string result = id != 0 ? "%" + std::to_string(id) + " = " : "";
  throw compiler::Refusal("the SPIR-V instruction '" + result + "Op" + spvOpcodeString(opcode) + "' " + reason);
}

Binary::Binary(std::string_view bytes) : words_(valid_words(bytes)) {
  for (auto rest = std::span(words_).subspan(kHeaderWords); !rest.empty();) {
    const std::size_t count = rest.front() >> spv::WordCountShift;
    if (count == 0 || count > rest.size()) refuse_module("is cut short");
    instructions_.push_back(decode(rest.first(count)));
    rest = rest.subspan(count);
  }
  for (const Instruction& instruction : instructions_) index(instruction);
}

void Binary::index(const Instruction& instruction) {
  if (instruction.id != 0) definitions_[instruction.id] = &instruction;
  switch (instruction.opcode) {
    case spv::OpName: names_[instruction[0]] = &instruction; break;
    case spv::OpDecorate: decorations_[instruction[0]].push_back(&instruction); break;
    case spv::OpGroupDecorate: {
      const std::vector<const Instruction*> group = decorations_[instruction[0]];
      for (const Id target : instruction.operands.subspan(1)) {
        decorations_[target].insert(decorations_[target].end(), group.begin(), group.end());
      }
      break;
    }
    case spv::OpMemoryModel:
      if (instruction[1] != spv::MemoryModelOpenCL) refuse_module("is not for OpenCL: see its OpMemoryModel");
      if (instruction[0] != spv::AddressingModelPhysical64) refuse_module("needs Physical64 in its OpMemoryModel");
      break;
    default: break;
  }
}

const Instruction& Binary::definition(Id id) const {
  const auto found = definitions_.find(id);
  if (found == definitions_.end()) refuse_module("uses an id with no type, or the undefined %" + std::to_string(id));
  return *found->second;
}

std::string Binary::name(Id id) const {
  const auto found = names_.find(id);
  return found != names_.end() ? found->second->text(1) : "";
}

std::span<const Instruction* const> Binary::decorations(Id id) const {
  const auto found = decorations_.find(id);
  if (found == decorations_.end()) return {};
  return found->second;
}

const Instruction* Binary::decoration(Id id, spv::Decoration kind) const {
  const auto all = decorations(id);
  const auto found = std::ranges::find_if(all, [&](const Instruction* decoration) { return (*decoration)[1] == kind; });
  return found != all.end() ? *found : nullptr;
}

bool Binary::has_parameter_attribute(Id id, spv::FunctionParameterAttribute attribute) const {
  return std::ranges::any_of(decorations(id), [&](const Instruction* decoration) {
    return (*decoration)[1] == spv::DecorationFuncParamAttr && (*decoration)[2] == attribute;
  });
}

}  // namespace weft::spirv

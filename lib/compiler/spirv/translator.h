// The state of one module's translation, and what the files for each family of instructions share.
#pragma once

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/spirv/binary.h"
#include "lib/compiler/spirv/mangle.h"

namespace weft::spirv {

/// SPIR-V's integers have no sign, so each use of a built-in says which overload it means.
enum class Sign : std::uint8_t { kSigned, kUnsigned };

struct Argument {
  llvm::Value* value;
  Parameter parameter;
};

using Arguments = llvm::SmallVector<Argument, 4>;

class Translator : public llvm::IRBuilder<> {
 public:
  Translator(const Binary& binary, llvm::Module& module)
      : IRBuilder(module.getContext()), binary(binary), module(module) {}

  const Binary& binary;
  llvm::Module& module;
  const Instruction* current = nullptr;  ///< The instruction that a refusal names.
  bool may_contract = true;

  void define(Id id, llvm::Type* type) { types_[id] = type; }
  void define(Id id, llvm::Value* value) { values_[id] = value; }

  /// Forgets what stands for the built-in variables in the function before.
  void begin_function() { builtin_variables_.clear(); }

  void require(bool condition, const char* reason = "has an operand of the wrong type") const {
    if (!condition) current->refuse(reason);
  }

  llvm::Type* type(Id id);
  llvm::Type* sized_type(Id id);
  llvm::Type* result_type() { return type(current->type); }

  /// What a pointer value points to. For `void`, bytes.
  llvm::Type* pointee(Id pointer);

  llvm::Value* value(Id id);
  llvm::Value* operand(std::size_t index) { return value((*current)[index]); }
  llvm::Value* integer_operand(std::size_t index, unsigned bits);
  llvm::Value* pointer_operand(std::size_t index, AddressSpace space);
  std::uint64_t constant(Id id);

  llvm::PointerType* pointer_type(AddressSpace space) { return compiler::pointer_type(Context, space); }
  llvm::AllocaInst* create_variable(llvm::Type* type);

  /// A scalar or a vector of numbers.
  Argument number(llvm::Value* value, Sign sign = Sign::kSigned) const;
  Argument pointer(Id id, Sign sign, bool is_const);

  /// A value of an opaque type or an enumeration, by the name that Clang mangles it with.
  static Argument named(llvm::Value* value, const std::string& name);

  llvm::CallInst* call_builtin(const llvm::Twine& name, llvm::Type* result, llvm::ArrayRef<Argument> arguments = {});
  llvm::CallInst* call_symbol(const llvm::Twine& symbol, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);

  static unsigned width(const llvm::Type* type);
  llvm::Value* component(llvm::Value* value, unsigned index);

  /// A scalar or a vector of `type`, from a function of the component's index.
  llvm::Value* from_components(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> make);

 private:
  std::string type_code(llvm::Type* type, Sign sign) const;

  std::unordered_map<Id, llvm::Type*> types_;
  std::unordered_map<Id, llvm::Value*> values_;
  std::unordered_map<Id, llvm::Value*> builtin_variables_;
};

/// The OpenCL C name of a scalar or vector type: "uint4".
std::string type_name(const llvm::Type* type, Sign sign);

/// "_rte" and so on.
const char* rounding_suffix(const Translator& t, std::uint32_t mode);

AddressSpace address_space(const Translator& t, std::uint32_t storage_class);

/// "work_group_" or "sub_group_", for the id of an execution scope.
std::string group_prefix(Translator& t, Id scope);

/// The name of an `OpTypeImage` without "_t" and access: "image2d_array".
std::string image_name(const Instruction& image_type);

/// An image operand, as a built-in's parameter.
Argument image_argument(Translator& t, std::size_t index);

/// The type's own, or more if a decoration of the variable asks for it.
llvm::Align variable_alignment(Translator& t, Id variable, llvm::Type* type);

bool is_builtin_variable(const Translator& t, const Instruction& variable);

/// A private copy of a built-in variable, made at the start of the current function.
llvm::Value* copy_builtin_variable(Translator& t, const Instruction& variable);

// Each of these translates `t.current` if it belongs to the family, and returns its value or, where it has none,
// anything but null.
llvm::Value* translate_arithmetic(Translator& t, const Instruction& in);
llvm::Value* translate_conversion(Translator& t, const Instruction& in);
llvm::Value* translate_composite(Translator& t, const Instruction& in);
llvm::Value* translate_memory(Translator& t, const Instruction& in);
llvm::Value* translate_synchronization(Translator& t, const Instruction& in);
llvm::Value* translate_extended(Translator& t, const Instruction& in);
llvm::Value* translate_image(Translator& t, const Instruction& in);
llvm::Value* translate_group(Translator& t, const Instruction& in);
llvm::Value* translate_queue(Translator& t, const Instruction& in);

/// Any instruction that computes a value or has an effect, but for control flow.
llvm::Value* translate_operation(Translator& t, const Instruction& in);

/// From `OpFunction` to `OpFunctionEnd`. The function is declared already.
void translate_function(Translator& t, std::span<const Instruction> instructions);

/// Adds the kernel for an `OpEntryPoint`.
void translate_entry_point(Translator& t, const Instruction& entry_point);

/// The `OpFunctionParameter`s that follow an `OpFunction`.
std::vector<const Instruction*> parameters_of(const Binary& binary, const Instruction& function);

/// Calls a function of the module, with the attributes of its parameters.
llvm::CallInst* call_function(Translator& t, Id function, llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace weft::spirv

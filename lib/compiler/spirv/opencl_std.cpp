// The extended instruction set OpenCL.std. Nearly every instruction is the built-in function of its name.
#include <llvm/ADT/StringExtras.h>
#include <spirv/unified1/OpenCL.std.h>

#include <array>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

/// Instructions with consecutive numbers. As in the specification, "s_" and "u_" give the sign of the integers.
struct Run {
  std::uint32_t first;
  const char* names;
};

constexpr std::array kRuns = std::to_array<Run>({
    {OpenCLLIB::Acos,
     "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi erfc erf "
     "exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma lgamma_r log log2 "
     "log10 log1p logb mad maxmag minmag modf u_nan nextafter pow pown powr remainder remquo rint rootn round rsqrt "
     "sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc"},
    {OpenCLLIB::Half_cos,
     "half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip "
     "half_rsqrt half_sin half_sqrt half_tan"},
    {OpenCLLIB::Native_cos,
     "native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2 native_log10 native_powr "
     "native_recip native_rsqrt native_sin native_sqrt native_tan"},
    {OpenCLLIB::FClamp, "clamp degrees max min mix radians step smoothstep sign"},
    {OpenCLLIB::Cross, "cross distance length normalize fast_distance fast_length fast_normalize"},
    {OpenCLLIB::SAbs,
     "s_abs s_abs_diff s_add_sat u_add_sat s_hadd u_hadd s_rhadd u_rhadd s_clamp u_clamp clz ctz s_mad_hi u_mad_sat "
     "s_mad_sat s_max u_max s_min u_min s_mul_hi rotate s_sub_sat u_sub_sat u_upsample s_upsample popcount s_mad24 "
     "u_mad24 s_mul24 u_mul24"},
    {OpenCLLIB::Shuffle, "u_shuffle u_shuffle2"},
    {OpenCLLIB::Bitselect, "bitselect select"},
    {OpenCLLIB::UAbs, "u_abs u_abs_diff u_mul_hi u_mad_hi"},
});

constexpr std::size_t kFirstOperand = 2;

llvm::StringRef find_name(std::uint32_t number) {
  for (const Run& run : kRuns) {
    std::uint32_t next = run.first;
    for (const llvm::StringRef name : llvm::split(run.names, ' ')) {
      if (next++ == number) return name;
    }
  }
  return {};
}

llvm::Value* call_by_name(Translator& t, const Instruction& in, llvm::StringRef name) {
  Sign sign = name.consume_front("u_") ? Sign::kUnsigned : Sign::kSigned;
  name.consume_front("s_");
  Arguments arguments;
  for (const Id id : in.operands.subspan(kFirstOperand)) {
    const bool is_pointer = t.value(id)->getType()->isPointerTy();
    arguments.push_back(is_pointer ? t.pointer(id, sign, /*is_const=*/false) : t.number(t.value(id), sign));
    if (name == "upsample") sign = Sign::kUnsigned;
  }
  return t.call_builtin(name, t.result_type(), arguments);
}

std::string width_suffix(const llvm::Type* type) {
  return type->isVectorTy() ? std::to_string(Translator::width(type)) : "";
}

llvm::Value* vector_load(Translator& t, const Instruction& in, const char* name) {
  return t.call_builtin(
      name + width_suffix(t.result_type()), t.result_type(),
      {t.number(t.integer_operand(2, 64), Sign::kUnsigned), t.pointer(in[3], Sign::kSigned, /*is_const=*/true)});
}

/// A rounding mode may follow the data, the offset and the pointer.
llvm::Value* vector_store(Translator& t, const Instruction& in, const char* name) {
  return t.call_builtin(name + width_suffix(t.operand(2)->getType()) + (in.size() > 5 ? rounding_suffix(t, in[5]) : ""),
                        t.getVoidTy(),
                        {t.number(t.operand(2)), t.number(t.integer_operand(3, 64), Sign::kUnsigned),
                         t.pointer(in[4], Sign::kSigned, /*is_const=*/false)});
}

llvm::Value* print(Translator& t, const Instruction& in) {
  llvm::SmallVector<llvm::Value*> arguments = {t.pointer_operand(kFirstOperand, AddressSpace::kConstant)};
  for (const Id id : in.operands.subspan(kFirstOperand + 1)) arguments.push_back(t.value(id));
  auto* type = llvm::FunctionType::get(t.getInt32Ty(), arguments.front()->getType(), /*isVarArg=*/true);
  return t.CreateCall(t.module.getOrInsertFunction("printf", type), arguments);
}

}  // namespace

llvm::Value* translate_extended(Translator& t, const Instruction& in) {
  if (in.opcode != spv::OpExtInst) return nullptr;
  const std::string set = t.binary.definition(in[0]).text(0);
  if (set != "OpenCL.std") in.refuse("is from the unsupported set '" + set + "'");
  switch (in[1]) {
    case OpenCLLIB::Vloadn: return vector_load(t, in, "vload");
    case OpenCLLIB::Vload_half:
    case OpenCLLIB::Vload_halfn: return vector_load(t, in, "vload_half");
    case OpenCLLIB::Vloada_halfn: return vector_load(t, in, "vloada_half");
    case OpenCLLIB::Vstoren: return vector_store(t, in, "vstore");
    case OpenCLLIB::Vstore_half:
    case OpenCLLIB::Vstore_half_r:
    case OpenCLLIB::Vstore_halfn:
    case OpenCLLIB::Vstore_halfn_r: return vector_store(t, in, "vstore_half");
    case OpenCLLIB::Vstorea_halfn:
    case OpenCLLIB::Vstorea_halfn_r: return vector_store(t, in, "vstorea_half");
    case OpenCLLIB::Printf: return print(t, in);
    case OpenCLLIB::Prefetch:
      return t.call_builtin(
          "prefetch", t.getVoidTy(),
          {t.pointer(in[2], Sign::kSigned, /*is_const=*/true), t.number(t.integer_operand(3, 64), Sign::kUnsigned)});
    default: break;
  }
  const llvm::StringRef name = find_name(in[1]);
  if (name.empty()) in.refuse("has the unknown number " + std::to_string(in[1]));
  return call_by_name(t, in, name);
}

}  // namespace weft::spirv

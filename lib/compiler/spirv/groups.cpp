// The instructions that involve a work-group or a sub-group.
#include <array>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

struct Arithmetic {
  spv::Op uniform;
  spv::Op non_uniform;
  const char* name;
  Sign sign = Sign::kSigned;
};

constexpr std::array kArithmetic = std::to_array<Arithmetic>({
    {spv::OpGroupIAdd, spv::OpGroupNonUniformIAdd, "add"},
    {spv::OpGroupFAdd, spv::OpGroupNonUniformFAdd, "add"},
    {spv::OpGroupIMulKHR, spv::OpGroupNonUniformIMul, "mul"},
    {spv::OpGroupFMulKHR, spv::OpGroupNonUniformFMul, "mul"},
    {spv::OpGroupSMin, spv::OpGroupNonUniformSMin, "min"},
    {spv::OpGroupUMin, spv::OpGroupNonUniformUMin, "min", Sign::kUnsigned},
    {spv::OpGroupFMin, spv::OpGroupNonUniformFMin, "min"},
    {spv::OpGroupSMax, spv::OpGroupNonUniformSMax, "max"},
    {spv::OpGroupUMax, spv::OpGroupNonUniformUMax, "max", Sign::kUnsigned},
    {spv::OpGroupFMax, spv::OpGroupNonUniformFMax, "max"},
    {spv::OpGroupBitwiseAndKHR, spv::OpGroupNonUniformBitwiseAnd, "and"},
    {spv::OpGroupBitwiseOrKHR, spv::OpGroupNonUniformBitwiseOr, "or"},
    {spv::OpGroupBitwiseXorKHR, spv::OpGroupNonUniformBitwiseXor, "xor"},
    {spv::OpGroupLogicalAndKHR, spv::OpGroupNonUniformLogicalAnd, "logical_and"},
    {spv::OpGroupLogicalOrKHR, spv::OpGroupNonUniformLogicalOr, "logical_or"},
    {spv::OpGroupLogicalXorKHR, spv::OpGroupNonUniformLogicalXor, "logical_xor"},
});

/// A built-in that takes `values` of the result's type after the scope, and then lane numbers.
struct Exchange {
  spv::Op opcode;
  const char* name;
  bool has_scope = true;
  unsigned values = 1;
};

constexpr std::array kExchanges = std::to_array<Exchange>({
    {spv::OpGroupAll, "all"},
    {spv::OpGroupAny, "any"},
    {spv::OpGroupNonUniformAll, "non_uniform_all"},
    {spv::OpGroupNonUniformAny, "non_uniform_any"},
    {spv::OpGroupNonUniformBroadcast, "non_uniform_broadcast"},
    {spv::OpGroupNonUniformBroadcastFirst, "broadcast_first"},
    {spv::OpGroupNonUniformShuffle, "shuffle"},
    {spv::OpGroupNonUniformShuffleXor, "shuffle_xor"},
    {spv::OpGroupNonUniformShuffleUp, "shuffle_up"},
    {spv::OpGroupNonUniformShuffleDown, "shuffle_down"},
    {spv::OpSubgroupShuffleINTEL, "intel_sub_group_shuffle", false},
    {spv::OpSubgroupShuffleXorINTEL, "intel_sub_group_shuffle_xor", false},
    {spv::OpSubgroupShuffleUpINTEL, "intel_sub_group_shuffle_up", false, 2},
    {spv::OpSubgroupShuffleDownINTEL, "intel_sub_group_shuffle_down", false, 2},
});

Argument lane(Translator& t, std::size_t index) { return t.number(t.integer_operand(index, 32), Sign::kUnsigned); }

/// OpenCL C has `int` for booleans.
Argument scalar_argument(Translator& t, llvm::Value* value, Sign sign = Sign::kSigned) {
  return t.number(value->getType()->isIntegerTy(1) ? t.CreateZExt(value, t.getInt32Ty()) : value, sign);
}

/// Calls a built-in on each component of the `count` operands from `first`, followed by the arguments in `rest`.
llvm::Value* by_component(Translator& t, const std::string& name, std::size_t first, unsigned count,
                          const Arguments& rest, Sign sign = Sign::kSigned) {
  return t.from_components(t.result_type(), [&](unsigned i) {
    Arguments arguments;
    for (std::size_t k = first; k < first + count; ++k)
      arguments.push_back(scalar_argument(t, t.component(t.operand(k), i), sign));
    arguments.append(rest);
    llvm::Value* result = t.call_builtin(name, arguments.front().value->getType(), arguments);
    return t.result_type()->isIntOrIntVectorTy(1) ? t.CreateIsNotNull(result) : result;
  });
}

llvm::Value* arithmetic(Translator& t, const Instruction& in, const Arithmetic& row) {
  constexpr std::array kSpans = {"reduce_", "scan_inclusive_", "scan_exclusive_"};
  if (in[1] == spv::GroupOperationClusteredReduce) {
    return by_component(t, group_prefix(t, in[0]) + "clustered_reduce_" + row.name, 2, 1, {lane(t, 3)}, row.sign);
  }
  t.require(in[1] < kSpans.size(), "has an unsupported group operation");
  const char* kind = in.opcode == row.non_uniform ? "non_uniform_" : "";
  return by_component(t, group_prefix(t, in[0]) + kind + kSpans[in[1]] + row.name, 2, 1, {}, row.sign);
}

llvm::Value* exchange(Translator& t, const Instruction& in, const Exchange& row) {
  const std::size_t first = row.has_scope ? 1 : 0;
  Arguments lanes;
  for (std::size_t i = first + row.values; i < in.size(); ++i) lanes.push_back(lane(t, i));
  return by_component(t, (row.has_scope ? group_prefix(t, in[0]) : "") + row.name, first, row.values, lanes);
}

llvm::Value* broadcast(Translator& t, const Instruction& in) {
  const std::string prefix = group_prefix(t, in[0]);
  llvm::Value* id = t.operand(2);
  t.require(id->getType()->isIntOrIntVectorTy());
  llvm::Type* type = t.constant(in[0]) == spv::ScopeWorkgroup ? t.getInt64Ty() : t.getInt32Ty();
  Arguments ids;
  for (unsigned i = 0; i < Translator::width(id->getType()); ++i) {
    ids.push_back(t.number(t.CreateZExtOrTrunc(t.component(id, i), type), Sign::kUnsigned));
  }
  return by_component(t, prefix + "broadcast", 1, 1, ids);
}

llvm::Value* all_equal(Translator& t, const Instruction& in) {
  llvm::Value* result = t.getTrue();
  for (unsigned i = 0; i < Translator::width(t.operand(1)->getType()); ++i) {
    const Argument value = scalar_argument(t, t.component(t.operand(1), i));
    result = t.CreateAnd(result, t.CreateIsNotNull(t.call_builtin(group_prefix(t, in[0]) + "non_uniform_all_equal",
                                                                  t.getInt32Ty(), value)));
  }
  return result;
}

/// A built-in with a 32-bit result, which may stand for a boolean.
llvm::Value* ask(Translator& t, const Instruction& in, const char* name, llvm::ArrayRef<Argument> arguments) {
  t.require(t.result_type()->isIntegerTy());
  llvm::Value* result = t.call_builtin(group_prefix(t, in[0]) + name, t.getInt32Ty(), arguments);
  return t.result_type()->isIntegerTy(1) ? t.CreateIsNotNull(result) : t.CreateZExtOrTrunc(result, t.result_type());
}

Argument ballot(Translator& t, std::size_t index) { return t.number(t.operand(index), Sign::kUnsigned); }

llvm::Value* count_bits(Translator& t, const Instruction& in) {
  constexpr std::array kNames = {"ballot_bit_count", "ballot_inclusive_scan", "ballot_exclusive_scan"};
  t.require(in[1] < kNames.size(), "has an unsupported group operation");
  return ask(t, in, kNames[in[1]], ballot(t, 2));
}

llvm::Value* async_copy(Translator& t, const Instruction& in) {
  t.require(t.constant(in[0]) == spv::ScopeWorkgroup, "is supported for work-groups only");
  return t.call_builtin(
      "async_work_group_strided_copy", t.result_type(),
      {t.pointer(in[1], Sign::kSigned, /*is_const=*/false), t.pointer(in[2], Sign::kSigned, /*is_const=*/true),
       t.number(t.integer_operand(3, 64), Sign::kUnsigned), t.number(t.integer_operand(4, 64), Sign::kUnsigned),
       Translator::named(t.operand(5), "ocl_event")});
}

llvm::Value* wait_events(Translator& t) {
  const Argument events = {t.pointer_operand(2, AddressSpace::kGeneric), {"9ocl_event", "U3AS4"}};
  return t.call_builtin("wait_group_events", t.getVoidTy(), {t.number(t.integer_operand(1, 32)), events});
}

/// Intel's block reads and writes have the type of their data in their names.
llvm::Value* block_access(Translator& t, const Instruction& in, bool of_image, bool writes) {
  Arguments arguments;
  if (of_image) {
    arguments = {image_argument(t, 0), t.number(t.operand(1))};
  } else {
    arguments = {t.pointer(in[0], Sign::kUnsigned, /*is_const=*/!writes)};
  }
  if (writes) arguments.push_back(t.number(t.operand(in.size() - 1), Sign::kUnsigned));
  const llvm::Type* data = writes ? arguments.back().value->getType() : t.result_type();
  const std::string suffix = type_name(data->getScalarType(), Sign::kUnsigned).substr(0, 2) +
                             (data->isVectorTy() ? std::to_string(Translator::width(data)) : "");
  return t.call_builtin((writes ? "intel_sub_group_block_write_" : "intel_sub_group_block_read_") + suffix,
                        writes ? t.getVoidTy() : t.result_type(), arguments);
}

llvm::Value* read_clock(Translator& t, const Instruction& in) {
  std::string scope = t.constant(in[0]) == spv::ScopeDevice ? "device_" : group_prefix(t, in[0]);
  scope.pop_back();
  return t.call_builtin((t.result_type()->isVectorTy() ? "clock_read_hilo_" : "clock_read_") + scope, t.result_type());
}

}  // namespace

std::string group_prefix(Translator& t, Id scope) {
  const std::uint64_t value = t.constant(scope);
  t.require(value == spv::ScopeWorkgroup || value == spv::ScopeSubgroup,
            "needs the scope of a work-group or a sub-group");
  return value == spv::ScopeWorkgroup ? "work_group_" : "sub_group_";
}

llvm::Value* translate_group(Translator& t, const Instruction& in) {
  for (const Arithmetic& row : kArithmetic) {
    if (in.opcode == row.uniform || in.opcode == row.non_uniform) return arithmetic(t, in, row);
  }
  for (const Exchange& row : kExchanges) {
    if (in.opcode == row.opcode) return exchange(t, in, row);
  }
  switch (in.opcode) {
    case spv::OpGroupBroadcast: return broadcast(t, in);
    case spv::OpGroupNonUniformRotateKHR:
      if (in.size() > 3)
        return by_component(t, "sub_group_clustered_rotate", 1, 1, {t.number(t.integer_operand(2, 32)), lane(t, 3)});
      return by_component(t, "sub_group_rotate", 1, 1, {t.number(t.integer_operand(2, 32))});
    case spv::OpGroupNonUniformElect: return ask(t, in, "elect", {});
    case spv::OpGroupNonUniformAllEqual: return all_equal(t, in);
    case spv::OpGroupNonUniformBallot:
      return t.call_builtin(group_prefix(t, in[0]) + "ballot", t.result_type(), scalar_argument(t, t.operand(1)));
    case spv::OpGroupNonUniformInverseBallot: return ask(t, in, "inverse_ballot", ballot(t, 1));
    case spv::OpGroupNonUniformBallotBitExtract: return ask(t, in, "ballot_bit_extract", {ballot(t, 1), lane(t, 2)});
    case spv::OpGroupNonUniformBallotBitCount: return count_bits(t, in);
    case spv::OpGroupNonUniformBallotFindLSB: return ask(t, in, "ballot_find_lsb", ballot(t, 1));
    case spv::OpGroupNonUniformBallotFindMSB: return ask(t, in, "ballot_find_msb", ballot(t, 1));
    case spv::OpGroupAsyncCopy: return async_copy(t, in);
    case spv::OpGroupWaitEvents: return wait_events(t);
    case spv::OpSubgroupBlockReadINTEL: return block_access(t, in, false, false);
    case spv::OpSubgroupBlockWriteINTEL: return block_access(t, in, false, true);
    case spv::OpSubgroupImageBlockReadINTEL: return block_access(t, in, true, false);
    case spv::OpSubgroupImageBlockWriteINTEL: return block_access(t, in, true, true);
    case spv::OpReadClockKHR: return read_clock(t, in);
    default: return nullptr;
  }
}

}  // namespace weft::spirv

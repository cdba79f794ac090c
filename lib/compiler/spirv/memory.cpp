// Variables, loads, stores and address arithmetic; then atomics and barriers.
#include <array>
#include <bit>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;

struct MemoryAccess {
  llvm::MaybeAlign alignment;
  bool is_volatile = false;
};

llvm::Align checked_alignment(const Translator& t, std::uint32_t bytes) {
  t.require(bytes == 0 || llvm::isPowerOf2_32(bytes), "has an alignment that is not a power of two");
  return llvm::MaybeAlign(bytes).valueOrOne();
}

/// Reads the optional memory operands at `index`, and moves past them.
MemoryAccess memory_access(const Translator& t, const Instruction& in, std::size_t& index) {
  if (index >= in.size()) return {};
  const std::uint32_t mask = in[index++];
  MemoryAccess access{.is_volatile = (mask & spv::MemoryAccessVolatileMask) != 0};
  if ((mask & spv::MemoryAccessAlignedMask) != 0) access.alignment = checked_alignment(t, in[index++]);
  return access;
}

/// With none stated, a vector may be the member of a packed structure, where an aligned move would fault.
llvm::Align alignment_of(const MemoryAccess& access, llvm::Type* type) {
  return access.alignment.value_or(llvm::MaybeAlign(type->getScalarSizeInBits() / 8).valueOrOne());
}

llvm::Value* load(Translator& t, const Instruction& in) {
  std::size_t next = 1;
  const MemoryAccess access = memory_access(t, in, next);
  llvm::Type* type = t.sized_type(in.type);
  return t.CreateAlignedLoad(type, t.operand(0), alignment_of(access, type), access.is_volatile);
}

llvm::Value* store(Translator& t, const Instruction& in) {
  std::size_t next = 2;
  const MemoryAccess access = memory_access(t, in, next);
  return t.CreateAlignedStore(t.operand(1), t.operand(0), alignment_of(access, t.operand(1)->getType()),
                              access.is_volatile);
}

llvm::Value* size_of(Translator& t, Id pointer, llvm::Type* type) {
  t.require(type->isIntegerTy());
  return t.CreateZExtOrTrunc(t.getInt64(t.module.getDataLayout().getTypeAllocSize(t.pointee(pointer))), type);
}

/// Producers also use it for moves, whose sides may overlap.
llvm::Value* copy(Translator& t, const Instruction& in) {
  const bool is_sized = in.opcode == spv::OpCopyMemorySized;
  std::size_t next = is_sized ? 3 : 2;
  const MemoryAccess to = memory_access(t, in, next);
  const MemoryAccess from = next < in.size() ? memory_access(t, in, next) : to;
  llvm::Value* size = is_sized ? t.integer_operand(2, 64) : size_of(t, in[0], t.getInt64Ty());
  return t.CreateMemMove(t.operand(0), to.alignment, t.operand(1), from.alignment, size,
                         to.is_volatile || from.is_volatile);
}

llvm::Value* variable(Translator& t, const Instruction& in) {
  llvm::AllocaInst* result = t.create_variable(t.pointee(in.id));
  result->setAlignment(variable_alignment(t, in.id, result->getAllocatedType()));
  if (in.size() > 1) t.CreateStore(t.operand(1), result);
  return result;
}

llvm::Value* access_chain(Translator& t, const Instruction& in, bool has_element, bool in_bounds) {
  llvm::Type* base = t.pointee(in[0]);
  llvm::SmallVector<llvm::Value*> indices;
  if (!has_element) indices.push_back(t.getInt64(0));
  for (const Id id : in.operands.subspan(1)) {
    t.require(t.value(id)->getType()->isIntegerTy());
    const llvm::Type* indexed = indices.empty() ? nullptr : llvm::GetElementPtrInst::getIndexedType(base, indices);
    indices.push_back(indexed != nullptr && indexed->isStructTy() ? t.getInt32(t.constant(id)) : t.value(id));
    t.require(llvm::GetElementPtrInst::getIndexedType(base, indices) != nullptr, "has an index that leads nowhere");
  }
  return t.CreateGEP(base, t.operand(0), indices, "",
                     in_bounds ? llvm::GEPNoWrapFlags::inBounds() : llvm::GEPNoWrapFlags::none());
}

llvm::Value* pointer_difference(Translator& t, const Instruction& in) {
  llvm::Value* bytes =
      t.CreateSub(t.CreatePtrToInt(t.operand(0), t.getInt64Ty()), t.CreatePtrToInt(t.operand(1), t.getInt64Ty()));
  return t.CreateSExtOrTrunc(t.CreateExactSDiv(bytes, size_of(t, in[0], t.getInt64Ty())), t.result_type());
}

// OpenCL C's flags for local and global memory are those of SPIR-V, shifted down.
constexpr unsigned kFenceShift = std::countr_zero<std::uint32_t>(spv::MemorySemanticsWorkgroupMemoryMask);

llvm::Value* pointer_semantics(Translator& t) {
  const Argument pointer = {t.pointer_operand(0, AddressSpace::kGeneric), {"v", "U3AS4K"}};
  return t.CreateShl(t.call_builtin("get_fence", t.getInt32Ty(), pointer), kFenceShift);
}

/// The strongest, if the semantics are not constant.
AtomicOrdering ordering(llvm::Value* semantics) {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(semantics);
  const std::uint64_t mask = constant != nullptr ? constant->getZExtValue() : ~0U;
  const bool acquires = (mask & (spv::MemorySemanticsAcquireMask | spv::MemorySemanticsAcquireReleaseMask)) != 0;
  const bool releases = (mask & (spv::MemorySemanticsReleaseMask | spv::MemorySemanticsAcquireReleaseMask)) != 0;
  if ((mask & spv::MemorySemanticsSequentiallyConsistentMask) != 0) return AtomicOrdering::SequentiallyConsistent;
  if (acquires) return releases ? AtomicOrdering::AcquireRelease : AtomicOrdering::Acquire;
  return releases ? AtomicOrdering::Release : AtomicOrdering::Monotonic;
}

/// A load or a store can only be relaxed, `natural` or sequentially consistent.
AtomicOrdering one_sided_ordering(Translator& t, AtomicOrdering natural) {
  const AtomicOrdering order = ordering(t.operand(2));
  return order == AtomicOrdering::Monotonic || order == natural ? order : AtomicOrdering::SequentiallyConsistent;
}

llvm::Value* atomic_load(Translator& t, const Instruction& in) {
  llvm::LoadInst* result = t.CreateLoad(t.sized_type(in.type), t.operand(0));
  result->setAtomic(one_sided_ordering(t, AtomicOrdering::Acquire));
  return result;
}

llvm::Value* atomic_store(Translator& t, llvm::Value* value) {
  llvm::StoreInst* result = t.CreateStore(value, t.operand(0));
  result->setAtomic(one_sided_ordering(t, AtomicOrdering::Release));
  return result;
}

llvm::Value* update(Translator& t, AtomicRMWInst::BinOp operation, llvm::Value* value) {
  return t.CreateAtomicRMW(operation, t.operand(0), value, llvm::MaybeAlign(), ordering(t.operand(2)));
}

llvm::Value* compare_exchange(Translator& t) {
  const AtomicOrdering order = ordering(t.operand(2));
  llvm::Value* pair = t.CreateAtomicCmpXchg(t.operand(0), t.operand(5), t.operand(4), llvm::MaybeAlign(), order,
                                            llvm::AtomicCmpXchgInst::getStrongestFailureOrdering(order));
  return t.CreateExtractValue(pair, 0);
}

struct Update {
  spv::Op opcode;
  AtomicRMWInst::BinOp operation;
};

constexpr std::array kUpdates = std::to_array<Update>({
    {spv::OpAtomicExchange, AtomicRMWInst::Xchg},
    {spv::OpAtomicIAdd, AtomicRMWInst::Add},
    {spv::OpAtomicISub, AtomicRMWInst::Sub},
    {spv::OpAtomicSMin, AtomicRMWInst::Min},
    {spv::OpAtomicUMin, AtomicRMWInst::UMin},
    {spv::OpAtomicSMax, AtomicRMWInst::Max},
    {spv::OpAtomicUMax, AtomicRMWInst::UMax},
    {spv::OpAtomicAnd, AtomicRMWInst::And},
    {spv::OpAtomicOr, AtomicRMWInst::Or},
    {spv::OpAtomicXor, AtomicRMWInst::Xor},
    {spv::OpAtomicFAddEXT, AtomicRMWInst::FAdd},
    {spv::OpAtomicFMinEXT, AtomicRMWInst::FMin},
    {spv::OpAtomicFMaxEXT, AtomicRMWInst::FMax},
});

Argument fence_flags(Translator& t, std::size_t semantics) {
  // The bit for images lies one further up in SPIR-V. Images are global memory here, so that flag serves for both.
  llvm::Value* flags = t.CreateLShr(t.integer_operand(semantics, 32), kFenceShift);
  return t.number(t.CreateOr(t.CreateAnd(flags, 3), t.CreateAnd(t.CreateLShr(flags, 2), 2)), Sign::kUnsigned);
}

Argument memory_scope(Translator& t, std::size_t scope) {
  // Clang's number for each of SPIR-V's scopes, one digit each from the right.
  constexpr std::uint32_t kScopes = 0x04123;
  llvm::Value* digit = t.CreateShl(t.CreateAnd(t.integer_operand(scope, 32), 7), 2);
  return Translator::named(t.CreateAnd(t.CreateLShr(t.getInt32(kScopes), digit), 7), "memory_scope");
}

llvm::Value* control_barrier(Translator& t, const Instruction& in) {
  return t.call_builtin(group_prefix(t, in[0]) + "barrier", t.getVoidTy(), {fence_flags(t, 2), memory_scope(t, 1)});
}

llvm::Value* memory_barrier(Translator& t) {
  const auto order = static_cast<std::uint32_t>(llvm::toCABI(ordering(t.operand(1))));
  return t.call_builtin("atomic_work_item_fence", t.getVoidTy(),
                        {fence_flags(t, 1), Translator::named(t.getInt32(order), "memory_order"), memory_scope(t, 0)});
}

}  // namespace

llvm::Align variable_alignment(Translator& t, Id variable, llvm::Type* type) {
  const Instruction* decoration = t.binary.decoration(variable, spv::DecorationAlignment);
  return std::max(t.module.getDataLayout().getABITypeAlign(type),
                  checked_alignment(t, decoration != nullptr ? (*decoration)[2] : 0));
}

llvm::Value* translate_memory(Translator& t, const Instruction& in) {
  switch (in.opcode) {
    case spv::OpVariable: return variable(t, in);
    case spv::OpLoad: return load(t, in);
    case spv::OpStore: return store(t, in);
    case spv::OpCopyMemory:
    case spv::OpCopyMemorySized: return copy(t, in);
    case spv::OpAccessChain: return access_chain(t, in, false, false);
    case spv::OpInBoundsAccessChain: return access_chain(t, in, false, true);
    case spv::OpPtrAccessChain: return access_chain(t, in, true, false);
    case spv::OpInBoundsPtrAccessChain: return access_chain(t, in, true, true);
    case spv::OpPtrDiff: return pointer_difference(t, in);
    case spv::OpSizeOf: return size_of(t, in[0], t.result_type());
    case spv::OpGenericPtrMemSemantics: return pointer_semantics(t);
    default: return nullptr;
  }
}

llvm::Value* translate_synchronization(Translator& t, const Instruction& in) {
  for (const Update& row : kUpdates) {
    if (row.opcode == in.opcode) return update(t, row.operation, t.operand(3));
  }
  switch (in.opcode) {
    case spv::OpAtomicLoad: return atomic_load(t, in);
    case spv::OpAtomicStore: return atomic_store(t, t.operand(3));
    case spv::OpAtomicIIncrement: return update(t, AtomicRMWInst::Add, llvm::ConstantInt::get(t.result_type(), 1));
    case spv::OpAtomicIDecrement: return update(t, AtomicRMWInst::Sub, llvm::ConstantInt::get(t.result_type(), 1));
    case spv::OpAtomicCompareExchange:
    case spv::OpAtomicCompareExchangeWeak: return compare_exchange(t);
    case spv::OpAtomicFlagTestAndSet: return t.CreateIsNotNull(update(t, AtomicRMWInst::Xchg, t.getInt32(1)));
    case spv::OpAtomicFlagClear: return atomic_store(t, t.getInt32(0));
    case spv::OpControlBarrier: return control_barrier(t, in);
    case spv::OpMemoryBarrier: return memory_barrier(t);
    default: return nullptr;
  }
}

}  // namespace weft::spirv

// Pipes and device-side enqueue, as the calls that Clang makes for them.
#include <array>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

/// An instruction whose operands are those of a function, after the scope if it has one.
struct Call {
  spv::Op opcode;
  const char* symbol;
  const char*
      operands;  ///< 'o' for an opaque value, 'i' for a 32-bit integer, 'p' and 'g' for generic and global pointers.
  bool has_scope = false;
};

constexpr std::array kCalls = std::to_array<Call>({
    {spv::OpReadPipe, "__read_pipe_2", "opii"},
    {spv::OpWritePipe, "__write_pipe_2", "opii"},
    {spv::OpReservedReadPipe, "__read_pipe_4", "ooipii"},
    {spv::OpReservedWritePipe, "__write_pipe_4", "ooipii"},
    {spv::OpReserveReadPipePackets, "__reserve_read_pipe", "oiii"},
    {spv::OpReserveWritePipePackets, "__reserve_write_pipe", "oiii"},
    {spv::OpCommitReadPipe, "__commit_read_pipe", "ooii"},
    {spv::OpCommitWritePipe, "__commit_write_pipe", "ooii"},
    {spv::OpGroupReserveReadPipePackets, "reserve_read_pipe", "oiii", true},
    {spv::OpGroupReserveWritePipePackets, "reserve_write_pipe", "oiii", true},
    {spv::OpGroupCommitReadPipe, "commit_read_pipe", "ooii", true},
    {spv::OpGroupCommitWritePipe, "commit_write_pipe", "ooii", true},
    {spv::OpGetNumPipePackets, "__get_pipe_num_packets_ro", "oii"},
    {spv::OpGetMaxPipePackets, "__get_pipe_max_packets_ro", "oii"},
    {spv::OpIsValidReserveId, "_Z19is_valid_reserve_id13ocl_reserveid", "o"},
    {spv::OpEnqueueMarker, "_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_", "oipp"},
    {spv::OpRetainEvent, "_Z12retain_event12ocl_clkevent", "o"},
    {spv::OpReleaseEvent, "_Z13release_event12ocl_clkevent", "o"},
    {spv::OpCreateUserEvent, "_Z17create_user_eventv", ""},
    {spv::OpIsValidEvent, "_Z14is_valid_event12ocl_clkevent", "o"},
    {spv::OpSetUserEventStatus, "_Z21set_user_event_status12ocl_clkeventi", "oi"},
    {spv::OpCaptureEventProfilingInfo, "_Z28capture_event_profiling_info12ocl_clkeventiPU3AS1v", "oig"},
    {spv::OpGetDefaultQueue, "_Z17get_default_queuev", ""},
});

llvm::Value* call(Translator& t, const Instruction& in, const Call& row) {
  llvm::SmallVector<llvm::Value*> arguments;
  std::size_t next = row.has_scope ? 1 : 0;
  for (const char kind : llvm::StringRef(row.operands)) {
    const AddressSpace space = kind == 'p' ? AddressSpace::kGeneric : AddressSpace::kGlobal;
    arguments.push_back(kind == 'i' ? t.integer_operand(next, 32) : t.pointer_operand(next, space));
    ++next;
  }
  return t.call_symbol((row.has_scope ? "__" + group_prefix(t, in[0]) : "") + row.symbol,
                       in.type != 0 ? t.sized_type(in.type) : t.getVoidTy(), arguments);
}

/// `ndrange_t`: the dimensions, then the offsets, the global sizes and the group sizes.
llvm::StructType* range_type(Translator& t) {
  llvm::Type* sizes = llvm::ArrayType::get(t.getInt64Ty(), 3);
  return llvm::StructType::get(t.getInt32Ty(), sizes, sizes, sizes);
}

llvm::Value* build_range(Translator& t) {
  const llvm::Type* given = t.operand(0)->getType();
  const unsigned dimensions = given->isArrayTy() ? std::min<std::uint64_t>(given->getArrayNumElements(), 3) : 1;
  llvm::Value* range = t.CreateInsertValue(llvm::Constant::getNullValue(range_type(t)), t.getInt32(dimensions), 0);
  constexpr std::array kMemberOfOperand = {2U, 3U, 1U};
  for (const auto [operand, member] : llvm::enumerate(kMemberOfOperand)) {
    t.require(t.operand(operand)->getType() == given);
    for (unsigned d = 0; d < dimensions; ++d) {
      llvm::Value* size = given->isArrayTy() ? t.CreateExtractValue(t.operand(operand), d) : t.operand(operand);
      t.require(size->getType()->isIntegerTy());
      range = t.CreateInsertValue(range, t.CreateZExt(size, t.getInt64Ty()), {member, d});
    }
  }
  return range;
}

/// Producers pass the range itself or its address.
llvm::Value* range_address(Translator& t, std::size_t index) {
  if (t.operand(index)->getType()->isPointerTy()) return t.pointer_operand(index, AddressSpace::kPrivate);
  t.require(t.operand(index)->getType() == range_type(t));
  llvm::Value* copy = t.create_variable(range_type(t));
  t.CreateStore(t.operand(index), copy);
  return copy;
}

/// A kernel that calls `invoke` with what lies `offset` bytes into its block, and with its local arguments.
llvm::Function* block_kernel(Translator& t, Id invoke, std::uint64_t offset) {
  const auto* function = llvm::dyn_cast<llvm::Function>(t.value(invoke));
  t.require(function != nullptr && function->arg_size() > 0 && function->getArg(0)->getType()->isPointerTy(),
            "needs a function that takes a pointer");
  llvm::SmallVector<llvm::Type*> types(function->getFunctionType()->params());
  types.front() = t.pointer_type(AddressSpace::kGeneric);
  llvm::Function* kernel = llvm::Function::Create(llvm::FunctionType::get(t.getVoidTy(), types, false),
                                                  llvm::GlobalValue::InternalLinkage, "local.block", t.module);
  kernel->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  kernel->setConvergent();

  const llvm::IRBuilderBase::InsertPointGuard guard(t);
  t.SetInsertPoint(llvm::BasicBlock::Create(t.getContext(), "", kernel));
  llvm::SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(kernel->args()));
  arguments.front() = t.CreateAddrSpaceCast(t.CreateInBoundsPtrAdd(arguments.front(), t.getInt64(offset)),
                                            function->getArg(0)->getType());
  call_function(t, invoke, arguments);
  t.CreateRetVoid();
  return kernel;
}

/// Adds the kernel and the block for the operands Invoke, Param, Param Size and Param Align. The host finds a block's
/// size in its first word, so the parameter is copied behind such a header.
void add_block(Translator& t, const Instruction& in, std::size_t first,
               llvm::SmallVectorImpl<llvm::Value*>& arguments) {
  const std::uint64_t size = t.constant(in[first + 2]);
  const std::uint64_t header = llvm::PowerOf2Ceil(std::clamp<std::uint64_t>(t.constant(in[first + 3]), 8, 128));
  llvm::AllocaInst* block = t.create_variable(llvm::ArrayType::get(t.getInt8Ty(), header + size));
  block->setAlignment(llvm::Align(header));
  t.CreateStore(t.getInt32(header + size), block);
  t.CreateMemCpy(t.CreateInBoundsPtrAdd(block, t.getInt64(header)), llvm::Align(header),
                 t.pointer_operand(first + 1, AddressSpace::kGeneric), llvm::Align(1), size);

  llvm::Type* generic = t.pointer_type(AddressSpace::kGeneric);
  arguments.push_back(t.CreateAddrSpaceCast(block_kernel(t, in[first], header), generic));
  arguments.push_back(t.CreateAddrSpaceCast(block, generic));
}

llvm::Value* enqueue(Translator& t, const Instruction& in) {
  constexpr std::size_t kFirstLocalSize = 10;
  llvm::SmallVector<llvm::Value*> arguments = {t.pointer_operand(0, AddressSpace::kGlobal),
                                               t.integer_operand(1, 32),
                                               range_address(t, 2),
                                               t.integer_operand(3, 32),
                                               t.pointer_operand(4, AddressSpace::kGeneric),
                                               t.pointer_operand(5, AddressSpace::kGeneric)};
  add_block(t, in, 6, arguments);

  const std::size_t count = in.size() - kFirstLocalSize;
  llvm::Value* sizes = t.create_variable(llvm::ArrayType::get(t.getInt64Ty(), count));
  for (std::size_t i = 0; i < count; ++i) {
    // Producers pass each size or its address.
    llvm::Value* given = t.operand(kFirstLocalSize + i);
    llvm::Value* size = given->getType()->isPointerTy() ? t.CreateLoad(t.getInt64Ty(), given)
                                                        : t.integer_operand(kFirstLocalSize + i, 64);
    t.CreateStore(size, t.CreateConstInBoundsGEP1_64(t.getInt64Ty(), sizes, i));
  }
  arguments.append({t.getInt32(count), sizes});
  return t.call_symbol("__enqueue_kernel_events_varargs", t.getInt32Ty(), arguments);
}

/// `subject` is the operand before the block, if the query has one.
llvm::Value* query_block(Translator& t, const Instruction& in, const char* name, llvm::Value* subject = nullptr) {
  llvm::SmallVector<llvm::Value*> arguments;
  if (subject != nullptr) arguments.push_back(subject);
  add_block(t, in, arguments.size(), arguments);
  return t.call_symbol(llvm::Twine("__get_kernel_") + name + "_impl", t.getInt32Ty(), arguments);
}

}  // namespace

llvm::Value* translate_queue(Translator& t, const Instruction& in) {
  for (const Call& row : kCalls) {
    if (in.opcode == row.opcode) return call(t, in, row);
  }
  switch (in.opcode) {
    case spv::OpBuildNDRange: return build_range(t);
    case spv::OpEnqueueKernel: return enqueue(t, in);
    case spv::OpGetKernelWorkGroupSize: return query_block(t, in, "work_group_size");
    case spv::OpGetKernelPreferredWorkGroupSizeMultiple:
      return query_block(t, in, "preferred_work_group_size_multiple");
    case spv::OpGetKernelMaxNumSubgroups: return query_block(t, in, "max_num_sub_groups");
    case spv::OpGetKernelLocalSizeForSubgroupCount:
      return query_block(t, in, "local_size_for_sub_group_count", t.integer_operand(0, 32));
    case spv::OpGetKernelNDrangeSubGroupCount:
      return query_block(t, in, "sub_group_count_for_ndrange", range_address(t, 0));
    case spv::OpGetKernelNDrangeMaxSubGroupSize:
      return query_block(t, in, "max_sub_group_size_for_ndrange", range_address(t, 0));
    default: return nullptr;
  }
}

}  // namespace weft::spirv

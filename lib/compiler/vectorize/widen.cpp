// Assumes: a linearized function.
// Leaves: a new function with the same control flow, in which each instruction is done once for the tile, once for
// each row, or on vectors, as its shape allows.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/vectorize/shuffles.h"
#include "lib/compiler/vectorize/tile_builder.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

using Row = TileBuilder::Row;

class Widener {
 public:
  Widener(Function& function, const Tile& tile, const WideningContext& context)
      : function_(function), shapes_(function, tile), builder_(function.getContext(), shapes_, tile, context) {}

  Function& run(function_ref<Value*(IRBuilderBase&)> row_length) {
    create_function();
    const ReversePostOrderTraversal<Function*> order(&function_);
    for (const BasicBlock* block : order) starts_[block] = BasicBlock::Create(function_.getContext(), "", wide_);
    builder_.SetInsertPoint(&wide_->getEntryBlock());
    define_parameters();
    define_live_lanes(row_length);
    for (BasicBlock* block : order) {
      builder_.SetInsertPoint(starts_[block]);
      builder_.set_condition(nullptr);
      components_.clear();
      masked_ = false;
      for (Instruction& instruction : *block) visit(instruction);
      ends_[block] = builder_.GetInsertBlock();
    }
    for (BasicBlock* block : order) {
      for (PHINode& phi : block->phis()) complete(phi);
    }
    return *wide_;
  }

 private:
  const Tile& tile() const { return builder_.tile; }
  bool is_wide_call() const { return any_of(function_.args(), is_marked_varying); }

  void create_function() {
    SmallVector<Type*> types;
    for (const Argument& parameter : function_.args()) {
      types.push_back(is_marked_varying(parameter) ? builder_.wide_type(parameter.getType()) : parameter.getType());
    }
    Type* result = is_wide_call() ? builder_.wide_type(function_.getReturnType()) : function_.getReturnType();
    wide_ = Function::Create(FunctionType::get(result, types, false), Function::InternalLinkage,
                             function_.getName() + ".x" + Twine(tile().width), function_.getParent());
    if (!is_wide_call()) wide_->setAttributes(function_.getAttributes());
    Machine::adopt(*wide_);
  }

  void define_parameters() {
    for (auto [parameter, wide] : zip(function_.args(), wide_->args())) {
      for (unsigned row = 0; row < builder_.rows_of(&parameter); ++row) {
        builder_.define(&parameter, row,
                        row == 0 ? &wide : builder_.CreateNSWAdd(&wide, ConstantInt::get(wide.getType(), row)));
      }
    }
  }

  void define_live_lanes(function_ref<Value*(IRBuilderBase&)> row_length) {
    if (tile().live == tile().width) return;
    Value* live = tile().live != 0
                      ? builder_.getInt32(tile().live)
                      : builder_.CreateSub(row_length(builder_), wide_->getArg(kLocalId + tile().lane_dimension));
    builder_.set_live_lanes(
        builder_.CreateICmpSLT(builder_.lane_numbers(builder_.getInt32Ty()), builder_.broadcast(live)));
  }

  void visit(Instruction& instruction) {
    builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
    if (instruction.isTerminator()) return end_block(instruction);
    if (primitive_of(&instruction) == Primitive::kMask) {
      masked_ = true;
      return builder_.set_condition(instruction.getOperand(0));
    }
    const unsigned rows = rows_for(instruction);
    for (unsigned row = 0; row < rows; ++row) {
      Value* form = widen(instruction, {row, rows});
      if (form != nullptr && !instruction.getType()->isVoidTy()) builder_.define(&instruction, row, form);
    }
  }

  unsigned rows_for(const Instruction& instruction) const {
    if (!instruction.getType()->isVoidTy()) return builder_.rows_of(&instruction);
    if (isa<FenceInst>(instruction)) return 1;
    const bool same = isa<StoreInst>(instruction) &&
                      none_of(instruction.operands(), [&](const Value* operand) { return shapes_.of(operand).by_row; });
    return same ? 1 : tile().rows;
  }

  void end_block(Instruction& terminator) {
    builder_.copy(terminator, [&](Value* operand) -> Value* {
      if (const auto* block = dyn_cast<BasicBlock>(operand)) return starts_[block];
      return isa<ReturnInst>(terminator) && is_wide_call() ? builder_.vector(operand, 0) : builder_.form(operand, 0);
    });
  }

  void complete(PHINode& phi) {
    for (unsigned row = 0; row < builder_.rows_of(&phi); ++row) {
      auto* wide = cast<PHINode>(builder_.form(&phi, row));
      for (const auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
        BasicBlock* end = ends_.lookup(block);
        if (end == nullptr) continue;
        builder_.SetInsertPoint(end->getTerminator());
        const int earlier = wide->getBasicBlockIndex(end);
        wide->addIncoming(earlier >= 0                 ? wide->getIncomingValue(earlier)
                          : shapes_.of(&phi).varying() ? builder_.vector(value, row)
                                                       : builder_.form(value, row),
                          end);
      }
    }
  }

  Value* widen(Instruction& instruction, Row row) {
    const bool varying = shapes_.of(&instruction).varying();
    if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
      return builder_.CreatePHI(varying ? builder_.wide_type(phi->getType()) : phi->getType(),
                                phi->getNumIncomingValues());
    }
    if (isa<LoadInst, StoreInst>(instruction)) return widen_access(builder_, instruction, row);
    if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) return widen_atomic_update(builder_, *update, row);
    if (primitive_of(&instruction) != Primitive::kNone) return primitive(cast<CallInst>(instruction), row);
    if (isa<FenceInst>(instruction) || match(&instruction, m_Intrinsic<Intrinsic::prefetch>())) {
      return builder_.copy(instruction,
                           [&](Value* operand) { return builder_.lane(operand, row.index, builder_.getInt32(0)); });
    }
    if (instruction.getType()->isVoidTy() || instruction.mayReadOrWriteMemory()) return by_lane(instruction, row);
    if (instruction.isIntDivRem()) return widen_division(builder_, cast<BinaryOperator>(instruction), row);
    if (!varying) return scalar(instruction, row);
    if (auto* call = dyn_cast<CallInst>(&instruction)) return widen_call(*call, row);
    if (isa<ExtractElementInst>(instruction)) return extract(instruction, row);
    if (auto* insertion = dyn_cast<InsertElementInst>(&instruction)) return insert(*insertion, row);
    if (auto* permutation = dyn_cast<ShuffleVectorInst>(&instruction)) return swizzle(*permutation, row);
    if (auto* choice = dyn_cast<SelectInst>(&instruction)) return select(*choice, row);
    return elementwise(instruction, row);
  }

  Value* by_lane(Instruction& instruction, Row row) {
    add_remark(builder_.context.remarks, instruction, Remark::Kind::kLaneByLane);
    return builder_.for_each_lane(instruction, row, false);
  }

  Value* primitive(CallInst& call, Row row) {
    switch (primitive_of(&call)) {
      case Primitive::kSlot: return builder_.getInt32(row.index * tile().width);
      case Primitive::kTileItems: return builder_.getInt32(tile().items());
      case Primitive::kFirst: return builder_.lane(call.getArgOperand(0), row.index, builder_.getInt32(0));
      case Primitive::kLinear: return builder_.form(call.getArgOperand(0), row.index);
      case Primitive::kTileMemory:
      case Primitive::kScratchEnd: return builder_.Insert(call.clone());
      default: return widen_across_lanes(builder_, call);
    }
  }

  /// Lane 0 may be inactive, and then what the flags promise of active lanes need not hold for it.
  Value* scalar(Instruction& instruction, Row row) {
    Instruction* result = builder_.copy(instruction, [&](Value* operand) { return builder_.form(operand, row.index); });
    if (!shapes_.of(&instruction).strided()) return result;
    const bool keeps_sign = !masked_ && isa<OverflowingBinaryOperator>(result) && result->hasNoSignedWrap();
    result->dropPoisonGeneratingAnnotations();
    if (keeps_sign) result->setHasNoSignedWrap();
    return result;
  }

  Value* elementwise(Instruction& instruction, Row row) {
    const bool is_address = isa<GetElementPtrInst>(instruction);
    Instruction* result = builder_.copy(instruction, [&](Value* operand) {
      const bool stays = is_address && shapes_.of(operand).same_in_lanes();
      return stays ? builder_.form(operand, row.index) : builder_.vector(operand, row.index);
    });
    result->mutateType(builder_.wide_type(instruction.getType()));
    return result;
  }

  Value* select(SelectInst& choice, Row row) {
    Value* condition = choice.getCondition();
    const bool whole = !condition->getType()->isVectorTy();
    if (whole && shapes_.of(condition).same_in_lanes()) {
      condition = builder_.form(condition, row.index);
    } else {
      condition = builder_.vector(condition, row.index);
    }
    Value* chosen = builder_.vector(choice.getTrueValue(), row.index);
    return blend(condition, chosen, builder_.vector(choice.getFalseValue(), row.index));
  }

  Value* blend(Value* condition, Value* a, Value* b) {
    Type* type = a->getType();
    if (!condition->getType()->isVectorTy()) return builder_.CreateSelect(condition, a, b);
    if (!type->isAggregateType()) {
      return builder_.CreateSelect(repeat_each(builder_, condition, length_of(type) / length_of(condition->getType())),
                                   a, b);
    }
    Value* result = a;
    for (unsigned i = 0; ExtractValueInst::getIndexedType(type, i) != nullptr; ++i) {
      Value* field = builder_.CreateExtractValue(a, i);
      result = builder_.CreateInsertValue(result, blend(condition, field, builder_.CreateExtractValue(b, i)), i);
    }
    return result;
  }

  Value* widen_call(CallInst& call, Row row) {
    Function& callee = *call.getCalledFunction();
    if (!callee.isDeclaration()) return call_wide_function(call, row);
    const Intrinsic::ID id = callee.getIntrinsicID();
    if (!isTriviallyVectorizable(id)) return by_lane(call, row);
    SmallVector<Value*> operands;
    for (const auto [i, operand] : enumerate(call.args())) {
      const bool stays = isVectorIntrinsicWithScalarOpAtArg(id, i, nullptr);
      if (stays && !shapes_.of(operand).same_in_lanes()) return by_lane(call, row);
      operands.push_back(stays ? builder_.form(operand, row.index) : builder_.vector(operand, row.index));
    }
    return builder_.CreateIntrinsic(builder_.wide_type(call.getType()), id, operands,
                                    isa<FPMathOperator>(call) ? &call : nullptr);
  }

  /// One native vector at a time, so that all tiles share one wide function.
  Value* call_wide_function(CallInst& call, Row row) {
    const unsigned width = std::min(tile().width, builder_.context.machine.lanes());
    Function& callee = builder_.context.wide_callee(*call.getCalledFunction(), width);
    SmallVector<Value*> operands;
    for (Value* operand : call.args()) operands.push_back(builder_.CreateFreeze(builder_.vector(operand, row.index)));
    Value* mask = builder_.mask(row);
    operands.push_back(mask != nullptr ? mask : builder_.broadcast(builder_.getTrue()));
    SmallVector<Value*> results;
    for (unsigned first = 0; first < tile().width; first += width) {
      const auto part = [&](Value* operand) {
        const unsigned count = length_of(operand->getType()) / tile().width;
        return slice(builder_, operand, first * count, width * count);
      };
      results.push_back(builder_.CreateCall(&callee, to_vector(map_range(operands, part))));
    }
    return concatenate(builder_, results);
  }

  Value* component(Value* items, unsigned count, std::uint64_t index) {
    SmallVector<Value*>& parts = components_[items];
    if (parts.empty()) parts = deinterleave(builder_, items, count);
    return index < count ? parts[index] : PoisonValue::get(parts.front()->getType());
  }

  Value* extract(Instruction& extraction, Row row) {
    Value* source = extraction.getOperand(0);
    if (!isa<ConstantInt>(extraction.getOperand(1))) return by_lane(extraction, row);
    return component(builder_.vector(source, row.index), length_of(source->getType()), constant_operand(extraction, 1));
  }

  /// A chain of insertions is one interleaving, done at its end.
  Value* insert(InsertElementInst& last, Row row) {
    const auto is_link = [](const Value* value) {
      return isa<InsertElementInst>(value) && isa<ConstantInt>(cast<User>(value)->getOperand(2));
    };
    if (!is_link(&last)) return by_lane(last, row);
    if (all_of(last.users(), is_link)) return nullptr;

    const unsigned count = length_of(last.getType());
    SmallVector<Value*> parts(count);
    Value* rest = &last;
    for (; is_link(rest); rest = cast<User>(rest)->getOperand(0)) {
      const std::uint64_t index = constant_operand(*cast<User>(rest), 2);
      if (index < count && parts[index] == nullptr)
        parts[index] = builder_.vector(cast<User>(rest)->getOperand(1), row.index);
    }
    const auto is_missing = to_vector(map_range(parts, [](const Value* part) { return part == nullptr; }));
    replace(parts, static_cast<Value*>(nullptr),
            static_cast<Value*>(PoisonValue::get(builder_.wide_type(last.getType()->getScalarType()))));
    Value* inserted = interleave(builder_, parts);
    if (isa<UndefValue>(rest) || !is_contained(is_missing, true)) return inserted;
    const unsigned length = count * tile().width;
    return shuffle(builder_, inserted, builder_.vector(rest, row.index), length,
                   [&](unsigned i) { return is_missing[i % count] ? length + i : i; });
  }

  Value* swizzle(ShuffleVectorInst& permutation, Row row) {
    const unsigned count = length_of(permutation.getType());
    if (Value* scalar = getSplatValue(&permutation))
      return repeat_each(builder_, builder_.vector(scalar, row.index), count);
    const int source_count = length_of(permutation.getOperand(0)->getType());
    Value* first = builder_.vector(permutation.getOperand(0), row.index);
    return shuffle(builder_, first, builder_.vector(permutation.getOperand(1), row.index), count * tile().width,
                   [&](unsigned i) -> int {
                     const int source = permutation.getMaskValue(i % count);
                     if (source < 0) return PoisonMaskElem;
                     return (source / source_count * tile().width + i / count) * source_count + source % source_count;
                   });
  }

  Function& function_;
  Shapes shapes_;
  TileBuilder builder_;
  Function* wide_ = nullptr;
  DenseMap<const BasicBlock*, BasicBlock*> starts_;
  DenseMap<const BasicBlock*, BasicBlock*> ends_;
  DenseMap<Value*, SmallVector<Value*>> components_;  ///< Of the vectors taken apart in this block.
  bool masked_ = false;
};

}  // namespace

Function& widen(Function& function, const Tile& tile, const WideningContext& context,
                function_ref<Value*(IRBuilderBase&)> row_length) {
  return Widener(function, tile, context).run(row_length);
}

void add_remark(std::vector<Remark>* remarks, const Instruction& instruction, Remark::Kind kind, std::int64_t amount) {
  if (remarks == nullptr) return;
  const DILocation* location = instruction.getDebugLoc();
  while (location != nullptr && location->getLine() == 0) location = location->getInlinedAt();
  remarks->push_back({.line = location != nullptr ? location->getLine() : 0,
                      .kind = kind,
                      .is_store = isa<StoreInst>(instruction),
                      .amount = amount});
}

}  // namespace weft::compiler

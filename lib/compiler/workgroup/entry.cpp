#include "lib/compiler/workgroup/entry.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "lib/compiler/analysis/primitives.h"

namespace weft::compiler {
using namespace llvm;

namespace {

using Triple = std::array<Value*, 3>;

enum EntryParameter : unsigned { kEntryArguments, kEntryLaunch, kFirstGroup, kEndGroup, kEntryScratch };

class EntryBuilder {
 public:
  EntryBuilder(const Regions& regions, const Geometry& geometry, const Variant& variant, const Function& model)
      : regions_(regions), geometry_(geometry), variant_(variant), model_(model), builder_(model.getContext()) {}

  Function& build(ArrayRef<RegionCode> code, Module& module) {
    Type* index = builder_.getInt64Ty();
    entry_ = Function::Create(
        FunctionType::get(builder_.getVoidTy(),
                          {builder_.getPtrTy(), builder_.getPtrTy(), index, index, model_.getArg(kScratch)->getType()},
                          false),
        Function::ExternalLinkage, kKernelEntrySymbol, module);
    entry_->addParamAttrs(kEntryArguments,
                          AttrBuilder(module.getContext(), model_.getAttributes().getParamAttrs(kArguments)));
    entry_->addParamAttrs(kEntryLaunch,
                          AttrBuilder(module.getContext(), model_.getAttributes().getParamAttrs(kLaunch)));
    builder_.SetInsertPoint(block("entry"));
    shared_in_ = builder_.CreateAlloca(regions_.shared);
    shared_out_ = builder_.CreateAlloca(regions_.shared);
    resuming_ = builder_.CreateAlloca(builder_.getInt1Ty());
    yielded_ = builder_.CreateAlloca(builder_.getInt1Ty());
    for_each_group([&] { run_group(code); });
    builder_.CreateRetVoid();

    for (CallInst* call : calls_) {
      InlineFunctionInfo info;
      InlineFunction(*call, info, false, nullptr, false);
    }
    for (CallInst* query : find_primitives(*entry_, Primitive::kResuming)) {
      replace_and_erase(*query, IRBuilder<>(query).CreateLoad(query->getType(), resuming_));
    }
    return *entry_;
  }

 private:
  BasicBlock* block(const Twine& name) { return BasicBlock::Create(builder_.getContext(), name, entry_); }

  Value* launch(std::size_t array, unsigned dimension) {
    return launch_field(builder_, entry_->getArg(kEntryLaunch), array + dimension * sizeof(WeftU64), variant_);
  }

  /// A loop of at least one turn. `body` is given the counter and the block after the loop.
  void loop(Value* begin, Value* end, unsigned step, function_ref<void(Value*, BasicBlock*)> body) {
    BasicBlock* before = builder_.GetInsertBlock();
    BasicBlock* header = block("loop");
    BasicBlock* after = block("after");
    builder_.CreateBr(header);
    builder_.SetInsertPoint(header);
    const auto* last = dyn_cast<ConstantInt>(end);
    if (last != nullptr && last->getZExtValue() <= step) {
      body(ConstantInt::get(end->getType(), 0), after);
      builder_.CreateBr(after);
    } else {
      PHINode* counter = builder_.CreatePHI(begin->getType(), 2);
      counter->addIncoming(begin, before);
      body(counter, after);
      Value* next = builder_.CreateAdd(counter, ConstantInt::get(end->getType(), step), "", true, true);
      counter->addIncoming(next, builder_.GetInsertBlock());
      builder_.CreateCondBr(builder_.CreateICmpULT(next, end), header, after);
    }
    builder_.SetInsertPoint(after);
  }

  /// Counts the group's id up digit by digit, so that there is no division for each group. It is one loop, and its ids
  /// are no induction variables, because LLVM would spend more time on those than on a small kernel.
  void for_each_group(function_ref<void()> body) {
    Value* first = entry_->getArg(kFirstGroup);
    Value* end = entry_->getArg(kEndGroup);
    const auto count = [&](unsigned d) { return launch(offsetof(WeftLaunch, group_count), d); };
    const std::array counts{count(0), count(1)};
    Value* row = builder_.CreateUDiv(first, counts[0]);
    const Triple start{builder_.CreateURem(first, counts[0]), builder_.CreateURem(row, counts[1]),
                       builder_.CreateUDiv(row, counts[1])};
    BasicBlock* done = block("done");
    leave_if(builder_.CreateICmpUGE(first, end), done);
    BasicBlock* before = builder_.GetInsertBlock();
    loop(first, end, 1, [&](Value*, BasicBlock*) {
      for (Value*& id : group_) id = builder_.CreatePHI(builder_.getInt64Ty(), 2);
      body();
      Value* carry = builder_.getTrue();
      for (unsigned d = 0; d < 3; ++d) {
        Value* next = builder_.CreateAdd(group_[d], builder_.CreateZExt(carry, builder_.getInt64Ty()));
        if (d < counts.size()) {
          carry = builder_.CreateICmpEQ(next, counts[d]);
          next = builder_.CreateSelect(carry, builder_.getInt64(0), next);
        }
        cast<PHINode>(group_[d])->addIncoming(start[d], before);
        cast<PHINode>(group_[d])->addIncoming(next, builder_.GetInsertBlock());
      }
    });
    builder_.CreateBr(done);
    builder_.SetInsertPoint(done);
  }

  void describe_group() {
    for (unsigned d = 0; d < 3; ++d) {
      Value* size = launch(offsetof(WeftLaunch, group_size), d);
      Value* start = builder_.CreateNUWMul(group_[d], size);
      if (geometry_.group_size[d] == 0) {
        Value* left = builder_.CreateSub(launch(offsetof(WeftLaunch, global_size), d), start);
        size = builder_.CreateBinaryIntrinsic(Intrinsic::umin, size, left);
      }
      extent_[d] = size_[d] = builder_.CreateTrunc(size, builder_.getInt32Ty());
      origin_[d] = builder_.CreateTrunc(builder_.CreateAdd(start, launch(offsetof(WeftLaunch, global_offset), d)),
                                        model_.getArg(kGlobalId)->getType());
    }
    if (geometry_.flattened) {
      extent_ = {builder_.CreateMul(builder_.CreateMul(size_[0], size_[1]), size_[2]), builder_.getInt32(1),
                 builder_.getInt32(1)};
    }
  }

  void run_group(ArrayRef<RegionCode> code) {
    describe_group();
    SmallVector<BasicBlock*> starts;
    for (unsigned i = 0; i < code.size(); ++i) starts.push_back(block("region"));
    BasicBlock* end = block("end");
    builder_.CreateBr(starts.front());
    const auto target = [&](unsigned region) { return region == 0 ? end : starts[region]; };

    for (const auto [start, region, region_code] : zip(starts, regions_.regions, code)) {
      builder_.SetInsertPoint(start);
      builder_.CreateStore(builder_.getInt32(0), shared_out_);
      region_code.yields ? run_until_none_yields(region_code) : run_region(region_code);
      Value* shared = builder_.CreateLoad(regions_.shared, shared_out_);
      builder_.CreateStore(shared, shared_in_);
      SwitchInst* choice = builder_.CreateSwitch(builder_.CreateExtractValue(shared, kNextRegion),
                                                 region.next.size() == 1 ? target(region.next.front()) : end);
      if (region.next.size() == 1) continue;
      for (const unsigned next : region.next) choice->addCase(builder_.getInt32(next), target(next));
    }
    builder_.SetInsertPoint(end);
  }

  Value* call(const TileCode& code, const Triple& id) {
    SmallVector<Value*, kItemParameterCount> arguments{entry_->getArg(kEntryArguments), entry_->getArg(kEntryLaunch),
                                                       entry_->getArg(kEntryScratch), shared_in_, shared_out_};
    for (const Triple& triple : {group_, size_, id}) append_range(arguments, triple);
    for (unsigned d = 0; d < 3; ++d) {
      Value* offset = builder_.CreateZExt(geometry_.flattened ? builder_.getInt32(0) : id[d], origin_[d]->getType());
      arguments.push_back(builder_.CreateAdd(origin_[d], offset, "", variant_.small_ids, variant_.small_ids));
    }
    return calls_.emplace_back(builder_.CreateCall(code.function, arguments));
  }

  /// Goes to `target` if `condition` holds, and else carries on.
  void leave_if(Value* condition, BasicBlock* target, MDNode* weights = nullptr) {
    BasicBlock* rest = block("");
    builder_.CreateCondBr(condition, target, rest, weights);
    builder_.SetInsertPoint(rest);
  }

  Value* is(Value* status, RegionStatus expected) { return builder_.CreateICmpEQ(status, builder_.getInt32(expected)); }

  void run_until_none_yields(const RegionCode& code) {
    builder_.CreateStore(builder_.getFalse(), resuming_);
    BasicBlock* round = block("round");
    builder_.CreateBr(round);
    builder_.SetInsertPoint(round);
    builder_.CreateStore(builder_.getFalse(), yielded_);
    run_region(code);
    builder_.CreateStore(builder_.getTrue(), resuming_);
    leave_if(builder_.CreateLoad(builder_.getInt1Ty(), yielded_), round);
  }

  void run_region(const RegionCode& code) {
    Value* zero = builder_.getInt32(0);
    Triple id{zero, zero, zero};
    if (code.once) {
      call(code.general, id);
      return;
    }
    const Tile& tile = code.fast.function != nullptr ? code.fast.tile : code.general.tile;
    const unsigned along = tile.lane_dimension;
    const unsigned down = tile.row_dimension;
    const unsigned outer = 3 - along - down;
    loop(zero, extent_[outer], 1, [&](Value* plane, BasicBlock*) {
      id[outer] = plane;
      loop(zero, extent_[down], tile.rows, [&](Value* row, BasicBlock*) {
        id[down] = row;
        loop(zero, extent_[along], tile.width, [&](Value* column, BasicBlock* row_done) {
          id[along] = column;
          if (code.fast.function != nullptr) {
            run_tile(code, id, row_done);
            return;
          }
          Value* status = call(code.general, id);
          if (code.yields) {
            Value* earlier = builder_.CreateLoad(builder_.getInt1Ty(), yielded_);
            builder_.CreateStore(builder_.CreateOr(earlier, is(status, kYielded)), yielded_);
          }
          leave_if(is(status, kRowDone), row_done);
        });
      });
    });
  }

  void run_tile(const RegionCode& code, Triple id, BasicBlock* row_done) {
    const Tile& tile = code.fast.tile;
    const unsigned along = tile.lane_dimension;
    const unsigned down = tile.row_dimension;
    BasicBlock* rest = block("general");
    BasicBlock* next = block("next");
    MDNode* unlikely = MDBuilder(builder_.getContext()).createBranchWeights(1, 8);
    const auto end_of = [&](unsigned dimension, unsigned count) {
      Value* end = builder_.CreateNUWAdd(id[dimension], builder_.getInt32(count));
      const std::uint32_t extent = geometry_.extent(dimension);
      if (count == 1 || (extent != 0 && extent % count == 0))
        return std::pair<Value*, Value*>(end, builder_.getFalse());
      return std::pair(builder_.CreateBinaryIntrinsic(Intrinsic::umin, end, extent_[dimension]),
                       builder_.CreateICmpUGT(end, extent_[dimension]));
    };
    const auto [end_column, too_wide] = end_of(along, tile.live);
    const auto [end_row, too_high] = end_of(down, tile.rows);
    leave_if(builder_.CreateOr(too_wide, too_high), rest, unlikely);
    Value* status = call(code.fast, id);
    leave_if(is(status, kRefused), rest, unlikely);
    builder_.CreateCondBr(is(status, kRowDone), row_done, next);

    builder_.SetInsertPoint(rest);
    if (code.general.function != nullptr) {
      Value* first_column = id[along];
      loop(id[down], end_row, 1, [&](Value* row, BasicBlock*) {
        id[down] = row;
        loop(first_column, end_column, code.general.tile.width, [&](Value* column, BasicBlock* after) {
          id[along] = column;
          leave_if(is(call(code.general, id), kRowDone), tile.rows == 1 ? row_done : after);
        });
      });
    }
    builder_.CreateBr(next);
    builder_.SetInsertPoint(next);
  }

  const Regions& regions_;
  const Geometry& geometry_;
  const Variant& variant_;
  const Function& model_;  ///< Any function with an item function's parameters.
  IRBuilder<> builder_;
  Function* entry_ = nullptr;
  Value* shared_in_ = nullptr;
  Value* shared_out_ = nullptr;
  Value* resuming_ = nullptr;
  Value* yielded_ = nullptr;  ///< Whether a tile did in this round.
  Triple group_{};
  Triple size_{};
  Triple extent_{};  ///< Of the work-item loops.
  Triple origin_{};  ///< The global id of the group's first work-item.
  SmallVector<CallInst*> calls_;
};

}  // namespace

std::pair<Function*, ScratchNeeds> build_entry(const Regions& regions, ArrayRef<RegionCode> code,
                                               const Geometry& geometry, const Variant& variant,
                                               const Scratch& scratch) {
  Function& model = *regions.regions.front().body;
  Function& entry = EntryBuilder(regions, geometry, variant, model).build(code, *model.getParent());
  unsigned largest_tile = 1;
  for (const RegionCode& region : code) {
    largest_tile = std::max({largest_tile, region.fast.tile.items(), region.general.tile.items()});
  }
  return {&entry, scratch.finish(entry, entry.getArg(kEntryLaunch), entry.getArg(kEntryScratch), largest_tile)};
}

}  // namespace weft::compiler

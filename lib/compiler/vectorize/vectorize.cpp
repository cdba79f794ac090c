// A region gets up to two versions. The fast one runs whole tiles, as large as the cost model likes, and assumes that
// ids pass their bounds checks. The general one runs one vector, with masks, wherever the fast one cannot.
#include "lib/compiler/vectorize/vectorize.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cmath>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/waiting.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/codegen/optimizer.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/vectorize/cost_model.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr unsigned kMaxWidth = 64;
constexpr unsigned kMaxRows = 8;

/// A narrower tile than this is not worth pricing again with the assumptions that only it allows.
constexpr unsigned kNarrowestModel = 4;

/// A region with more instructions gets one version: its masks cost little beside its work, and a second much time.
constexpr unsigned kLargeRegion = 2500;

/// A tile is chosen for its cycles, which count this much more for each thousand instructions that it compiles to.
constexpr double kCostOfSize = 0.35;
constexpr double kCostOfSizeWhenHot = 0.07;

/// A tile that seems to cost more than this many times the best is not worth a trial at run time.
constexpr double kWorthTrying = 1.5;

/// A region of at least this many machine instructions is not compiled twice to gain less than this share of its time.
constexpr double kSizeWorthSaving = 400;
constexpr double kGainWorthAVersion = 0.08;

/// How much slower than the fast version's a left-over work-item is taken to be.
constexpr double kLeftOverCost = 3;

bool uses_lanes(Function& region) {
  return any_of(instructions(region),
                [](const Instruction& instruction) { return crosses_lanes(primitive_of(&instruction)); });
}

const Instruction& first_effect(const Function& region) {
  return *find_if(instructions(region),
                  [](const Instruction& instruction) { return instruction.mayHaveSideEffects(); });
}

void lower_for_one_item(Function& region) {
  IRBuilder<> builder(region.getContext());
  for (CallInst* call : find_primitives(region, Primitive::kSlot)) replace_and_erase(*call, builder.getInt32(0));
  for (CallInst* call : find_primitives(region, Primitive::kTileItems)) replace_and_erase(*call, builder.getInt32(1));
  for (const Primitive vote : {Primitive::kAny, Primitive::kSurely}) {
    for (CallInst* call : find_primitives(region, vote)) replace_and_erase(*call, call->getArgOperand(0));
  }
}

/// The dimensions in which a group may have more than one work-item, then the others.
SmallVector<unsigned, 3> dimensions(const Geometry& geometry) {
  SmallVector<unsigned, 3> order;
  for (const bool trivial : {false, true}) {
    append_range(order, make_filter_range(seq(3U), [&](unsigned d) { return (geometry.extent(d) == 1) == trivial; }));
  }
  return order;
}

/// The share of a row of `extent` work-items, or of an unknown number, that tiles of `width` spend on each of them.
double waste(std::uint32_t extent, unsigned width) {
  if (extent == 0) return 1;
  if (extent < width) return 1.1 * width / extent;
  return (extent - extent % width + kLeftOverCost * (extent % width)) / extent;
}

struct Candidate {
  Tile tile;
  double cost;
};

std::optional<Tile> neighbour(Tile tile, TileStep step, ArrayRef<Candidate> candidates) {
  unsigned& side = step == TileStep::kWider || step == TileStep::kNarrower ? tile.width : tile.rows;
  side = step == TileStep::kWider || step == TileStep::kTaller ? side * 2 : side / 2;
  const auto* found = find_if(candidates, [&](const Candidate& other) {
    return other.tile.width == tile.width && other.tile.rows == tile.rows &&
           other.tile.lane_dimension == tile.lane_dimension;
  });
  return found != candidates.end() ? std::optional(found->tile) : std::nullopt;
}

}  // namespace

Tile Vectorizer::fit(Tile tile) const {
  const std::uint32_t extent = options_.geometry.extent(tile.lane_dimension);
  if (extent != 0 && (extent < tile.width || extent % tile.width == 0)) {
    tile.live = std::min(extent, tile.width);
  } else {
    tile.live = tile.width == 1 ? 1 : 0;
  }
  return tile;
}

Vectorizer::Version Vectorizer::prepare(Function& region, const Tile& tile, bool fast) {
  Version version{&clone(region, fast ? "weft.fast" : "weft.general")};
  Function& function = *version.function;
  stop_rows_early(function, tile);
  if (tile.width == 1) return version;

  for (CallInst* call : find_primitives(function, Primitive::kTileItems)) {
    replace_and_erase(*call, ConstantInt::get(call->getType(), tile.items()));
  }
  mark_small_indices(function, options_.small_global_memory);
  resolve_aligned_arithmetic(function, tile);
  if (fast) {
    const Speculation speculation = speculate(function, tile);
    version.may_refuse = speculation.may_refuse;
    version.widest = speculation.widest;
    version.narrower = speculation.narrower;
    const auto simplify = [&] {
      options_.optimizer.run(function, "early-cse,simplifycfg");
      if (speculation.frees_loads) options_.optimizer.run(function, "loop-mssa(licm),simplifycfg");
      make_reducible(function, options_.optimizer);
      mark_small_indices(function, options_.small_global_memory);
    };
    simplify();
    if (unroll_row_walks(function, tile, options_.machine)) simplify();
    peel_full_turns(function, tile);
  }
  version.widest = std::min(version.widest, version_accesses(function, tile));
  combine_accesses(function, tile);
  version.widest = std::min(version.widest, version_accesses(function, tile));
  reshape_vector_loads(function, tile);
  return version;
}

Tile Vectorizer::choose_tile(Function& region) {
  const Geometry& geometry = options_.geometry;
  const SmallVector<unsigned, 3> order = dimensions(geometry);
  const bool large = region.getInstructionCount() > kLargeRegion;
  SmallVector<Candidate, 64> candidates;
  const auto consider = [&](const ControlStructure& structure, const Shapes& shapes, const Tile& tile, double bias) {
    const Estimate found = compiler::estimate(structure, shapes, tile, options_.machine);
    const double cost = found.cycles / tile.items() * waste(geometry.extent(tile.lane_dimension), tile.width) *
                        (1 + (options_.hot ? kCostOfSizeWhenHot : kCostOfSize) * found.instructions / 1000) * bias;
    candidates.push_back({tile, cost});
  };
  const auto consider_like = [&](const Tile& model, unsigned widest, double bias) {
    const Version version = prepare(region, model, !large);
    const scope_exit erase([&] { version.function->eraseFromParent(); });
    const ControlStructure structure(*version.function);
    const Shapes shapes(structure, model);
    const std::uint32_t height = geometry.extent(model.row_dimension);
    const unsigned most_rows = model.rows == 1 ? 1 : height != 0 ? kMaxRows : 4;
    for (unsigned width = 2; width <= std::min(widest, version.widest); width *= 2) {
      for (unsigned rows = model.rows; rows <= most_rows && height % rows == 0; rows *= 2) {
        consider(structure, shapes, Tile{width, rows, model.lane_dimension, model.row_dimension},
                 bias * (1 + 0.03 * std::log2(rows)) * (1 + 0.002 * width));
      }
    }
    return version.narrower;
  };
  {
    mark_small_indices(region, options_.small_global_memory);
    const ControlStructure structure(region);
    consider(structure, Shapes(structure, Tile{.width = 2, .lane_dimension = order[0], .row_dimension = order[1]}),
             Tile{.lane_dimension = order[0], .row_dimension = order[1]}, 1);
  }

  for (const unsigned along : {0U, 1U}) {
    const std::uint32_t extent = geometry.extent(order[along]);
    const std::uint32_t height = geometry.extent(order[1 - along]);
    if (extent == 1 || (along == 1 && large)) continue;
    const unsigned widest = extent != 0  ? std::min(kMaxWidth, bit_ceil(extent))
                            : along == 0 ? kMaxWidth
                                         : options_.machine.lanes();
    for (const bool has_rows : {false, true}) {
      if (has_rows && (large || height == 1)) continue;
      Tile model{std::min(widest, options_.machine.lanes()), has_rows ? 2U : 1U, order[along], order[1 - along]};
      // At equal cost, walk memory in the order that the work-items are numbered in.
      const double bias = along == 1 ? 1.2 : 1;
      const unsigned narrower = consider_like(model, widest, bias);
      if (narrower < kNarrowestModel) continue;
      model.width = narrower;
      consider_like(model, narrower, bias);
    }
  }
  auto [best, least] = *min_element(candidates, [](const auto& a, const auto& b) { return a.cost < b.cost; });
  erase_if(candidates, [limit = kWorthTrying * least](const Candidate& other) { return other.cost > limit; });
  for (const TileStep step : options_.steps) best = neighbour(best, step, candidates).value_or(best);
  for (const TileStep step : {TileStep::kWider, TileStep::kNarrower, TileStep::kTaller, TileStep::kShorter}) {
    if (neighbour(best, step, candidates)) possible_steps_.insert(step);
  }
  return best;
}

TileCode Vectorizer::finish(const Version& version, const Tile& tile, std::vector<Remark>* remarks) {
  Function& function = *version.function;
  if (tile.width == 1) {
    lower_for_one_item(function);
    return {&function, tile};
  }
  linearize(function, tile, remarks);
  const auto callee = [&](Function& scalar, unsigned width) -> Function& { return wide_callee(scalar, width); };
  const auto row_length = [&](IRBuilderBase& builder) {
    const Geometry& geometry = options_.geometry;
    if (!geometry.flattened) return geometry.local_size(builder, tile.lane_dimension);
    return builder.CreateMul(builder.CreateMul(geometry.local_size(builder, 0), geometry.local_size(builder, 1)),
                             geometry.local_size(builder, 2));
  };
  return {&widen(function, tile, {options_.machine, callee, remarks}, row_length), tile};
}

Function& Vectorizer::wide_callee(Function& callee, unsigned width) {
  if (Function* known = wide_callees_.lookup({&callee, width})) return *known;
  IRBuilder<> builder(callee.getContext());
  SmallVector<Type*> types(callee.getFunctionType()->params());
  types.push_back(builder.getInt1Ty());
  Function& guarded = *Function::Create(FunctionType::get(callee.getReturnType(), types, false),
                                        Function::InternalLinkage, callee.getName(), callee.getParent());
  for (Argument& parameter : guarded.args()) mark_varying(parameter);

  // Inactive lanes hold anything, and must not send a loop or a table look-up astray.
  BasicBlock* entry = BasicBlock::Create(callee.getContext(), "", &guarded);
  BasicBlock* active = BasicBlock::Create(callee.getContext(), "", &guarded);
  BasicBlock* exit = BasicBlock::Create(callee.getContext(), "", &guarded);
  builder.SetInsertPoint(entry);
  builder.CreateCondBr(guarded.getArg(callee.arg_size()), active, exit);
  builder.SetInsertPoint(active);
  CallInst* call = builder.CreateCall(&callee, to_vector_of<Value*>(drop_end(make_pointer_range(guarded.args()))));
  builder.CreateBr(exit);
  builder.SetInsertPoint(exit);
  PHINode* result = builder.CreatePHI(call->getType(), 2);
  result->addIncoming(call, active);
  result->addIncoming(Constant::getNullValue(call->getType()), entry);
  builder.CreateRet(result);
  InlineFunctionInfo info;
  InlineFunction(*call, info);

  split_vectors(guarded);
  Function& wide = *finish({&guarded}, Tile{.width = width}, nullptr).function;
  wide.setDoesNotAccessMemory();
  wide.setWillReturn();
  wide_callees_[{&callee, width}] = &wide;
  return wide;
}

Estimate Vectorizer::estimate(const Version& version, const Tile& tile) const {
  const ControlStructure structure(*version.function);
  return compiler::estimate(structure, Shapes(structure, tile), tile, options_.machine);
}

RegionCode Vectorizer::build(Function& region, Tile tile) {
  const Tile fitted = fit(tile);
  tile.live = fitted.live != 0 ? fitted.live : tile.width;
  const Version fast = prepare(region, tile, true);
  if (const auto size = options_.geometry.group_size; size[0] != 0 && size[1] > 1)
    prefetch_later_groups(*fast.function, tile, size[0]);
  prefetch_later_turns(*fast.function, tile);
  const bool has_odd_rows = tile.rows > 1 && options_.geometry.extent(tile.row_dimension) == 0;
  if (!fast.may_refuse && fitted.live != 0 && !has_odd_rows) return {.fast = finish(fast, tile, options_.remarks)};

  Tile narrow = tile;
  narrow.rows = 1;
  if (!uses_lanes(region)) narrow.width = std::min(tile.width, options_.machine.lanes());
  narrow = fit(narrow);
  const Version general = prepare(region, narrow, false);
  const Estimate alone = estimate(general, narrow);
  if (options_.width == 0 && alone.instructions > kSizeWorthSaving &&
      estimate(fast, tile).cycles / tile.items() > (1 - kGainWorthAVersion) * alone.cycles / narrow.items()) {
    return {.general = finish(general, narrow, options_.remarks)};
  }
  return {.fast = finish(fast, tile, options_.remarks), .general = finish(general, narrow, nullptr)};
}

RegionCode Vectorizer::vectorize(Function& region) {
  make_reducible(region, options_.optimizer);
  const SmallVector<unsigned, 3> order = dimensions(options_.geometry);
  Tile tile{.lane_dimension = order[0], .row_dimension = order[1]};
  // In lock-step, a work-item could wait for another of its own tile, which would then never run.
  const bool waits = may_wait(region);
  if (uses_lanes(region)) {
    tile = Tile{.width = options_.sub_group_size};
  } else if (options_.width == 1) {
    lower_for_one_item(region);
    return {.general = {&region, tile}, .waits = waits};
  } else if (none_of(instructions(region), is_effect)) {
    lower_for_one_item(region);
    return {.general = {&region, tile}, .once = true};
  } else if (!waits && stop_rows_early(clone(region, "weft.probe"), tile) != RowStop::kAfterFirst) {
    tile = options_.width == 0 ? choose_tile(region) : Tile{options_.width, 1, order[0], order[1]};
  }
  add_remark(options_.remarks, first_effect(region), Remark::Kind::kRegion, tile.items());
  if (tile.width != 1 && !waits && region.getInstructionCount() <= kLargeRegion) return build(region, tile);
  tile = fit(tile);
  return {.general = finish(prepare(region, tile, false), tile, options_.remarks), .waits = waits};
}

}  // namespace weft::compiler

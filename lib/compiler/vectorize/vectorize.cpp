#include "lib/compiler/vectorize/vectorize.h"

#include "lib/compiler/analysis/primitives.h"

namespace weft::compiler {
using namespace llvm;

RegionCode Vectorizer::vectorize(Function& region) {
  IRBuilder<> builder(region.getContext());
  for (CallInst* call : find_primitives(region, Primitive::kSlot)) replace_and_erase(*call, builder.getInt32(0));
  for (CallInst* call : find_primitives(region, Primitive::kTileItems)) replace_and_erase(*call, builder.getInt32(1));
  return {.general = {&region, Tile{}}};
}

void prepare_masks(Function& /*function*/, const Machine& /*machine*/) {}

}  // namespace weft::compiler

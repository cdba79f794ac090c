// LLVM lowers one large permutation poorly, so the common transposes are spelled out in steps that are each one
// instruction on every target: moves of 128-bit pieces, and interleaving within such pieces.
#include "lib/compiler/vectorize/shuffles.h"

#include <llvm/Analysis/VectorUtils.h>

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr unsigned kPieceBits = 128;

/// The elements in a piece, if items of `components` elements transpose piece by piece; else zero.
unsigned piece_length(const Type* element, unsigned components, unsigned width) {
  const unsigned bits = element->getScalarSizeInBits();
  if (bits != 32 && bits != 64) return 0;
  const unsigned length = kPieceBits / bits;
  return components % length == 0 && width % length == 0 ? length : 0;
}

/// An integer that holds a whole item, if shifting is the cheaper way to its components.
IntegerType* packed_type(const Type* element, unsigned components) {
  const unsigned bits = element->getScalarSizeInBits();
  const bool fits = bits >= 8 && isPowerOf2_32(bits * components) && bits * components <= 32;
  return fits ? IntegerType::get(element->getContext(), bits * components) : nullptr;
}

/// How many components fill a 32-bit word, if an item is several such words; else zero.
unsigned components_in_word(const Type* element, unsigned components) {
  const unsigned bits = element->getScalarSizeInBits();
  return (bits == 8 || bits == 16) && bits * components > 32 && bits * components % 32 == 0 ? 32 / bits : 0;
}

/// Transposes the square that the vectors have in each piece. It is its own inverse.
SmallVector<Value*> transpose_pieces(IRBuilderBase& builder, ArrayRef<Value*> rows) {
  const unsigned side = rows.size();
  const unsigned width = length_of(rows.front()->getType());
  // Alternates runs of `run` elements from the low or high halves of the pieces of a and b.
  const auto zip = [&](Value* a, Value* b, unsigned run, unsigned half) {
    return shuffle(builder, a, b, width, [&](unsigned i) {
      const unsigned place = i % side;
      return i - place + half * side / 2 + place / (2 * run) * run + place % run + place / run % 2 * width;
    });
  };
  if (side == 2) return {zip(rows[0], rows[1], 1, 0), zip(rows[0], rows[1], 1, 1)};
  SmallVector<Value*> columns;
  for (const unsigned half : {0U, 1U}) {
    Value* upper = zip(rows[0], rows[1], 1, half);
    Value* lower = zip(rows[2], rows[3], 1, half);
    for (const unsigned quarter : {0U, 1U}) columns.push_back(zip(upper, lower, 2, quarter));
  }
  return columns;
}

}  // namespace

Value* shuffle(IRBuilderBase& builder, Value* a, Value* b, unsigned length, function_ref<int(unsigned)> source) {
  return builder.CreateShuffleVector(a, b != nullptr ? b : PoisonValue::get(a->getType()),
                                     to_vector<64>(map_range(seq(length), source)));
}

Value* slice(IRBuilderBase& builder, Value* vector, unsigned first, unsigned length) {
  if (length == length_of(vector->getType())) return vector;
  return shuffle(builder, vector, nullptr, length, [&](unsigned i) { return first + i; });
}

Value* concatenate(IRBuilderBase& builder, ArrayRef<Value*> vectors) {
  return vectors.size() == 1 ? vectors.front() : concatenateVectors(builder, vectors);
}

// LLVM has no instruction for this, but its back ends recognise the pattern.
Value* permute(IRBuilderBase& builder, Value* vector, Value* sources) {
  Value* result = PoisonValue::get(vector->getType());
  for (unsigned i = 0; i < length_of(vector->getType()); ++i) {
    result = builder.CreateInsertElement(
        result, builder.CreateExtractElement(vector, builder.CreateExtractElement(sources, i)), i);
  }
  return result;
}

Value* repeat_each(IRBuilderBase& builder, Value* vector, unsigned times) {
  if (times == 1) return vector;
  return shuffle(builder, vector, nullptr, length_of(vector->getType()) * times, [&](unsigned i) { return i / times; });
}

Value* fenced(IRBuilderBase& builder, Value* vector) {
  if (isa<Constant>(vector) || vector->getType()->isPtrOrPtrVectorTy()) return vector;
  const bool is_double = vector->getType()->getScalarSizeInBits() == 64;
  Type* type = vector->getType()->getWithNewType(is_double ? builder.getDoubleTy() : builder.getFloatTy());
  return builder.CreateBitCast(builder.CreateArithmeticFence(builder.CreateBitCast(vector, type), type),
                               vector->getType());
}

SmallVector<Value*> deinterleave(IRBuilderBase& builder, Value* items, unsigned components) {
  Type* element = items->getType()->getScalarType();
  const unsigned width = length_of(items->getType()) / components;
  SmallVector<Value*> result;
  if (IntegerType* packed = packed_type(element, components)) {
    const unsigned bits = element->getScalarSizeInBits();
    // An undefined component, such as the padding of a 3-vector, must not spoil its neighbours.
    Value* words = builder.CreateBitCast(builder.CreateFreeze(items), FixedVectorType::get(packed, width));
    for (unsigned c = 0; c < components; ++c) {
      Value* part =
          builder.CreateTrunc(builder.CreateLShr(words, c * bits), words->getType()->getWithNewBitWidth(bits));
      result.push_back(builder.CreateBitCast(part, FixedVectorType::get(element, width)));
    }
  } else if (const unsigned count = components_in_word(element, components)) {
    auto* words = FixedVectorType::get(builder.getInt32Ty(), width * components / count);
    for (Value* word :
         deinterleave(builder, builder.CreateBitCast(builder.CreateFreeze(items), words), components / count))
      result.append(
          deinterleave(builder, builder.CreateBitCast(word, FixedVectorType::get(element, width * count)), count));
  } else if (const unsigned side = piece_length(element, components, width)) {
    for (unsigned first = 0; first < components; first += side) {
      SmallVector<Value*> rows;
      for (unsigned row = 0; row < side; ++row) {
        rows.push_back(shuffle(builder, items, nullptr, width,
                               [&](unsigned i) { return (i - i % side + row) * components + first + i % side; }));
      }
      result.append(transpose_pieces(builder, rows));
    }
  } else {
    for (unsigned c = 0; c < components; ++c) {
      result.push_back(shuffle(builder, items, nullptr, width, [&](unsigned i) { return i * components + c; }));
    }
  }
  return result;
}

Value* interleave(IRBuilderBase& builder, ArrayRef<Value*> components) {
  const unsigned count = components.size();
  if (count == 1) return components.front();
  Type* element = components.front()->getType()->getScalarType();
  const unsigned width = length_of(components.front()->getType());
  if (IntegerType* packed = packed_type(element, count)) {
    const unsigned bits = element->getScalarSizeInBits();
    Value* words = Constant::getNullValue(FixedVectorType::get(packed, width));
    for (const auto [c, component] : enumerate(components)) {
      Value* part = builder.CreateBitCast(builder.CreateFreeze(component), words->getType()->getWithNewBitWidth(bits));
      words = builder.CreateOr(builder.CreateShl(builder.CreateZExt(part, words->getType()), c * bits), words);
    }
    return builder.CreateBitCast(words, FixedVectorType::get(element, width * count));
  }
  if (const unsigned packed = components_in_word(element, count)) {
    SmallVector<Value*> words;
    for (unsigned first = 0; first < count; first += packed) {
      words.push_back(builder.CreateBitCast(interleave(builder, components.slice(first, packed)),
                                            FixedVectorType::get(builder.getInt32Ty(), width)));
    }
    return builder.CreateBitCast(interleave(builder, words), FixedVectorType::get(element, width * count));
  }
  const unsigned side = piece_length(element, count, width);
  if (side == 0) {
    return shuffle(builder, concatenateVectors(builder, components), nullptr, width * count,
                   [&](unsigned i) { return i % count * width + i / count; });
  }
  SmallVector<Value*> rows;
  for (unsigned first = 0; first < count; first += side) {
    for (Value* row : transpose_pieces(builder, components.slice(first, side))) rows.push_back(fenced(builder, row));
  }
  return shuffle(builder, concatenateVectors(builder, rows), nullptr, width * count, [&](unsigned i) {
    const unsigned item = i / count;
    const unsigned component = i % count;
    return (component - component % side + item % side) * width + item - item % side + component % side;
  });
}

}  // namespace weft::compiler

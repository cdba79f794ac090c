// Image reads, writes and queries.
#include <array>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

// The operands of `OpTypeImage`.
constexpr std::size_t kDimension = 1;
constexpr std::size_t kDepth = 2;
constexpr std::size_t kArrayed = 3;
constexpr std::size_t kMultisampled = 4;
constexpr std::size_t kAccess = 7;

// OpenCL's constants for the formats that SPIR-V numbers from zero.
constexpr std::uint32_t kFirstChannelOrder = 0x10B0;
constexpr std::uint32_t kFirstChannelType = 0x10D0;

const Instruction& image_type(Translator& t, std::size_t index) {
  const Instruction* type = &t.binary.type_of((*t.current)[index]);
  if (type->opcode == spv::OpTypeSampledImage) type = &t.binary.definition((*type)[0]);
  t.require(type->opcode == spv::OpTypeImage);
  return *type;
}

bool is_sampled(Translator& t, std::size_t index) { return t.operand(index)->getType()->isStructTy(); }

unsigned dimensions(const Instruction& type) {
  return type[kDimension] == spv::Dim3D ? 3 : type[kDimension] == spv::Dim2D ? 2 : 1;
}

/// With as many components as the built-in takes, which is four where it needs three.
Argument coordinate(Translator& t) {
  const Instruction& type = image_type(t, 0);
  const unsigned needed = dimensions(type) + type[kArrayed];
  llvm::Value* given = t.operand(1);
  t.require(Translator::width(given->getType()) >= needed, "has too few coordinates");
  llvm::Type* element = given->getType()->getScalarType();
  llvm::Type* wanted = needed == 1 ? element : llvm::FixedVectorType::get(element, needed == 2 ? 2 : 4);
  if (given->getType() == wanted) return t.number(given);
  return t.number(t.from_components(wanted, [&](unsigned i) { return t.component(given, std::min(i, needed - 1)); }));
}

llvm::Value* query(Translator& t, const char* name, unsigned bits = 32) {
  return t.call_builtin(name, t.getIntNTy(bits), image_argument(t, 0));
}

/// Whether integer texels are signed. Before SPIR-V 1.4, only the image's format says.
llvm::Value* has_signed_texels(Translator& t, const Instruction& in, std::size_t mask_index) {
  const std::uint32_t mask = mask_index < in.size() ? in[mask_index] : 0;
  if ((mask & (spv::ImageOperandsSignExtendMask | spv::ImageOperandsZeroExtendMask)) != 0) {
    return t.getInt1((mask & spv::ImageOperandsSignExtendMask) != 0);
  }
  llvm::Value* first_signed = t.getInt32(kFirstChannelType + spv::ImageChannelDataTypeSignedInt8);
  return t.CreateICmpULE(t.CreateSub(query(t, "get_image_channel_data_type"), first_signed),
                         t.getInt32(spv::ImageChannelDataTypeSignedInt32 - spv::ImageChannelDataTypeSignedInt8));
}

/// What the built-ins take or give: a float for a depth image, else four components.
llvm::Type* texel_type(Translator& t, llvm::Type* given) {
  llvm::Type* element = given->isIntOrIntVectorTy() ? t.getInt32Ty() : given->getScalarType();
  t.require(element->isIntegerTy() || element->isHalfTy() || element->isFloatTy());
  return image_type(t, 0)[kDepth] == 1 ? element : llvm::FixedVectorType::get(element, 4);
}

llvm::Value* resize(Translator& t, llvm::Value* texel, llvm::Type* type) {
  if (texel->getType() == type) return texel;
  const unsigned last = Translator::width(texel->getType()) - 1;
  return t.from_components(type, [&](unsigned i) { return t.component(texel, std::min(i, last)); });
}

llvm::Value* read(Translator& t, const Instruction& in) {
  Arguments arguments = {image_argument(t, 0)};
  if (is_sampled(t, 0)) arguments.push_back(Translator::named(t.CreateExtractValue(t.operand(0), 1), "ocl_sampler"));
  arguments.push_back(coordinate(t));
  llvm::Type* type = texel_type(t, t.result_type());
  const auto call = [&](const char* name) { return resize(t, t.call_builtin(name, type, arguments), t.result_type()); };
  if (type->isFPOrFPVectorTy()) return call(type->getScalarType()->isHalfTy() ? "read_imageh" : "read_imagef");

  llvm::Value* is_signed = has_signed_texels(t, in, 2);
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(is_signed))
    return call(known->isOne() ? "read_imagei" : "read_imageui");
  llvm::Value* as_signed = call("read_imagei");
  return t.CreateSelect(is_signed, as_signed, call("read_imageui"));
}

llvm::Value* write(Translator& t, const Instruction& in) {
  const Argument image = image_argument(t, 0);
  const Argument position = coordinate(t);
  llvm::Value* texel = resize(t, t.operand(2), texel_type(t, t.operand(2)->getType()));
  const auto call = [&](const char* name, Sign sign) {
    return t.call_builtin(name, t.getVoidTy(), {image, position, t.number(texel, sign)});
  };
  const llvm::Type* element = texel->getType()->getScalarType();
  if (!element->isIntegerTy()) return call(element->isHalfTy() ? "write_imageh" : "write_imagef", Sign::kSigned);

  const auto new_block = [&] { return llvm::BasicBlock::Create(t.getContext(), "", t.GetInsertBlock()->getParent()); };
  const std::array sides = {new_block(), new_block()};
  llvm::BasicBlock* after = new_block();
  llvm::Value* branch = t.CreateCondBr(has_signed_texels(t, in, 3), sides[0], sides[1]);
  t.SetInsertPoint(sides[0]);
  call("write_imagei", Sign::kSigned);
  t.CreateBr(after);
  t.SetInsertPoint(sides[1]);
  call("write_imageui", Sign::kUnsigned);
  t.CreateBr(after);
  t.SetInsertPoint(after);
  return branch;
}

llvm::Value* size(Translator& t) {
  constexpr std::array kQueries = {"get_image_width", "get_image_height", "get_image_depth"};
  const unsigned count = dimensions(image_type(t, 0));
  return t.from_components(t.result_type(), [&](unsigned i) {
    llvm::Value* extent = i < count ? query(t, kQueries[i]) : query(t, "get_image_array_size", 64);
    return t.CreateZExtOrTrunc(extent, t.result_type()->getScalarType());
  });
}

llvm::Value* enumerator(Translator& t, const char* name, std::uint32_t first) {
  return t.CreateZExtOrTrunc(t.CreateSub(query(t, name), t.getInt32(first)), t.result_type());
}

}  // namespace

std::string image_name(const Instruction& image_type) {
  const std::uint32_t dimension = image_type[kDimension];
  if ((dimension > spv::Dim3D && dimension != spv::DimBuffer) || image_type[kMultisampled] != 0) image_type.refuse();
  return "image" + std::to_string(dimensions(image_type)) + "d" + (dimension == spv::DimBuffer ? "_buffer" : "") +
         (image_type[kArrayed] != 0 ? "_array" : "") + (image_type[kDepth] == 1 ? "_depth" : "");
}

Argument image_argument(Translator& t, std::size_t index) {
  constexpr std::array kSuffixes = {"_ro", "_wo", "_rw"};
  const Instruction& type = image_type(t, index);
  llvm::Value* image = is_sampled(t, index) ? t.CreateExtractValue(t.operand(index), 0) : t.operand(index);
  return Translator::named(image, "ocl_" + image_name(type) + kSuffixes.at(type.size() > kAccess ? type[kAccess] : 0));
}

llvm::Value* translate_image(Translator& t, const Instruction& in) {
  switch (in.opcode) {
    case spv::OpSampledImage:
      return t.CreateInsertValue(t.CreateInsertValue(llvm::PoisonValue::get(t.result_type()), t.operand(0), 0),
                                 t.operand(1), 1);
    case spv::OpImage: return image_argument(t, 0).value;
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageFetch:
    case spv::OpImageRead: return read(t, in);
    case spv::OpImageWrite: return write(t, in);
    case spv::OpImageQuerySize:
    case spv::OpImageQuerySizeLod: return size(t);
    case spv::OpImageQueryFormat: return enumerator(t, "get_image_channel_data_type", kFirstChannelType);
    case spv::OpImageQueryOrder: return enumerator(t, "get_image_channel_order", kFirstChannelOrder);
    default: return nullptr;
  }
}

}  // namespace weft::spirv

// The code of one kernel: a bounded number of variants, each with a bounded number of shapes.
#pragma once

#include <mutex>

#include "devices/common/grow_only_list.h"
#include "devices/common/shape.h"

namespace weft::cpu {

class Program;

class Kernel {
 public:
  Kernel(Program& program, const KernelInfo& info, compiler::Variant general);

  const KernelInfo& info() const { return info_; }
  const compiler::Variant& general_variant() const { return general_; }

  /// Its code is for `variant` or, once the kernel has too many, for a more general one. A launch like an earlier one
  /// takes no lock.
  Shape& shape_for(const compiler::Variant& variant, const driver::Launch& launch);

  /// Has a hot shape's exact variant, or other tiles for it, compiled on a thread of its own, unless one is at work
  /// already.
  void improve_in_background(Shape& shape) noexcept;

 private:
  struct Base {
    Base(Kernel& kernel, const compiler::Variant& variant, const GeneratedCode& generated);

    LoadedCode code;
    Shape any;  ///< For launches past the limit of shapes.
    GrowOnlyList<Shape> with_arguments;
    GrowOnlyList<Shape> with_sizes;
  };

  Base* find_base(const compiler::Variant& variant) const;
  Base& base_for(const compiler::Variant& variant);
  Shape* find_shape(Base& base, const driver::Launch& launch) const;
  Shape& add_shape(Base& base, const driver::Launch& launch);
  void adopt(Shape& shape, const GeneratedCode& generated);
  void improve(Shape& shape);

  Program& program_;
  const KernelInfo& info_;
  const compiler::Variant general_;
  std::mutex mutex_;  ///< For adding to the lists.
  GrowOnlyList<LoadedCode> exact_code_;
  GrowOnlyList<LoadedCode> trial_code_;
  GrowOnlyList<Challenger> challengers_;
  GrowOnlyList<Base> bases_;
};

}  // namespace weft::cpu

// A program of a CPU driver: its portable module, its variables, and the code of its kernels.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "devices/common/kernel.h"
#include "devices/common/policy.h"
#include "devices/common/toolchain.h"
#include "lib/loader/loader.h"
#include "weft/driver.h"

namespace weft::cpu {

class Program final : public driver::Program, public std::enable_shared_from_this<Program> {
 public:
  Program(PortableModule portable, const Policy& policy);

  const compiler::Module& module() const override { return portable_.module; }
  std::string serialize() const override;
  driver::Plan plan(std::uint32_t kernel, const driver::PlanRequest& request) const override;
  void prepare(driver::Launch& launch) override;

  const PortableModule& portable() const { return portable_; }

  /// What the first code for a launch whose range is cut knows of it.
  compiler::Variant variant_for(const driver::Launch& launch, bool single_item_groups) const;

  /// Whether a launch that is not yet prepared will have `Variant::single_item_groups`.
  bool merges_groups(const driver::Launch& launch) const;

  /// What a kernel's object may refer to. The first call brings the program's variables to life.
  loader::Resolver symbols();

 private:
  std::uint32_t sub_group_size(const KernelInfo& kernel) const;

  const PortableModule portable_;
  const Policy& policy_;
  std::mutex variables_mutex_;
  std::unique_ptr<loader::Object> variables_;
  std::deque<Kernel> kernels_;
};

}  // namespace weft::cpu

// A device that runs compiled kernels on a pool of this machine's CPUs. A driver supplies the policy.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "devices/common/policy.h"
#include "devices/common/toolchain.h"
#include "devices/common/transfer.h"
#include "lib/sched/partition.h"
#include "lib/sched/pool.h"
#include "weft/driver.h"

namespace weft::cpu {

class Device final : public driver::Device {
 public:
  struct Definition {
    std::string driver;
    std::string name_suffix;  ///< Tells it from other drivers' devices on the same CPU.
    const Policy* policy = nullptr;
    sched::Part part;
    bool is_sub_device = false;
  };

  explicit Device(Definition definition);

  const driver::DeviceInfo& info() const override { return info_; }
  std::vector<std::unique_ptr<driver::Device>> partition(const driver::Partition& how) override;
  std::unique_ptr<driver::Allocation> allocate(const driver::AllocationRequest& request) override;
  driver::Built compile(const compiler::Source& source) override;
  driver::Built link(std::span<const driver::Program* const> inputs, std::string_view options) override;
  driver::Built load(std::string_view binary) override;
  compiler::Result<std::vector<compiler::SpecializationConstant>> inspect(std::string_view spirv) override;
  void submit(driver::Job& job) noexcept override;
  void assist(const std::atomic<std::int32_t>& status) noexcept override { pool_.assist(status); }

 private:
  driver::Built make_program(compiler::Result<PortableModule> result) const;
  void submit_transfer(driver::Job& job, const Transfer& transfer) noexcept;

  const Definition definition_;
  driver::DeviceInfo info_;
  sched::Pool pool_;
};

}  // namespace weft::cpu

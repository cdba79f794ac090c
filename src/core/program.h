// Programs: where they came from, and what has been built of them for each device.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/core/context.h"

namespace weft {

/// What a driver built. Launches hold it, so that the program may be released or built again while they wait.
struct Binary final : RefCounted {
  explicit Binary(std::shared_ptr<driver::Program> built) : code(std::move(built)) {}

  const compiler::Module& module() const { return code->module(); }

  const std::shared_ptr<driver::Program> code;
};

class Program final : public ContextObject {
 public:
  using Handle = cl_program;
  using Family = Program;
  static constexpr ObjectKind kKind{CL_INVALID_PROGRAM};
  static constexpr const char* kName = "program";

  enum class Origin : std::uint8_t { kSource, kSpirv, kBinary, kLink };

  struct Build {
    Ref<Device> device;
    Ref<Binary> binary;
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;

    bool is_executable() const;
  };

  /// How a build ended: the first failure, if there was one.
  struct Outcome {
    compiler::Status status = compiler::Status::kOk;
    std::string log;
  };

  /// Forbids building while it exists. Each kernel has one.
  class Attachment {
   public:
    explicit Attachment(Program& program);
    Attachment(const Attachment& other) : Attachment(*other.program_) {}
    Attachment& operator=(const Attachment&) = delete;
    ~Attachment();

    Program& program() const { return *program_; }

   private:
    const Ref<Program> program_;
  };

  /// For all the context's devices. SPIR-V is validated here.
  Program(Context& context, Origin origin, std::string text);

  /// `builds` names the devices, each with its binary unless the program is still to be linked.
  Program(Context& context, Origin origin, std::vector<Build> builds);

  Origin origin() const { return origin_; }

  /// The source or the SPIR-V.
  const std::string& text() const { return text_; }
  const Devices& devices() const { return devices_; }

  /// A copy of the state for each device, or for one. A device that has no build of its own takes its parent's.
  std::vector<Build> builds() const;
  Build build_for(const Device& device) const;

  void specialize(cl_uint id, std::string_view bytes);

  Outcome build(const Devices& devices, const std::string& options);
  Outcome compile(const Devices& devices, const std::string& options, std::vector<compiler::Header> headers);

  /// Links for the devices that all the inputs are compiled for.
  Outcome link(std::span<Program* const> inputs, const std::string& options);

 private:
  using Builder = std::function<driver::Built(const Device&)>;

  Outcome compile_text(const Devices& devices, compiler::Source source);
  Outcome run_builds(const Devices& devices, const std::string& options, const Builder& builder);
  void begin_builds(const Devices& devices);
  bool has_text() const { return origin_ == Origin::kSource || origin_ == Origin::kSpirv; }
  bool can_share(const Build& build, const Device& device) const;

  const Origin origin_;
  const std::string text_;
  Devices devices_;

  mutable std::mutex mutex_;
  std::vector<Build> builds_;
  std::vector<compiler::SpecializationConstant> known_constants_;
  std::vector<compiler::SpecializationConstant> set_constants_;
  std::size_t attachments_ = 0;
};

}  // namespace weft

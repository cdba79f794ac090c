// Builds programs. The compiler runs outside the program's lock, on the calling thread.
#include "src/core/program.h"

#include <algorithm>
#include <new>
#include <utility>

#include "lib/support/error.h"
#include "src/core/capabilities.h"

namespace weft {
namespace {

using compiler::ModuleKind;
using compiler::SpecializationConstant;
using compiler::Status;

auto* find_build(auto& builds, const Device& device) {
  const auto found = std::ranges::find(builds, &device, [](const Program::Build& build) { return build.device.get(); });
  return found == builds.end() ? nullptr : &*found;
}

/// The binaries of `inputs` for `device`: all of them, or none if none is compiled for it.
std::vector<Ref<Binary>> linkable_binaries(std::span<Program* const> inputs, const Device& device) {
  std::vector<Ref<Binary>> binaries;
  for (const Program* input : inputs) {
    const Program::Build build = input->build_for(device);
    require(build.status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION,
            "one of input_programs is still being compiled");
    if (build.binary && build.binary->module().kind != ModuleKind::kExecutable) binaries.push_back(build.binary);
  }
  require(binaries.empty() || binaries.size() == inputs.size(), CL_INVALID_OPERATION,
          "only {} of the {} input_programs are compiled objects or libraries for a device", binaries.size(),
          inputs.size());
  return binaries;
}

}  // namespace

bool Program::Build::is_executable() const {
  return status == CL_BUILD_SUCCESS && binary->module().kind == ModuleKind::kExecutable;
}

Program::Attachment::Attachment(Program& program) : program_(program) {
  const std::scoped_lock lock(program_->mutex_);
  ++program_->attachments_;
}

Program::Attachment::~Attachment() {
  const std::scoped_lock lock(program_->mutex_);
  --program_->attachments_;
}

Program::Program(Context& context, Origin origin, std::string text)
    : ContextObject(kKind, context), origin_(origin), text_(std::move(text)), devices_(context.devices()) {
  for (const Ref<Device>& device : devices_) builds_.push_back({.device = device});
  if (origin != Origin::kSpirv) return;

  auto inspected = devices_.front()->driver().inspect(text_);
  if (inspected.status == Status::kOutOfMemory) throw std::bad_alloc();
  require(inspected.status == Status::kOk, CL_INVALID_VALUE, "il is not valid SPIR-V: {}", inspected.log);
  known_constants_ = std::move(inspected.value);
}

Program::Program(Context& context, Origin origin, std::vector<Build> builds)
    : ContextObject(kKind, context), origin_(origin), builds_(std::move(builds)) {
  for (const Build& build : builds_) devices_.push_back(build.device);
}

std::vector<Program::Build> Program::builds() const {
  const std::scoped_lock lock(mutex_);
  return builds_;
}

Program::Build Program::build_for(const Device& device) const {
  const std::scoped_lock lock(mutex_);
  for (const Device* holder = &device; holder; holder = holder->parent()) {
    const Build* build = find_build(builds_, *holder);
    if (build && (build->binary || build->status != CL_BUILD_NONE)) return *build;
  }
  return {};
}

void Program::specialize(cl_uint id, std::string_view bytes) {
  const auto known = std::ranges::find(known_constants_, id, &SpecializationConstant::id);
  require(known != known_constants_.end(), CL_INVALID_SPEC_ID, "spec_id {} is not in the module", id);
  require(bytes.size() == known->bytes.size(), CL_INVALID_VALUE, "spec_size is {}, but constant {} has {} bytes",
          bytes.size(), id, known->bytes.size());

  const std::scoped_lock lock(mutex_);
  const auto set = std::ranges::find(set_constants_, id, &SpecializationConstant::id);
  if (set == set_constants_.end()) {
    set_constants_.push_back({id, std::string(bytes)});
  } else {
    set->bytes = bytes;
  }
}

Program::Outcome Program::build(const Devices& devices, const std::string& options) {
  require(origin_ != Origin::kLink, CL_INVALID_OPERATION, "program was made by clLinkProgram");
  if (origin_ != Origin::kBinary) return compile_text(devices, {.options = options});

  return run_builds(devices, options, [&](const Device& device) -> driver::Built {
    const Ref<Binary> binary = build_for(device).binary;
    if (binary->module().kind == ModuleKind::kExecutable) return {.value = binary->code};
    const driver::Program* object = binary->code.get();
    return device.driver().link({&object, 1}, {});
  });
}

Program::Outcome Program::compile(const Devices& devices, const std::string& options,
                                  std::vector<compiler::Header> headers) {
  require(has_text(), CL_INVALID_OPERATION, "program has neither source nor IL");
  return compile_text(devices, {.options = options, .headers = std::move(headers), .output = ModuleKind::kObject});
}

Program::Outcome Program::compile_text(const Devices& devices, compiler::Source source) {
  source.text = text_;
  source.is_spirv = origin_ == Origin::kSpirv;
  source.capabilities = capability_names();
  {
    const std::scoped_lock lock(mutex_);
    source.constants = set_constants_;
  }
  return run_builds(devices, source.options, [&](const Device& device) { return device.driver().compile(source); });
}

Program::Outcome Program::link(std::span<Program* const> inputs, const std::string& options) {
  Devices devices = devices_;
  std::erase_if(devices, [&](const Ref<Device>& device) { return linkable_binaries(inputs, *device).empty(); });
  require(!devices.empty(), CL_INVALID_OPERATION,
          "input_programs are not compiled objects or libraries for any device");

  return run_builds(devices, options, [&](const Device& device) {
    const std::vector<Ref<Binary>> binaries = linkable_binaries(inputs, device);
    std::vector<const driver::Program*> objects(binaries.size());
    std::ranges::transform(binaries, objects.begin(), [](const Ref<Binary>& binary) { return binary->code.get(); });
    return device.driver().link(objects, options);
  });
}

// The parts of a device compile a text to the same code, but each device has program-scope variables of its own.
bool Program::can_share(const Build& build, const Device& device) const {
  return has_text() && &build.device->root() == &device.root() &&
         (!build.binary || build.binary->module().variable_bytes == 0);
}

void Program::begin_builds(const Devices& devices) {
  const std::scoped_lock lock(mutex_);
  require(attachments_ == 0, CL_INVALID_OPERATION, "program still has {} kernel objects", attachments_);
  for (const Ref<Device>& device : devices) {
    require(find_build(builds_, *device)->status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION,
            "program is still being built");
  }
  for (const Ref<Device>& device : devices) find_build(builds_, *device)->status = CL_BUILD_IN_PROGRESS;
}

Program::Outcome Program::run_builds(const Devices& devices, const std::string& options, const Builder& builder) {
  Outcome outcome;
  std::vector<Build> results;
  // However this ends, no device is left in progress. A program made from binaries has nothing else, and keeps them.
  const auto publish = [&]() noexcept {
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < devices.size(); ++i) {
      Build& build = *find_build(builds_, *devices[i]);
      Build result = i < results.size() ? std::move(results[i]) : Build{.status = CL_BUILD_ERROR};
      result.device = devices[i];
      if (!result.binary && origin_ == Origin::kBinary) result.binary = build.binary;
      build = std::move(result);
    }
  };

  begin_builds(devices);
  try {
    for (const Ref<Device>& device : devices) {
      const auto sibling = std::ranges::find_if(results, [&](const Build& done) { return can_share(done, *device); });
      if (sibling != results.end()) {
        results.push_back(Build(*sibling));
        continue;
      }
      driver::Built built = builder(*device);
      const bool ok = built.status == Status::kOk;
      if (!ok && outcome.status == Status::kOk) outcome = {built.status, built.log};
      results.push_back({device, ok ? make_ref<Binary>(std::move(built.value)) : nullptr,
                         ok ? CL_BUILD_SUCCESS : CL_BUILD_ERROR, options, std::move(built.log)});
    }
  } catch (...) {
    publish();
    throw;
  }
  publish();
  return outcome;
}

}  // namespace weft

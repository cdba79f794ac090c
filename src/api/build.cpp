// Builds, compiles and links programs. Each call returns when it is done, and has then called its callback.
#include "src/api/api.h"
#include "src/core/program.h"

namespace weft::api {
namespace {

using Notify = void (*)(cl_program, void*);

/// The devices that a call names, or else all of `available`.
Devices chosen_devices(const Devices& available, cl_uint count, const cl_device_id* handles) {
  Devices devices;
  for (cl_device_id handle : optional_list(count, handles, "device_list")) {
    Ref device(get_device(available, handle, "an entry of device_list"));
    if (std::ranges::count(devices, device) == 0) devices.push_back(std::move(device));
  }
  return devices.empty() ? available : devices;
}

std::vector<compiler::Header> checked_headers(const Context& context, cl_uint count, const cl_program* programs,
                                              const char** names) {
  optional_list(count, names, "header_include_names");
  std::vector<compiler::Header> headers;
  for (cl_program handle : optional_list(count, programs, "input_headers")) {
    const Program& header = get_in<Program>(context, handle, "an entry of input_headers");
    require(header.origin() == Program::Origin::kSource, CL_INVALID_OPERATION,
            "an entry of input_headers has no source");
    const char* name = names[headers.size()];
    require(name, CL_INVALID_VALUE, "header_include_names[{}] is NULL", headers.size());
    headers.push_back({name, header.text()});
  }
  return headers;
}

void check_outcome(const Program::Outcome& outcome, cl_int invalid_options, cl_int failure) {
  if (outcome.status == compiler::Status::kOutOfMemory) throw std::bad_alloc();
  require(outcome.status == compiler::Status::kOk,
          outcome.status == compiler::Status::kInvalidOptions ? invalid_options : failure, "{}", outcome.log);
}

}  // namespace

extern "C" {

cl_int clBuildProgram(cl_program handle, cl_uint count, const cl_device_id* devices, const char* options, Notify notify,
                      void* data) {
  return call(handle, [&] {
    Program& program = get<Program>(handle, "program");
    check_callback(notify, data);
    const auto outcome = program.build(chosen_devices(program.devices(), count, devices), options ? options : "");
    if (notify) notify(handle, data);
    check_outcome(outcome, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE);
  });
}

cl_int clCompileProgram(cl_program handle, cl_uint count, const cl_device_id* devices, const char* options,
                        cl_uint header_count, const cl_program* headers, const char** header_names, Notify notify,
                        void* data) {
  return call(handle, [&] {
    Program& program = get<Program>(handle, "program");
    check_callback(notify, data);
    const auto outcome = program.compile(chosen_devices(program.devices(), count, devices), options ? options : "",
                                         checked_headers(program.context(), header_count, headers, header_names));
    if (notify) notify(handle, data);
    check_outcome(outcome, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE);
  });
}

cl_program clLinkProgram(cl_context handle, cl_uint count, const cl_device_id* devices, const char* options,
                         cl_uint input_count, const cl_program* input_handles, Notify notify, void* data,
                         cl_int* error) {
  // A link that fails still gives a program, for the sake of its log.
  cl_program result = nullptr;
  const cl_int code = call(handle, [&] {
    Context& context = get<Context>(handle, "context");
    check_callback(notify, data);
    std::vector<Program::Build> builds;
    for (const Ref<Device>& device : chosen_devices(context.devices(), count, devices)) builds.push_back({device});
    std::vector<Program*> inputs;
    for (cl_program input : required_list(input_count, input_handles, "input_programs")) {
      inputs.push_back(&get_in<Program>(context, input, "an entry of input_programs"));
    }

    const auto program = make_ref<Program>(context, Program::Origin::kLink, std::move(builds));
    const auto outcome = program->link(inputs, options ? options : "");
    if (outcome.status != compiler::Status::kInvalidOptions && outcome.status != compiler::Status::kOutOfMemory) {
      result = publish(program);
      if (notify) notify(result, data);
    }
    check_outcome(outcome, CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE);
  });
  if (error) *error = code;
  return result;
}

}  // extern "C"
}  // namespace weft::api

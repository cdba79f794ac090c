// Makes programs, and answers their queries.
#include "src/core/program.h"

#include <cstring>
#include <exception>

#include "src/api/api.h"
#include "src/api/reply.h"
#include "src/core/capabilities.h"
#include "src/core/kernel.h"

namespace weft::api {
namespace {

using Origin = Program::Origin;

std::string joined_source(std::span<const char*> strings, const size_t* lengths) {
  std::string source;
  for (std::size_t i = 0; i < strings.size(); ++i) {
    require(strings[i], CL_INVALID_VALUE, "strings[{}] is NULL", i);
    // A length often counts the terminator, or is that of an array that the text does not fill.
    source.append(strings[i], lengths && lengths[i] != 0 ? strnlen(strings[i], lengths[i]) : std::strlen(strings[i]));
  }
  return source;
}

Ref<Binary> load_binary(const Device& device, const unsigned char* bytes, std::size_t length) {
  require(bytes && length != 0, CL_INVALID_VALUE, "an entry of binaries is NULL or empty");
  driver::Built loaded = device.driver().load({reinterpret_cast<const char*>(bytes), length});
  if (loaded.status == compiler::Status::kOutOfMemory) throw std::bad_alloc();
  require(loaded.status == compiler::Status::kOk, CL_INVALID_BINARY, "{}", loaded.log);
  return make_ref<Binary>(std::move(loaded.value));
}

std::vector<std::string> serialized(const Program& program) {
  std::vector<std::string> binaries;
  for (const Program::Build& build : program.builds()) {
    binaries.push_back(build.binary ? build.binary->code->serialize() : "");
  }
  return binaries;
}

void reply_binaries(const Program& program, const Reply& reply) {
  auto* const* out = static_cast<char* const*>(reply.reserve(program.devices().size() * sizeof(char*)));
  if (!out) return;
  for (const std::string& binary : serialized(program)) {
    if (char* destination = *out++) binary.copy(destination, binary.size());
  }
}

void reply_program_info(const Program& program, cl_program_info name, const Reply& reply) {
  const auto text_if = [&](Origin origin) { return program.origin() == origin ? program.text() : std::string_view(); };
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return reply(program.user_count());
    case CL_PROGRAM_CONTEXT: return reply(program.context());
    case CL_PROGRAM_NUM_DEVICES: return reply(static_cast<cl_uint>(program.devices().size()));
    case CL_PROGRAM_DEVICES: return reply(program.devices());
    case CL_PROGRAM_SOURCE: return reply(text_if(Origin::kSource));
    case CL_PROGRAM_IL: return reply(std::span(text_if(Origin::kSpirv)));
    case CL_PROGRAM_BINARY_SIZES: {
      std::vector<std::size_t> sizes;
      for (const std::string& binary : serialized(program)) sizes.push_back(binary.size());
      return reply(sizes);
    }
    case CL_PROGRAM_BINARIES: return reply_binaries(program, reply);
    case CL_PROGRAM_NUM_KERNELS: return reply(kernel_names(program).size());
    case CL_PROGRAM_KERNEL_NAMES: {
      std::string names;
      for (const std::string& kernel : kernel_names(program)) names.append(names.empty() ? "" : ";").append(kernel);
      return reply(names);
    }
    // These belong to OpenCL 2.2's C++, which no later version has. Like the names, they need an executable.
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: kernel_names(program); return reply(false);
    default: Reply::unknown(name);
  }
}

cl_program_binary_type binary_type(const Program::Build& build) {
  if (!build.binary) return CL_PROGRAM_BINARY_TYPE_NONE;
  switch (build.binary->module().kind) {
    case compiler::ModuleKind::kObject: return CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    case compiler::ModuleKind::kLibrary: return CL_PROGRAM_BINARY_TYPE_LIBRARY;
    default: return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  }
}

void reply_build_info(const Program::Build& build, cl_program_build_info name, const Reply& reply) {
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return reply(build.status);
    case CL_PROGRAM_BUILD_OPTIONS: return reply(build.options);
    case CL_PROGRAM_BUILD_LOG: return reply(build.log);
    case CL_PROGRAM_BINARY_TYPE: return reply(binary_type(build));
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return reply(std::size_t{build.binary ? build.binary->module().variable_bytes : 0});
    default: Reply::unknown(name);
  }
}

}  // namespace

extern "C" {

cl_program clCreateProgramWithSource(cl_context handle, cl_uint count, const char** strings, const size_t* lengths,
                                     cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    return make_ref<Program>(context, Origin::kSource,
                             joined_source(required_list(count, strings, "strings"), lengths));
  });
}

cl_program clCreateProgramWithIL(cl_context handle, const void* il, size_t length, cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    require(supports("cl_khr_il_program"), CL_INVALID_OPERATION, "the devices take no intermediate language");
    require(il && length != 0, CL_INVALID_VALUE, "il is NULL or empty");
    return make_ref<Program>(context, Origin::kSpirv, std::string(static_cast<const char*>(il), length));
  });
}

cl_program clCreateProgramWithBinary(cl_context handle, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    std::vector<Program::Build> builds;
    for (cl_device_id device : required_list(count, devices, "device_list")) {
      builds.push_back({Ref(get_device(context.devices(), device, "an entry of device_list"))});
    }
    require(lengths && binaries, CL_INVALID_VALUE, "lengths or binaries is NULL");

    // Every binary gets its status, whatever became of those before it.
    std::exception_ptr failure;
    for (cl_uint i = 0; i < count; ++i) {
      try {
        builds[i].binary = load_binary(*builds[i].device, binaries[i], lengths[i]);
        if (statuses) statuses[i] = CL_SUCCESS;
      } catch (const Error& refusal) {
        if (statuses) statuses[i] = refusal.code();
        if (!failure) failure = std::current_exception();
      }
    }
    if (failure) std::rethrow_exception(failure);
    return make_ref<Program>(context, Origin::kBinary, std::move(builds));
  });
}

cl_program clCreateProgramWithBuiltInKernels(cl_context handle, cl_uint count, const cl_device_id* devices,
                                             const char* /*names*/, cl_int* error) {
  return create(handle, error, [&]() -> Ref<Program> {
    const Context& context = get<Context>(handle, "context");
    for (cl_device_id device : required_list(count, devices, "device_list")) {
      get_device(context.devices(), device, "an entry of device_list");
    }
    fail(CL_INVALID_VALUE, "kernel_names cannot be found: the devices have no built-in kernels");
  });
}

cl_int clRetainProgram(cl_program program) { return retain<Program>(program); }
cl_int clReleaseProgram(cl_program program) { return release<Program>(program); }

cl_int clSetProgramReleaseCallback(cl_program program, void (* /*notify*/)(cl_program, void*), void* /*data*/) {
  return call(program, [&] {
    get<Program>(program, "program");
    fail(CL_INVALID_OPERATION, "the devices do not run destructors of program-scope variables");
  });
}

cl_int clSetProgramSpecializationConstant(cl_program handle, cl_uint id, size_t size, const void* value) {
  return call(handle, [&] {
    Program& program = get<Program>(handle, "program");
    require(supports("cl_khr_il_program"), CL_INVALID_OPERATION, "the devices take no intermediate language");
    require(program.origin() == Origin::kSpirv, CL_INVALID_PROGRAM, "program was not made from SPIR-V");
    require(value, CL_INVALID_VALUE, "spec_value is NULL");
    program.specialize(id, {static_cast<const char*>(value), size});
  });
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t capacity, void* value, size_t* size) {
  return call(program, [&] { reply_program_info(get<Program>(program, "program"), name, {capacity, value, size}); });
}

cl_int clGetProgramBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info name, size_t capacity,
                             void* value, size_t* size) {
  return call(handle, [&] {
    const Program& program = get<Program>(handle, "program");
    reply_build_info(program.build_for(get_device(program.devices(), device)), name, {capacity, value, size});
  });
}

}  // extern "C"
}  // namespace weft::api

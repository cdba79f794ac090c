// The sub-commands that build a file of kernels and run none.
#include <unistd.h>

#include <filesystem>

#include "lib/capture/capture.h"
#include "tools/weft/commands.h"
#include "tools/weft/replayer.h"
#include "tools/weft/session.h"
#include "tools/weft/system.h"

namespace weft::tool {
namespace {

/// As a quoted string of C, which build options use too.
std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter == '\n' ? ' ' : letter;
  }
  return result + '"';
}

/// Messages name the file, and it finds the headers beside it.
cl_program build(Session& session, const BuildRequest& request, std::string text, std::string_view more_options = "") {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (!is_spirv(text)) text.insert(0, fmt::format("#line 1 {}\n", in_quotes(request.file)));
  const std::string folder = std::filesystem::absolute(request.file).parent_path();
  return session.build_source(text, fmt::format("-I {} {} {}", in_quotes(folder), request.options, more_options));
}

/// Gives an argument some value of its type. An image is RGBA with 8 bits for each channel.
void set_placeholder(Session& session, cl_kernel kernel, cl_uint index) {
  const auto set = [&](const auto& handle) {
    return clSetKernelArg(kernel, index, sizeof(void*), static_cast<const void*>(&handle));
  };
  const std::string type = Session::text_of(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  cl_kernel_arg_address_qualifier space = 0;
  clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr);
  cl_kernel_arg_access_qualifier access = 0;
  clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, nullptr);

  cl_int code = CL_INVALID_ARG_SIZE;
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    code = clSetKernelArg(kernel, index, 1, nullptr);
  } else if (type == "sampler_t") {
    code = set(session.make("make a sampler", clReleaseSampler, clCreateSampler, session.context(), CL_FALSE,
                            CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST));
  } else if (type.starts_with("image") && access != CL_KERNEL_ARG_ACCESS_NONE) {
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    code = set(session.make("make an image", clReleaseMemObject, clCreateImage2D, session.context(), 0, &format, 1, 1,
                            0, nullptr));
  } else if (access != CL_KERNEL_ARG_ACCESS_NONE) {
    code = set(session.make("make a pipe", clReleaseMemObject, clCreatePipe, session.context(), 0, 1, 1, nullptr));
  } else {
    // No query gives the size of a value. Zeros are also a null buffer.
    const std::string zeros(1 << 16, '\0');
    for (std::size_t size = 1; code == CL_INVALID_ARG_SIZE && size <= zeros.size(); ++size) {
      code = clSetKernelArg(kernel, index, size, zeros.data());
    }
  }
  session.check(code, "find a value for an argument");
}

/// The runtime explains a kernel when it is enqueued. This launch never runs, since `never` will fail.
void enqueue_in_vain(Session& session, cl_kernel kernel, const ExplainRequest& request, cl_event never) {
  cl_uint arguments = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, nullptr);
  for (cl_uint index = 0; index < arguments; ++index) set_placeholder(session, kernel, index);

  std::vector<std::size_t> group(3);
  clGetKernelWorkGroupInfo(kernel, session.device(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3 * sizeof group[0],
                           group.data(), nullptr);
  if (group[0] == 0) group = request.group_size;
  std::vector<std::size_t> global = request.global_size;
  if (!group.empty()) {
    global.resize(std::max(global.size(), group.size()), 1);
    group.resize(global.size(), 1);
    for (std::size_t d = 0; d < global.size(); ++d) global[d] = (global[d] + group[d] - 1) / group[d] * group[d];
  }
  session.check(clEnqueueNDRangeKernel(session.queue(), kernel, global.size(), nullptr, global.data(),
                                       group.empty() ? nullptr : group.data(), 1, &never, nullptr),
                "generate the kernel's code");
}

/// The runtime writes explanations to standard error, and here they are the command's result.
class ErrorsAsOutput {
 public:
  ErrorsAsOutput() { dup2(STDOUT_FILENO, STDERR_FILENO); }
  ErrorsAsOutput(const ErrorsAsOutput&) = delete;
  ErrorsAsOutput& operator=(const ErrorsAsOutput&) = delete;

  ~ErrorsAsOutput() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_ = dup(STDERR_FILENO);
};

}  // namespace

int compile(const BuildRequest& request, const std::string& output) {
  Session session;
  cl_program program = build(session, request, load(request.file));
  std::size_t size = 0;
  session.check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr), "get the binary");
  std::string binary(size, '\0');
  char* place = binary.data();
  session.check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, static_cast<void*>(&place), nullptr),
                "get the binary");
  save(output, binary);
  return 0;
}

int explain(const ExplainRequest& request) {
  const std::string text = load(request.build.file);
  set_setting("WEFT_EXPLAIN", request.emit);
  Session session;
  if (capture::looks_like_capture(text)) {
    Replayer replayer(session, read_capture(request.build.file));
    const ErrorsAsOutput redirection;
    replayer.run();
    return 0;
  }

  cl_program program = build(session, request.build, text, "-cl-kernel-arg-info");
  std::string names =
      request.kernel.empty() ? Session::text_of(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES) : request.kernel;
  if (names.empty()) give_up("{} has no kernel", request.build.file);
  cl_event never = session.make("make an event", clReleaseEvent, clCreateUserEvent, session.context());
  session.defer([=] { clSetUserEventStatus(never, CL_INVALID_OPERATION); });
  const ErrorsAsOutput redirection;
  for (std::string name; !names.empty(); names.erase(0, name.size() + 1)) {
    name = names.substr(0, names.find(';'));
    enqueue_in_vain(session, session.make("find the kernel", clReleaseKernel, clCreateKernel, program, name.c_str()),
                    request, never);
  }
  return 0;
}

}  // namespace weft::tool

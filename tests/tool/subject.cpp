// Launches the kernel `k` of a file: tool_subject FILE OPTIONS GLOBAL LOCAL LAUNCHES ARGUMENT...
// It prints the first int of each buffer. An argument is one of these:
//   int:N  buffer:BYTES  readonly:BYTES  local:BYTES  image:SIDE  sampler  null  pipe:PACKETS
//   sub:OFFSET   the rest of the last buffer
//   svm:BYTES    a pointer 16 bytes into an allocation
//   table:BYTES  an allocation that holds a pointer to one of that size
//   again        the last image or pipe
//   queue        a device queue
//   leak         a buffer that is never released
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "weft/opencl.h"

namespace {

cl_device_id device = nullptr;
cl_context context = nullptr;
std::vector<cl_mem> buffers;
std::vector<std::function<void()>> releases;

template <typename Handle>
Handle keep(Handle handle, cl_int (*release)(Handle)) {
  releases.emplace_back([=] { release(handle); });
  return handle;
}

std::vector<int> counting(std::size_t bytes) {
  std::vector<int> numbers(bytes / sizeof(int) + 1);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

cl_mem make_buffer(std::size_t bytes, cl_mem_flags flags) {
  return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, bytes, counting(bytes).data(), nullptr);
}

int* make_svm(std::size_t bytes) {
  auto* numbers = static_cast<int*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, bytes, 0));
  std::iota(numbers, numbers + bytes / sizeof(int), 0);
  releases.emplace_back([=] { clSVMFree(context, numbers); });
  return numbers;
}

cl_mem make_object(const std::string& kind, std::size_t number) {
  if (kind == "pipe") return clCreatePipe(context, 0, sizeof(int), number, nullptr, nullptr);
  if (kind == "image") {
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    return clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, number, number, 0,
                           counting(4 * number * number).data(), nullptr);
  }
  if (kind == "sub") {
    cl_buffer_region region{number, 0};
    clGetMemObjectInfo(buffers.back(), CL_MEM_SIZE, sizeof region.size, &region.size, nullptr);
    region.size -= number;
    return clCreateSubBuffer(buffers.back(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  }
  return buffers.emplace_back(make_buffer(number, kind == "readonly" ? CL_MEM_READ_ONLY : 0));
}

void set_argument(cl_kernel kernel, cl_uint index, const std::string& word) {
  const std::string kind = word.substr(0, word.find(':'));
  const int number = std::atoi(word.c_str() + (word.find(':') + 1));
  const auto set = [&](auto value) { clSetKernelArg(kernel, index, sizeof value, static_cast<void*>(&value)); };
  if (kind == "int") {
    set(number);
  } else if (kind == "local") {
    clSetKernelArg(kernel, index, number, nullptr);
  } else if (kind == "null" || kind == "leak") {
    set(kind == "leak" ? make_buffer(4, 0) : nullptr);
  } else if (kind == "sampler") {
    set(keep(clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, nullptr), clReleaseSampler));
  } else if (kind == "queue") {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                              CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE, 0};
    set(keep(clCreateCommandQueueWithProperties(context, device, properties, nullptr), clReleaseCommandQueue));
  } else if (kind == "svm") {
    clSetKernelArgSVMPointer(kernel, index, make_svm(number) + 4);
  } else if (kind == "table") {
    auto** table = reinterpret_cast<int**>(make_svm(sizeof(int*)));
    *table = make_svm(number);
    clSetKernelArgSVMPointer(kernel, index, static_cast<void*>(table));
    clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(int*), static_cast<void*>(table));
  } else {
    static cl_mem last = nullptr;
    if (kind != "again") last = keep(make_object(kind, number), clReleaseMemObject);
    set(last);
  }
}

std::vector<std::size_t> sizes_of(const char* text) {
  std::vector<std::size_t> sizes;
  std::istringstream stream(text);
  for (std::size_t size = 0; stream >> size; stream.ignore()) sizes.push_back(size);
  return sizes;
}

cl_program read_program(const std::string& path) {
  const std::string file = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  const char* text = file.c_str();
  const auto* bytes = reinterpret_cast<const unsigned char*>(text);
  const std::size_t size = file.size();
  return path.ends_with(".bin") ? clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr)
                                : clCreateProgramWithSource(context, 1, &text, &size, nullptr);
}

}  // namespace

int main(int count, char** words) {
  cl_platform_id platform = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  context = keep(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr), clReleaseContext);
  cl_command_queue queue = keep(clCreateCommandQueue(context, device, 0, nullptr), clReleaseCommandQueue);

  cl_program program = keep(read_program(words[1]), clReleaseProgram);
  if (clBuildProgram(program, 1, &device, words[2], nullptr, nullptr) != CL_SUCCESS) return 3;
  cl_kernel kernel = keep(clCreateKernel(program, "k", nullptr), clReleaseKernel);
  constexpr int kFirstArgument = 6;
  for (int word = kFirstArgument; word < count; ++word) set_argument(kernel, word - kFirstArgument, words[word]);

  const std::vector<std::size_t> global = sizes_of(words[3]);
  const std::vector<std::size_t> local = sizes_of(words[4]);
  for (int launch = std::atoi(words[5]); launch > 0; --launch) {
    clEnqueueNDRangeKernel(queue, kernel, global.size(), nullptr, global.data(), local.empty() ? nullptr : local.data(),
                           0, nullptr, nullptr);
  }
  clFinish(queue);
  for (cl_mem buffer : buffers) {
    int first = 0;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof first, &first, 0, nullptr, nullptr);
    std::printf("%d\n", first);
  }
  for (; !releases.empty(); releases.pop_back()) releases.back()();
}

// Arguments that overlapped become sub-buffers of one buffer. Memory that is reached by address becomes shared virtual
// memory, and each stored pointer to it is changed.
#include "tools/weft/replayer.h"

#include <algorithm>
#include <cstring>

#include "lib/compiler/instrumented.h"
#include "tools/weft/system.h"
#include "weft/image_abi.h"

namespace weft::tool {
namespace {

using capture::Argument;
using capture::Block;
using Kind = Argument::Kind;

/// That of sub-buffers where the capture was made.
constexpr std::uint64_t kOriginAlignment = 128;

cl_program build(Session& session, const capture::Capture& capture) {
  if (session.is_weft()) return session.build_binary(capture.binary);
  if (capture.source.empty())
    give_up("only Weft can replay this: its program was linked, specialised or came as a binary");
  return session.build_source(capture.source, capture.options);
}

/// Calls `use(word, block)` for each aligned word of the arguments and the memory that points into an exposed block, or
/// just past its end. `use` may change the word.
void for_each_pointer(capture::Capture& capture, const auto& use) {
  std::map<std::uint64_t, std::size_t, std::greater<>> exposed;
  for (std::size_t index = 0; index < capture.blocks.size(); ++index) {
    if (capture.blocks[index].exposed) exposed[capture.blocks[index].address] = index;
  }
  const auto scan = [&](std::string& bytes) {
    for (std::size_t at = 0; !exposed.empty() && at + sizeof(std::uint64_t) <= bytes.size();
         at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      const auto owner = exposed.lower_bound(word);
      if (owner == exposed.end() || word - owner->first > capture.blocks[owner->second].before.size()) continue;
      use(word, owner->second);
      std::memcpy(&bytes[at], &word, sizeof word);
    }
  };
  for (Argument& argument : capture.arguments) scan(argument.value);
  for (Block& block : capture.blocks) {
    scan(block.before);
    scan(block.after);
  }
}

cl_mem_flags flags_of(const Argument& argument) {
  if (!argument.writable) return CL_MEM_READ_ONLY;
  return argument.readable ? CL_MEM_READ_WRITE : CL_MEM_WRITE_ONLY;
}

cl_mem_object_type type_of(const capture::Image& image) {
  constexpr std::pair<std::string_view, cl_mem_object_type> kPrefixes[] = {
      {"image1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY},
      {"image1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER},
      {"image1d", CL_MEM_OBJECT_IMAGE1D},
      {"image2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY},
      {"image2d", CL_MEM_OBJECT_IMAGE2D},
      {"image3d", CL_MEM_OBJECT_IMAGE3D}};
  for (const auto& [prefix, type] : kPrefixes) {
    if (image.type.starts_with(prefix)) return type;
  }
  give_up("'{}' is no type of image", image.type);
}

cl_sampler make_sampler(Session& session, std::uint32_t bits) {
  return session.make("make a sampler", clReleaseSampler, clCreateSampler, session.context(),
                      bits & WEFT_NORMALIZED_COORDS,
                      CL_ADDRESS_NONE + (bits & WEFT_ADDRESS_MASK) / WEFT_ADDRESS_CLAMP_TO_EDGE,
                      bits & WEFT_FILTER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
}

}  // namespace

capture::Capture read_capture(const std::string& path) {
  const std::string file = load(path);
  try {
    return capture::decode(file);
  } catch (const std::runtime_error& error) {
    give_up("cannot replay {}: {}", path, error.what());
  }
}

Replayer::Replayer(Session& session, capture::Capture capture)
    : session_(session),
      capture_(std::move(capture)),
      program_(build(session, capture_)),
      kernel_(session.make("find the kernel", clReleaseKernel, clCreateKernel, program_, capture_.kernel.c_str())),
      homes_(capture_.blocks.size()) {
  place_variables();
  place_shared_blocks();
  for_each_pointer(capture_, [&](std::uint64_t& word, std::size_t block) {
    word += reinterpret_cast<std::uintptr_t>(homes_[block].address) - capture_.blocks[block].address;
  });
  for (const Argument& argument : capture_.arguments) {
    if (argument.kind == Kind::kBuffer || argument.kind == Kind::kImage) views_[view_of(argument)] = nullptr;
  }
  for (cl_uint index = 0; index < capture_.arguments.size(); ++index) set_argument(index);
}

Replayer::View Replayer::view_of(const Argument& argument) {
  return {argument.block, argument.offset, argument.size, argument.image.channel_order, flags_of(argument)};
}

void Replayer::place_variables() {
  const auto is_variable = [](const Block& block) { return !block.variable.empty(); };
  std::vector<std::byte*> addresses(std::ranges::count_if(capture_.blocks, is_variable));
  if (addresses.empty()) return;
  if (!session_.is_weft()) give_up("only Weft can replay this: its program has variables");
  session_.run_on(program_, compiler::kVariablesKernel, 1, std::as_writable_bytes(std::span(addresses)));
  auto address = addresses.begin();
  for (std::size_t block = 0; block < homes_.size(); ++block) {
    if (is_variable(capture_.blocks[block])) homes_[block].address = *address++;
  }
}

void Replayer::place_shared_blocks() {
  std::vector<bool> is_shared;
  for (const Block& block : capture_.blocks) is_shared.push_back(block.indirect);
  for (const Argument& argument : capture_.arguments) {
    if (argument.kind == Kind::kBuffer && (argument.lead != 0 || argument.offset % kOriginAlignment != 0))
      is_shared[argument.block] = true;
  }
  for_each_pointer(capture_, [&](std::uint64_t /*word*/, std::size_t block) { is_shared[block] = true; });

  std::vector<void*> addresses;
  for (std::size_t block = 0; block < homes_.size(); ++block) {
    if (!is_shared[block] || homes_[block].address) continue;
    void* address = clSVMAlloc(session_.context(), CL_MEM_READ_WRITE, capture_.blocks[block].before.size(), 0);
    session_.check(address ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE, "allocate shared virtual memory");
    session_.defer([address, context = session_.context()] { clSVMFree(context, address); });
    homes_[block].address = static_cast<std::byte*>(addresses.emplace_back(address));
  }
  if (addresses.empty()) return;
  session_.check(clSetKernelExecInfo(kernel_, CL_KERNEL_EXEC_INFO_SVM_PTRS, addresses.size() * sizeof(void*),
                                     static_cast<void*>(addresses.data())),
                 "name the shared virtual memory");
}

cl_mem Replayer::buffer_of(std::uint32_t block) {
  Home& home = homes_[block];
  if (!home.object) {
    home.object =
        session_.make("make a buffer", clReleaseMemObject, clCreateBuffer, session_.context(),
                      home.address ? CL_MEM_USE_HOST_PTR : 0, capture_.blocks[block].before.size(), home.address);
  }
  return home.object;
}

cl_mem Replayer::make_buffer(const Argument& argument) {
  cl_mem whole = buffer_of(argument.block);
  if (argument.size == capture_.blocks[argument.block].before.size() && flags_of(argument) == CL_MEM_READ_WRITE)
    return whole;
  const cl_buffer_region region{argument.offset, argument.size};
  return session_.make("make a sub-buffer", clReleaseMemObject, clCreateSubBuffer, whole, flags_of(argument),
                       CL_BUFFER_CREATE_TYPE_REGION, &region);
}

cl_mem Replayer::make_image(const Argument& argument) {
  const capture::Image& image = argument.image;
  const cl_image_format format{image.channel_order, image.channel_type};
  cl_image_desc desc{type_of(image), image.size[0], image.size[1], image.size[2], image.size[2]};
  const bool is_alone =
      desc.image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER && !homes_[argument.block].address &&
      std::ranges::count(views_, argument.block, [](const auto& view) { return std::get<0>(view.first); }) == 1;
  if (!is_alone) {
    desc.mem_object = make_buffer(argument);
    if (desc.image_type == CL_MEM_OBJECT_IMAGE2D) desc.image_row_pitch = image.row_pitch;
  }
  cl_mem object = session_.make("make an image", clReleaseMemObject, clCreateImage, session_.context(),
                                flags_of(argument), &format, &desc, nullptr);
  if (is_alone) homes_[argument.block] = {.object = object, .image = &argument};
  return object;
}

cl_mem Replayer::pipe_of(const Argument& argument) {
  const ReplayedPipe& pipe =
      pipes_.try_emplace(argument.block, session_, argument.packet_size, argument.size).first->second;
  std::string& after = capture_.blocks[argument.block].after;
  after = pipe.sorted(after);
  return pipe.handle();
}

void Replayer::set_argument(cl_uint index) {
  const Argument& argument = capture_.arguments[index];
  const auto set = [&](const auto& handle) {
    return clSetKernelArg(kernel_, index, sizeof(void*), static_cast<const void*>(&handle));
  };
  const auto set_view = [&](auto make) {
    cl_mem& object = views_[view_of(argument)];
    if (!object) object = (this->*make)(argument);
    return set(object);
  };
  const auto set_any = [&] {
    switch (argument.kind) {
      case Kind::kValue: return clSetKernelArg(kernel_, index, argument.value.size(), argument.value.data());
      case Kind::kLocal: return clSetKernelArg(kernel_, index, argument.size, nullptr);
      case Kind::kSampler: return set(make_sampler(session_, argument.sampler));
      case Kind::kPipe: return set(pipe_of(argument));
      case Kind::kImage: return set_view(&Replayer::make_image);
      case Kind::kBuffer: {
        const std::byte* address = homes_[argument.block].address;
        return address ? clSetKernelArgSVMPointer(kernel_, index, address + argument.offset + argument.lead)
                       : set_view(&Replayer::make_buffer);
      }
      default: return set(cl_mem{nullptr});
    }
  };
  session_.check(set_any(), fmt::format("set argument '{}'", argument.name));
}

void Replayer::transfer(std::size_t block, std::string& bytes, bool to_device) {
  cl_command_queue queue = session_.queue();
  const Home& home = homes_[block];
  // Each pair of calls differs only in whether the host's pointer is const.
  const auto either = [&](auto write, auto read, auto... arguments) {
    session_.check(to_device ? write(queue, home.object, CL_TRUE, arguments..., bytes.data(), 0, nullptr, nullptr)
                             : read(queue, home.object, CL_TRUE, arguments..., bytes.data(), 0, nullptr, nullptr),
                   "copy memory");
  };
  if (const auto pipe = pipes_.find(block); pipe != pipes_.end()) {
    const std::string earlier = pipe->second.exchange(to_device ? bytes : "");
    if (!to_device) bytes = pipe->second.sorted(earlier);
  } else if (home.address) {
    void* to = home.address;
    void* from = bytes.data();
    if (!to_device) std::swap(to, from);
    session_.check(clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, bytes.size(), 0, nullptr, nullptr), "copy memory");
  } else if (home.image) {
    const capture::Image& image = home.image->image;
    const cl_mem_object_type type = type_of(image);
    const std::array<std::size_t, 3> origin{};
    std::array<std::size_t, 3> region = image.size;
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) std::swap(region[1], region[2]);
    const bool has_slices = type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE2D;
    either(clEnqueueWriteImage, clEnqueueReadImage, origin.data(), region.data(), image.row_pitch,
           has_slices ? image.slice_pitch : 0);
  } else {
    either(clEnqueueWriteBuffer, clEnqueueReadBuffer, 0, bytes.size());
  }
}

std::uint64_t Replayer::run() {
  for (std::size_t block = 0; block < homes_.size(); ++block)
    transfer(block, capture_.blocks[block].before, /*to_device=*/true);
  cl_event event = nullptr;
  session_.check(
      clEnqueueNDRangeKernel(session_.queue(), kernel_, capture_.dimensions, capture_.global_offset.data(),
                             capture_.global_size.data(),
                             capture_.group_size[0] != 0 ? capture_.group_size.data() : nullptr, 0, nullptr, &event),
      "launch the kernel");
  session_.defer([=] { clReleaseEvent(event); });
  session_.check(clWaitForEvents(1, &event), "run the kernel");
  const auto time_of = [&](cl_profiling_info stage) {
    cl_ulong time = 0;
    session_.check(clGetEventProfilingInfo(event, stage, sizeof time, &time, nullptr), "time the kernel");
    return time;
  };
  return time_of(CL_PROFILING_COMMAND_END) - time_of(CL_PROFILING_COMMAND_START);
}

std::string Replayer::contents(std::size_t block) {
  // An image's padding is not read back.
  std::string bytes = capture_.blocks[block].after;
  transfer(block, bytes, /*to_device=*/false);
  return bytes;
}

}  // namespace weft::tool

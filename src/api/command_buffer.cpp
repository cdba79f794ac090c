// The entry points of cl_khr_command_buffer and its mutable dispatch that make, replay, change and describe a buffer.
#include "src/core/command_buffer.h"

#include "src/api/enqueue.h"
#include "src/api/extension_functions.h"
#include "src/api/reply.h"

namespace weft::api {
namespace {

CommandBuffer::Properties checked_properties(const cl_properties* list) {
  CommandBuffer::Properties properties;
  properties.list = read_properties(list, CL_INVALID_VALUE, [&](cl_properties name, cl_properties value) {
    if (name == CL_COMMAND_BUFFER_FLAGS_KHR) {
      properties.flags = value;
      return !(value & ~(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR | CL_COMMAND_BUFFER_MUTABLE_KHR));
    }
    properties.asserts = value;
    return name == CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR &&
           !(value & ~CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR);
  });
  return properties;
}

const HostQueue& replaying_queue(const CommandBuffer& buffer, std::span<const cl_command_queue> handles) {
  if (handles.empty()) return buffer.queue();
  require(handles.size() == 1, CL_INVALID_VALUE, "num_queues is {}, but the buffer was made for one", handles.size());
  const HostQueue& queue = get_in<HostQueue>(buffer.context(), handles[0], "queues[0]");
  require(&queue.device() == &buffer.queue().device(), CL_INVALID_DEVICE, "queues[0] is for another device");
  return queue;
}

void apply(const MutableDispatchConfig& config, const Dispatch& dispatch, Dispatch::State& state) {
  const auto check_field = [&](bool is_changed, cl_mutable_dispatch_fields_khr field, const char* name) {
    require(!is_changed || (dispatch.properties().updatable & field), CL_INVALID_OPERATION,
            "the command was not recorded with updatable {}", name);
  };
  check_field(config.global_work_offset, CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, "global_work_offset");
  check_field(config.global_work_size, CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, "global_work_size");
  check_field(config.local_work_size, CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, "local_work_size");
  check_field(config.num_args != 0 || config.num_svm_args != 0, CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, "arguments");
  check_field(config.num_exec_infos != 0, CL_MUTABLE_DISPATCH_EXEC_INFO_KHR, "execution info");

  const NdRange old = state.range;
  require(config.work_dim == 0 || config.work_dim == old.dimensions, CL_INVALID_OPERATION,
          "work_dim is {}, but the command was recorded with {}", config.work_dim, old.dimensions);
  const size_t* old_local = old.has_local ? old.local.data() : nullptr;
  state.range = {old.dimensions, config.global_work_offset ? config.global_work_offset : old.offset.data(),
                 config.global_work_size ? config.global_work_size : old.global.data(),
                 config.local_work_size ? config.local_work_size : old_local};

  for (const auto& argument : optional_list(config.num_args, config.arg_list, "arg_list")) {
    state.arguments.set(argument.arg_index, argument.arg_size, argument.arg_value);
  }
  for (const auto& argument : optional_list(config.num_svm_args, config.arg_svm_list, "arg_svm_list")) {
    state.arguments.set_pointer(argument.arg_index, argument.arg_value);
  }
  for (const auto& info : optional_list(config.num_exec_infos, config.exec_info_list, "exec_info_list")) {
    state.arguments.set_exec_info(info.param_name, info.param_value_size, info.param_value);
  }
}

void reply_dispatch_info(const Dispatch& dispatch, cl_mutable_command_info_khr name, const Reply& reply) {
  const NdRange range = dispatch.state().range;
  const auto reply_sizes = [&](const NdRange::Sizes& sizes) { reply(std::span(sizes).first(range.dimensions)); };
  switch (name) {
    case CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR: return reply(dispatch.buffer().queue());
    case CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR: return reply(dispatch.buffer());
    case CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR: return reply(cl_command_type{CL_COMMAND_NDRANGE_KERNEL});
    case CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR: return reply(dispatch.properties().list);
    case CL_MUTABLE_DISPATCH_KERNEL_KHR: return reply(dispatch.kernel());
    case CL_MUTABLE_DISPATCH_DIMENSIONS_KHR: return reply(range.dimensions);
    case CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR: return reply_sizes(range.offset);
    case CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR: return reply_sizes(range.global);
    case CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR: return reply_sizes(range.has_local ? range.local : NdRange::Sizes{});
    default: Reply::unknown(name);
  }
}

cl_command_buffer_khr clCreateCommandBufferKHR(cl_uint count, const cl_command_queue* queues,
                                               const cl_properties* properties, cl_int* error) {
  return create(count != 0 && queues ? *queues : nullptr, error, [&] {
    require(count == 1 && queues, CL_INVALID_VALUE, "queues must have exactly one entry");
    HostQueue& queue = get<HostQueue>(*queues, "queues[0]");
    return make_ref<CommandBuffer>(queue, checked_properties(properties));
  });
}

cl_int clRetainCommandBufferKHR(cl_command_buffer_khr buffer) { return retain<CommandBuffer>(buffer); }
cl_int clReleaseCommandBufferKHR(cl_command_buffer_khr buffer) { return release<CommandBuffer>(buffer); }

cl_int clFinalizeCommandBufferKHR(cl_command_buffer_khr buffer) {
  return call(buffer, [&] { get<CommandBuffer>(buffer, "command_buffer").finalize(); });
}

cl_int clEnqueueCommandBufferKHR(cl_uint count, const cl_command_queue* queues, cl_command_buffer_khr handle,
                                 cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return call(handle, [&] {
    const CommandBuffer& buffer = get<CommandBuffer>(handle, "command_buffer");
    const HostQueue& queue = replaying_queue(buffer, optional_list(count, queues, "queues"));
    const NewCommand command(handle_of(&queue), CL_COMMAND_COMMAND_BUFFER_KHR, {wait_count, wait_list, event});
    buffer.describe_replay(command.work());
    command.commit();
  });
}

cl_int clUpdateMutableCommandsKHR(cl_command_buffer_khr handle, cl_uint count, const cl_uint* types,
                                  const void** configs) {
  return call(handle, [&] {
    CommandBuffer& buffer = get<CommandBuffer>(handle, "command_buffer");
    require(buffer.state() != CL_COMMAND_BUFFER_STATE_RECORDING_KHR, CL_INVALID_OPERATION,
            "command_buffer has not been finalized");
    require(buffer.properties().flags & CL_COMMAND_BUFFER_MUTABLE_KHR, CL_INVALID_OPERATION,
            "command_buffer was not made with CL_COMMAND_BUFFER_MUTABLE_KHR");
    optional_list(count, types, "config_types");
    optional_list(count, configs, "configs");

    CommandBuffer::Updates updates;
    for (cl_uint i = 0; i < count; ++i) {
      require(types[i] == CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR && configs[i], CL_INVALID_VALUE,
              "configs[{}] is NULL or of an unknown type", i);
      const auto& config = *static_cast<const MutableDispatchConfig*>(configs[i]);
      Dispatch& dispatch = get<Dispatch>(config.command, "command");
      require(&dispatch.buffer() == &buffer, CL_INVALID_MUTABLE_COMMAND_KHR, "command belongs to another buffer");
      apply(config, dispatch, updates.try_emplace(&dispatch, dispatch.state()).first->second);
    }
    buffer.update(std::move(updates));
  });
}

cl_int clGetCommandBufferInfoKHR(cl_command_buffer_khr handle, cl_command_buffer_info_khr name, size_t capacity,
                                 void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const CommandBuffer& buffer = get<CommandBuffer>(handle, "command_buffer");
    switch (name) {
      case CL_COMMAND_BUFFER_NUM_QUEUES_KHR: return reply(cl_uint{1});
      case CL_COMMAND_BUFFER_QUEUES_KHR: return reply(buffer.queue());
      case CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR: return reply(buffer.user_count());
      case CL_COMMAND_BUFFER_STATE_KHR: return reply(buffer.state());
      case CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR: return reply(buffer.properties().list);
      case CL_COMMAND_BUFFER_CONTEXT_KHR: return reply(buffer.context());
      default: Reply::unknown(name);
    }
  });
}

cl_int clGetMutableCommandInfoKHR(cl_mutable_command_khr command, cl_mutable_command_info_khr name, size_t capacity,
                                  void* value, size_t* size) {
  return call(command, [&] { reply_dispatch_info(get<Dispatch>(command, "command"), name, {capacity, value, size}); });
}

}  // namespace

ExtensionFunctions command_buffer_functions() {
  return {
      WEFT_EXTENSION_FUNCTION(clCreateCommandBufferKHR),  WEFT_EXTENSION_FUNCTION(clRetainCommandBufferKHR),
      WEFT_EXTENSION_FUNCTION(clReleaseCommandBufferKHR), WEFT_EXTENSION_FUNCTION(clFinalizeCommandBufferKHR),
      WEFT_EXTENSION_FUNCTION(clEnqueueCommandBufferKHR), WEFT_EXTENSION_FUNCTION(clUpdateMutableCommandsKHR),
      WEFT_EXTENSION_FUNCTION(clGetCommandBufferInfoKHR), WEFT_EXTENSION_FUNCTION(clGetMutableCommandInfoKHR),
  };
}

}  // namespace weft::api

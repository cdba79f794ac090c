// The table of host functions.
#include "devices/common/host_functions.h"

#include <initializer_list>
#include <utility>

#include "devices/common/launch_host.h"
#include "devices/common/pipe.h"

#define WEFT_HOST_FUNCTION(name, function) {"weft_rt_" #name, reinterpret_cast<const void*>(&(function))}

namespace weft::cpu {

const void* host_function(std::string_view name) {
  const std::initializer_list<std::pair<std::string_view, const void*>> functions = {
      WEFT_HOST_FUNCTION(printf, LaunchHost::print),
      WEFT_HOST_FUNCTION(pipe_transfer, Pipe::transfer),
      WEFT_HOST_FUNCTION(pipe_transfer_at, Pipe::transfer_at),
      WEFT_HOST_FUNCTION(pipe_reserve, Pipe::reserve),
      WEFT_HOST_FUNCTION(pipe_commit, Pipe::commit),
      WEFT_HOST_FUNCTION(pipe_packets, Pipe::packets),
      WEFT_HOST_FUNCTION(pipe_capacity, Pipe::capacity),
      WEFT_HOST_FUNCTION(enqueue_block, LaunchHost::enqueue_block),
      WEFT_HOST_FUNCTION(enqueue_marker, LaunchHost::enqueue_marker),
      WEFT_HOST_FUNCTION(default_queue, LaunchHost::default_queue),
      WEFT_HOST_FUNCTION(block_group_size, LaunchHost::block_group_size),
      WEFT_HOST_FUNCTION(block_preferred_multiple, LaunchHost::block_preferred_multiple),
      WEFT_HOST_FUNCTION(block_sub_group_size, LaunchHost::block_sub_group_size),
      WEFT_HOST_FUNCTION(block_sub_group_count, LaunchHost::block_sub_group_count),
      WEFT_HOST_FUNCTION(create_user_event, LaunchHost::create_user_event),
      WEFT_HOST_FUNCTION(set_user_event_status, LaunchHost::set_user_event_status),
      WEFT_HOST_FUNCTION(retain_event, LaunchHost::retain_event),
      WEFT_HOST_FUNCTION(release_event, LaunchHost::release_event),
      WEFT_HOST_FUNCTION(capture_profiling, LaunchHost::capture_profiling),
  };
  for (const auto& [known, address] : functions) {
    if (name == known) return address;
  }
  return nullptr;
}

}  // namespace weft::cpu

# Objects and not an archive, since nothing in a library refers to most entry points.
add_library(weft_api OBJECT
  api.cpp
  buffer.cpp
  buffer_commands.cpp
  build.cpp
  command_buffer.cpp
  context.cpp
  device.cpp
  dispatch.cpp
  enqueue.cpp
  event.cpp
  image.cpp
  image_commands.cpp
  image_transfer.cpp
  kernel.cpp
  kernel_info.cpp
  launch.cpp
  memory.cpp
  partition.cpp
  platform.cpp
  program.cpp
  queue.cpp
  recording.cpp
  reply.cpp
  semaphore.cpp
  sampler.cpp
  svm.cpp
  transfer.cpp
  unsupported.cpp
  usm.cpp
)
target_link_libraries(weft_api PUBLIC weft_core)
target_compile_definitions(weft_api PRIVATE WEFT_VERSION="${PROJECT_VERSION}")

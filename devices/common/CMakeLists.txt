weft_library(weft_cpu
  SOURCES
    binary.cpp
    device.cpp
    host_functions.cpp
    installation.cpp
    kernel.cpp
    machine.cpp
    memory.cpp
    plan.cpp
    program.cpp
    shape.cpp
    tasks.cpp
    toolchain.cpp
    transfer.cpp
  USES weft_cache weft_image weft_loader weft_sched weft_support ${CMAKE_DL_LIBS})

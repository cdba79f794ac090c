find_library(WEFT_SPIRV_TOOLS libSPIRV-Tools.a REQUIRED)

weft_library(
  weft_spirv
  SOURCES arithmetic.cpp
          binary.cpp
          conversions.cpp
          functions.cpp
          groups.cpp
          images.cpp
          kernels.cpp
          layout.cpp
          mangle.cpp
          memory.cpp
          opencl_std.cpp
          queues.cpp
          reader.cpp
          translator.cpp
  USES weft_compiler_common ${WEFT_SPIRV_TOOLS})

cmake_minimum_required(VERSION 3.25)
project(Weft VERSION 0.1.0 DESCRIPTION "An OpenCL runtime for CPUs" LANGUAGES C CXX)

option(WEFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Conventions.cmake)
include(cmake/Llvm.cmake)
include(cmake/Sanitizers.cmake)

foreach(folder lib/support lib/report lib/cache lib/loader lib/sched lib/image lib/capture kernel-lib lib/compiler
               devices src tools examples benchmark)
  add_subdirectory(${folder})
endforeach()

if(WEFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# LLVM's own libraries are not instrumented, and its headers do not work with them once they are.
weft_unsanitized(kernel-lib lib/compiler lib/loader)

include(cmake/Install.cmake)

# The examples are ordinary OpenCL programs: they link the system's loader, and run on any runtime.
find_package(OpenCL REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

foreach(example convnet nbody)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE OpenCL::OpenCL)
endforeach()

if(MPI_CXX_FOUND)
  add_executable(mpi_stencil mpi_stencil.cpp)
  target_link_libraries(mpi_stencil PRIVATE OpenCL::OpenCL MPI::MPI_CXX)
endif()

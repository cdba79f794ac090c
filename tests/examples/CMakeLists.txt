weft_add_test(example_convnet COMMAND convnet)
weft_add_test(example_nbody COMMAND nbody)
weft_add_test(example_julia COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/julia_test.py ${PROJECT_SOURCE_DIR}/examples/julia.py
              ENVIRONMENT PYOPENCL_NO_CACHE=1 XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR} LABELS unsanitized)

if(TARGET mpi_stencil)
  weft_add_test(example_mpi_stencil COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mpi_stencil_test.sh $<TARGET_FILE:mpi_stencil>
                LABELS unsanitized)
endif()

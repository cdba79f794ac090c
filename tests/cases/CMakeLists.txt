# Each case is a program that behaves as some host does, in a process and with a cache of its own. See case.h.
find_package(OpenCL REQUIRED)

file(GLOB cases CONFIGURE_DEPENDS *.c)
foreach(source ${cases})
  cmake_path(GET source STEM case)
  add_executable(case_${case} ${source})
  set_target_properties(case_${case} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(WEFT_SANITIZE) # AddressSanitizer follows exceptions only if the C++ library is there from the start.
    set_target_properties(case_${case} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  target_compile_options(case_${case} PRIVATE -O1)
  target_link_libraries(case_${case} PRIVATE OpenCL::OpenCL Threads::Threads m ${CMAKE_DL_LIBS})
  # Like most hosts, they leave their objects to the end of the process.
  weft_add_test(case_${case} COMMAND case_${case} ENVIRONMENT WEFT_CACHE_DIR= LSAN_OPTIONS=detect_leaks=0 LABELS cases)
  set_tests_properties(case_${case} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# These measure or limit memory, replace malloc, count threads or start them after a fork. The sanitizers forbid that.
set_property(TEST case_address_space_runs_out case_each_allocation_may_fail case_fork_after_first_use
                  case_fork_while_another_thread_works case_idle_runtime_is_small_and_asleep case_memory_stays_flat
                  case_million_commands_in_one_chain case_no_thread_can_start case_cpu_affinity_is_respected
             APPEND PROPERTY LABELS unsanitized)

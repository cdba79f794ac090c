weft_test(unit_tests
  SOURCES binary_test.cpp cache_test.cpp loader_test.cpp machine_test.cpp policy_test.cpp pool_test.cpp settings_test.cpp
          tile_search_test.cpp transfer_test.cpp
  USES weft_devices)

# The loader's tests read this object file.
add_library(loader_sample OBJECT loader_sample.c)
target_compile_options(loader_sample PRIVATE -fno-sanitize=all)
add_dependencies(unit_tests loader_sample)
set_source_files_properties(loader_test.cpp PROPERTIES COMPILE_DEFINITIONS SAMPLE="$<TARGET_OBJECTS:loader_sample>")

# The sanitizers cannot see into LLVM, which the loader shares memory with. Valgrind can, but not read its debug data.
target_link_options(unit_tests PRIVATE $<$<CONFIG:Release>:-Wl,--strip-debug>)
weft_add_test(loader_under_valgrind
              COMMAND valgrind --quiet --error-exitcode=1 $<TARGET_FILE:unit_tests> --gtest_filter=Loader* --gtest_brief=1
              LABELS unsanitized)

find_package(Threads REQUIRED)
find_package(GTest REQUIRED)

# Tests see only this build's ICD, and keep their kernels in a cache of their own.
set(WEFT_TEST_ENVIRONMENT OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/vendors WEFT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)

# weft_add_test(NAME COMMAND word... [ENVIRONMENT name=value...] [LABELS label...]) has ctest run any command.
# Status 77 means skipped. The label "unsanitized" keeps it out of the sanitizers' presets.
function(weft_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "COMMAND;ENVIRONMENT;LABELS")
  add_test(NAME ${name} COMMAND ${ARG_COMMAND})
  set(environment ${WEFT_TEST_ENVIRONMENT} ${ARG_ENVIRONMENT})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS "${ARG_LABELS}" SKIP_RETURN_CODE 77
                                          TIMEOUT 600)
endfunction()

# weft_test(NAME SOURCES file... [USES target...] [ENVIRONMENT name=value...] [LABELS label...]) builds a GoogleTest
# program, which ctest runs as one test. It runs in the root of the checkout, where it finds samples and docs.
function(weft_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;ENVIRONMENT;LABELS")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE weft_headers ${ARG_USES} GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O0) # The code under test is in the libraries, and this builds twice as fast.
  weft_add_test(${name} COMMAND ${name} --gtest_brief=1 ENVIRONMENT ${ARG_ENVIRONMENT} LABELS ${ARG_LABELS})
  set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# weft_fuzzer(NAME SOURCES file... [USES target...] [SEEDS folder...]) builds a libFuzzer program, and a short test of it,
# in the asan preset. Other builds only compile it.
function(weft_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;SEEDS")
  if(WEFT_SANITIZE MATCHES fuzzer)
    add_executable(${name} ${ARG_SOURCES})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set(corpus ${PROJECT_BINARY_DIR}/corpus/${name})
    file(MAKE_DIRECTORY ${corpus})
    weft_add_test(${name} COMMAND ${name} -seed=1 -runs=5000 ${corpus} ${ARG_SEEDS})
  else()
    add_library(${name} OBJECT ${ARG_SOURCES})
  endif()
  target_link_libraries(${name} PRIVATE weft_headers ${ARG_USES})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

find_program(WEFT_SPIRV_AS spirv-as REQUIRED)
file(GLOB assemblies CONFIGURE_DEPENDS spirv/*.spvasm)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv)
foreach(assembly ${assemblies})
  cmake_path(GET assembly STEM stem)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/spirv/${stem}.spv)
  add_custom_command(OUTPUT ${module} COMMAND ${WEFT_SPIRV_AS} --target-env spv1.6 ${assembly} -o ${module}
                     DEPENDS ${assembly})
  list(APPEND modules ${module})
endforeach()
add_custom_target(spirv_samples DEPENDS ${modules})

weft_test(frontend_unit_test SOURCES options_test.cpp printf_format_test.cpp USES weft_cpu weft_frontend)

weft_test(
  frontend_test
  SOURCES enqueue_test.cpp language_test.cpp pipe_test.cpp printf_test.cpp spirv_test.cpp
  USES weft_api_fixture
  ENVIRONMENT WEFT_DEVICES=pthread WEFT_THREADS=4)
add_dependencies(frontend_test spirv_samples)
target_compile_definitions(frontend_test PRIVATE WEFT_CLANG="${WEFT_LLVM_BIN_DIR}/clang"
                                                 WEFT_SPIRV_SAMPLES="${CMAKE_CURRENT_BINARY_DIR}/spirv")
weft_add_test(frontend_serial_test COMMAND frontend_test --gtest_brief=1 --gtest_filter=Enqueue*:Pipe*:Printf*
              ENVIRONMENT WEFT_DEVICES=serial)

# The compiler's libraries are not instrumented, so the parsers under test are compiled again for the fuzzers.
set(compiler ${PROJECT_SOURCE_DIR}/lib/compiler)
if(WEFT_SANITIZE MATCHES fuzzer)
  file(GLOB spirv_sources ${compiler}/spirv/*.cpp)
  set(options_sources ${compiler}/frontend/options.cpp)
endif()
weft_fuzzer(options_fuzzer SOURCES options_fuzzer.cpp ${options_sources} USES weft_frontend)
weft_fuzzer(printf_fuzzer SOURCES printf_fuzzer.cpp USES weft_cpu)
weft_fuzzer(spirv_fuzzer SOURCES spirv_fuzzer.cpp ${spirv_sources} USES weft_frontend
            SEEDS ${CMAKE_CURRENT_BINARY_DIR}/spirv)
add_dependencies(spirv_fuzzer spirv_samples)

# Any test that goes through the API links this, and so reaches Weft through the system's loader.
weft_library(weft_api_fixture SOURCES fixture.cpp USES GTest::gtest OpenCL)
target_compile_options(weft_api_fixture PRIVATE -O0)
add_dependencies(weft_api_fixture weft)

weft_test(api_test
  SOURCES command_buffer_test.cpp event_test.cpp features_test.cpp graph_stress_test.cpp kernel_test.cpp memory_test.cpp
          platform_test.cpp program_test.cpp shared_memory_test.cpp
  USES weft_api_fixture
  ENVIRONMENT WEFT_DEVICES=pthread,serial WEFT_THREADS=4)
weft_add_test(api_test_as_gpu COMMAND api_test --gtest_filter=PlatformTest.DevicesAreFoundByTheirType
              ENVIRONMENT WEFT_DEVICE_TYPE=gpu)

# Any test that goes through the API links this, and so reaches Weft through the system's loader.
weft_library(weft_api_fixture SOURCES fixture.cpp USES GTest::gtest OpenCL)
target_compile_options(weft_api_fixture PRIVATE -O0)
add_dependencies(weft_api_fixture weft)

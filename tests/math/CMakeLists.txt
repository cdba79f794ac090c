find_package(fmt REQUIRED)

weft_library(weft_math_fixture SOURCES error.cpp functions.cpp inputs.cpp math_fixture.cpp
             USES weft_api_fixture fmt::fmt mpfr)
target_compile_options(weft_math_fixture PRIVATE -O0)

weft_test(math_test SOURCES math_test.cpp USES weft_math_fixture ENVIRONMENT WEFT_DEVICES=pthread,serial)

# A target without FMA takes other paths through the library.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  weft_add_test(math_without_fma_test COMMAND math_test --gtest_brief=1 --gtest_filter=*MeetsBoundsAlike*:*Identities*
                ENVIRONMENT WEFT_CPU=x86-64)
endif()

# It takes minutes, so ctest does not run it.
add_executable(math_accuracy accuracy.cpp)
target_link_libraries(math_accuracy PRIVATE weft_math_fixture GTest::gtest_main)
target_compile_options(math_accuracy PRIVATE -O0)

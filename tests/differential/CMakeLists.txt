set(environment WEFT_DEVICES=pthread,serial WEFT_CACHE=off)
weft_test(differential_test SOURCES differential_test.cpp generator.cpp single_item_test.cpp USES weft_api_fixture
          ENVIRONMENT ${environment} KERNELS=100)

# Other kernels at each fixed width, and for older CPUs.
set(settings WEFT_WIDTH=1 WEFT_WIDTH=2 WEFT_WIDTH=4 WEFT_WIDTH=16 WEFT_WIDTH=64)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND settings WEFT_CPU=x86-64 WEFT_CPU=x86-64-v2)
endif()
set(seed 0)
foreach(setting ${settings})
  math(EXPR seed "${seed} + 100")
  weft_add_test(differential_test:${setting} COMMAND differential_test --gtest_brief=1
                ENVIRONMENT ${environment} ${setting} FIRST_SEED=${seed} KERNELS=15)
endforeach()

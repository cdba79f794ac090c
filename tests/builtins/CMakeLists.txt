weft_test(builtins_link_test SOURCES link_test.cpp USES weft_builtins)
target_compile_definitions(builtins_link_test PRIVATE WEFT_CLANG="${WEFT_LLVM_BIN_DIR}/clang")

weft_test(
  builtins_test
  SOURCES arithmetic_test.cpp
          atomic_test.cpp
          conversion_test.cpp
          group_test.cpp
          harness.cpp
          image_block_test.cpp
          memory_test.cpp
          numbers.cpp
  USES weft_api_fixture
  ENVIRONMENT WEFT_DEVICES=pthread)
weft_add_test(builtins_serial_test COMMAND builtins_test --gtest_brief=1 ENVIRONMENT WEFT_DEVICES=serial)

weft_test(builtins_link_test SOURCES link_test.cpp USES weft_builtins)
target_compile_definitions(builtins_link_test PRIVATE WEFT_CLANG="${WEFT_LLVM_BIN_DIR}/clang")

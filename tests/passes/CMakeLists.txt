weft_add_test(
  pass_tests
  COMMAND ${WEFT_LLVM_BIN_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR} --param output=${CMAKE_CURRENT_BINARY_DIR}
          --param path=$<TARGET_FILE_DIR:weft-opt>:${WEFT_LLVM_BIN_DIR}
  ENVIRONMENT PYTHONDONTWRITEBYTECODE=1
  LABELS unsanitized)

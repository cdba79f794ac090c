weft_add_test(conformance_runner COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/runner_test.py ${PROJECT_SOURCE_DIR}/tools/conformance)

# An application for the command to watch.
add_executable(tool_subject subject.cpp)
target_link_libraries(tool_subject PRIVATE weft_headers OpenCL)
target_compile_options(tool_subject PRIVATE -O0)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
weft_add_test(tool_tests COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}
              ENVIRONMENT WEFT_BIN=${PROJECT_BINARY_DIR}/bin LSAN_OPTIONS=detect_leaks=0) # Some subjects leak on purpose.

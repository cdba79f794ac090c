# The yardstick compiles its own runner. This target has it checked and linted with the rest.
add_executable(yardstick_runner runner.c)
target_link_libraries(yardstick_runner PRIVATE OpenCL m)

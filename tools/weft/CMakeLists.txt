find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(weft_command build.cpp info.cpp main.cpp replay.cpp replayed_pipe.cpp replayer.cpp reports.cpp
                            run.cpp session.cpp system.cpp)
set_target_properties(weft_command PROPERTIES OUTPUT_NAME weft)
target_link_libraries(weft_command PRIVATE weft_cache weft_capture CLI11::CLI11 nlohmann_json::nlohmann_json OpenCL
                                           ${CMAKE_DL_LIBS})
target_compile_definitions(weft_command PRIVATE WEFT_VERSION="${PROJECT_VERSION}"
                                                WEFT_RUNTIME_FROM_BIN="../lib/libweft.so")
# CLI11 takes three times as long to compile with optimisation.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_dependencies(weft_command weft weft-compiler)

add_subdirectory(builtins)
add_subdirectory(frontend)
add_subdirectory(spirv)
add_subdirectory(analysis)
add_subdirectory(codegen)
add_subdirectory(transform)
add_subdirectory(workgroup)
add_subdirectory(vectorize)
add_subdirectory(pipeline)

add_library(weft-compiler MODULE compiler.cpp)
target_link_libraries(weft-compiler PRIVATE weft_pipeline weft_immortal)
target_link_options(weft-compiler PRIVATE -Wl,--exclude-libs,ALL -Wl,--no-undefined $<$<CONFIG:Release>:-Wl,--strip-debug> -Wl,-z,nodelete -Wl,-z,pack-relative-relocs
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

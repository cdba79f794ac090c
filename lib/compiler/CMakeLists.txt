# Each folder after those that it uses.
foreach(folder common builtins spirv frontend analysis codegen transform workgroup vectorize pipeline check)
  add_subdirectory(${folder})
endforeach()

# Parsing LLVM's IR headers is most of the time that these take to compile.
foreach(library spirv frontend analysis codegen transform workgroup vectorize pipeline instrument)
  target_precompile_headers(weft_${library} REUSE_FROM weft_compiler_common)
endforeach()

add_library(weft-compiler MODULE compiler.cpp)
target_link_libraries(weft-compiler PRIVATE weft_instrument weft_pipeline weft_immortal)
target_link_options(
  weft-compiler PRIVATE -Wl,--exclude-libs,ALL -Wl,--no-undefined $<$<CONFIG:Release>:-Wl,--strip-debug> -Wl,-z,nodelete
  -Wl,-z,pack-relative-relocs -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

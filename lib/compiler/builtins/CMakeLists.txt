add_executable(weft_pack_builtins pack.cpp split.cpp)
target_link_libraries(weft_pack_builtins PRIVATE weft_opaque_types)
set_target_properties(weft_pack_builtins PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

get_property(bitcode_targets GLOBAL PROPERTY WEFT_BITCODE_TARGETS)
get_property(bitcode_files GLOBAL PROPERTY WEFT_BITCODE_FILES)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/builtins.pack)
add_custom_command(
  OUTPUT ${archive}
  COMMAND weft_pack_builtins ${archive} ${bitcode_files}
  DEPENDS weft_pack_builtins ${bitcode_targets} ${bitcode_files}
  COMMENT "Packing the built-in library")

# A target of its own, so that nothing else waits for the archive before it compiles.
add_library(weft_builtin_archive STATIC embedded.cpp ${archive})
target_compile_definitions(weft_builtin_archive PRIVATE WEFT_ARCHIVE_PATH="${archive}")
set_source_files_properties(embedded.cpp PROPERTIES OBJECT_DEPENDS ${archive})

weft_library(weft_builtins SOURCES library.cpp USES weft_llvm)
target_link_libraries(weft_builtins INTERFACE weft_builtin_archive)

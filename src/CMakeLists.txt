add_subdirectory(core)
add_subdirectory(api)

# weft_runtime(NAME VERSION_SCRIPT) links the whole runtime into a library that exports what the script names.
function(weft_runtime name version_script)
  add_library(${name} SHARED)
  target_link_libraries(${name} PRIVATE weft_api weft_devices weft_immortal)
  # -Bsymbolic keeps the runtime's calls to its own entry points from going to the loader's.
  target_link_options(${name} PRIVATE -Wl,--version-script=${version_script},-Bsymbolic,--exclude-libs,ALL,-z,now)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${version_script})
  add_dependencies(${name} weft-compiler)
endfunction()

weft_runtime(weft ${CMAKE_CURRENT_SOURCE_DIR}/api/icd.map)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/vendors/weft.icd CONTENT "$<TARGET_FILE:weft>\n")

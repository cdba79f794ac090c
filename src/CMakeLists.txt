add_subdirectory(core)
add_subdirectory(api)

# weft_runtime(NAME VERSION_SCRIPT) links the whole runtime into a library that exports what the script names.
function(weft_runtime name version_script)
  add_library(${name} SHARED)
  target_link_libraries(${name} PRIVATE weft_api weft_devices weft_immortal)
  # -Bsymbolic keeps the runtime's calls to its own entry points from going to the loader's.
  target_link_options(${name} PRIVATE -Wl,--version-script=${version_script},-Bsymbolic,--exclude-libs,ALL,-z,now
                      -Wl,-z,pack-relative-relocs)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${version_script})
  add_dependencies(${name} weft-compiler)
endfunction()

weft_runtime(weft ${CMAKE_CURRENT_SOURCE_DIR}/api/icd.map)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/vendors/weft.icd CONTENT "$<TARGET_FILE:weft>\n")

# The drop-in for the loader exports each entry point under the version that it has there.
set(entry_points_file ${CMAKE_CURRENT_SOURCE_DIR}/api/entry_points.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${entry_points_file})
file(STRINGS ${entry_points_file} entry_points REGEX "^WEFT_ENTRY_POINT")
set(script "")
foreach(version 1.0 1.1 1.2 2.0 2.1 2.2 3.0 3.1)
  set(names ${entry_points})
  list(FILTER names INCLUDE REGEX "OPENCL_${version}")
  list(TRANSFORM names REPLACE "^.*\\((.*),.*$" "\\1")
  string(APPEND script "OPENCL_${version} { global: ${names}; local: *; };\n")
endforeach()
file(CONFIGURE OUTPUT loader.map CONTENT "${script}")

weft_runtime(weft_opencl ${CMAKE_CURRENT_BINARY_DIR}/loader.map)
add_library(Weft::OpenCL ALIAS weft_opencl)
set_target_properties(weft_opencl PROPERTIES OUTPUT_NAME OpenCL EXPORT_NAME OpenCL SOVERSION 1
                                             LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/weft)
# The runtime looks for the compiler beside itself.
add_custom_command(TARGET weft_opencl POST_BUILD WORKING_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/weft
                   COMMAND ${CMAKE_COMMAND} -E create_symlink ../libweft-compiler.so libweft-compiler.so)
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/weft)

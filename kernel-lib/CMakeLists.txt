# Compiles the built-in functions to simplified bitcode, which lib/compiler/builtins packs and embeds.

set(WEFT_BUILTIN_FLAGS
    --target=spir64 -cl-std=CL3.0 -Xclang -cl-ext=+all -emit-llvm -Wall -Werror
    -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include
    # Arithmetic is as written, memory may be read as any type, and an argument may have unset components.
    -ffp-contract=off -cl-fp32-correctly-rounded-divide-sqrt -fno-strict-aliasing -Xclang -no-enable-noundef-analysis
    -fno-convergent-functions -fomit-frame-pointer -O2 -Xclang -disable-llvm-passes)

# No pass here reshapes a loop or makes a table: that would hinder vectorizing across work-items.
set(WEFT_BUILTIN_PASSES
    "function(lower-expect,sroa),cgscc(inline,function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg),function-attrs),globaldce")

# weft_builtin_sources(file.cl...) adds files of the current folder to the library.
function(weft_builtin_sources)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/kernel-lib ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(source ${ARGN})
    cmake_path(GET source STEM stem)
    set(base ${CMAKE_CURRENT_BINARY_DIR}/${folder}.${stem})
    add_custom_command(
      OUTPUT ${base}.bc
      BYPRODUCTS ${base}.raw
      COMMAND ${WEFT_LLVM_BIN_DIR}/clang ${WEFT_BUILTIN_FLAGS} -MD -MF ${base}.d
              -MT ${base}.bc -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${base}.raw
      COMMAND ${WEFT_LLVM_BIN_DIR}/opt -mtriple=unknown -passes=${WEFT_BUILTIN_PASSES} -inline-threshold=30
              -inlinehint-threshold=100 ${base}.raw -o ${base}.bc
      DEPENDS ${source}
      DEPFILE ${base}.d
      COMMENT "Compiling built-ins ${folder}/${source}"
      VERBATIM)
    list(APPEND outputs ${base}.bc)
  endforeach()
  add_custom_target(weft_bitcode_${folder} DEPENDS ${outputs})
  set_property(GLOBAL APPEND PROPERTY WEFT_BITCODE_TARGETS weft_bitcode_${folder})
  set_property(GLOBAL APPEND PROPERTY WEFT_BITCODE_FILES ${outputs})
endfunction()

# Each folder lists its own files.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

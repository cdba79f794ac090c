# Clang and LLVM, always as static libraries: a shared copy clashes with a host that has loaded its own.

find_program(WEFT_LLVM_CONFIG llvm-config-22 REQUIRED)

function(weft_llvm_config result)
  execute_process(COMMAND ${WEFT_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(text UNIX_COMMAND "${text}")
  set(${result} ${text} PARENT_SCOPE)
endfunction()

weft_llvm_config(WEFT_LLVM_INCLUDE_DIR --includedir)
weft_llvm_config(WEFT_LLVM_LIB_DIR --libdir)
weft_llvm_config(WEFT_LLVM_BIN_DIR --bindir)

# weft_llvm_components(NAME component...) declares an interface library of those parts of LLVM.
function(weft_llvm_components name)
  weft_llvm_config(libraries --link-static --libnames ${ARGN})
  list(FILTER libraries EXCLUDE REGEX Polly) # Named by llvm-config, but not installed by Debian.
  list(TRANSFORM libraries PREPEND ${WEFT_LLVM_LIB_DIR}/)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${WEFT_LLVM_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${libraries} z zstd)
  target_link_options(${name} INTERFACE -Wl,--as-needed)
endfunction()

weft_llvm_components(weft_llvm core analysis bitreader bitwriter irreader linker transformutils demangle)

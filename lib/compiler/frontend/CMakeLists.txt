weft_library(weft_opaque_types SOURCES opaque_types.cpp USES weft_llvm)

# Clang's static libraries, each before those that it needs.
weft_llvm_components(weft_clang_llvm coverage frontenddriver frontendhlsl frontendopenmp option windowsdriver plugins)
set(clang_libraries CodeGen Frontend Driver Options Parse Serialization Sema APINotes Edit Support AnalysisLifetimeSafety
                    Analysis ASTMatchers AST Lex Basic)
list(TRANSFORM clang_libraries REPLACE .+ ${WEFT_LLVM_LIB_DIR}/libclang\\0.a)
add_library(weft_clang INTERFACE)
target_link_libraries(weft_clang INTERFACE ${clang_libraries} weft_clang_llvm)

file(GLOB base_header_path ${WEFT_LLVM_LIB_DIR}/clang/*/include/opencl-c-base.h)
file(READ ${base_header_path} base_header)
file(READ extensions.cl extension_header)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${base_header_path} extensions.cl)
configure_file(embedded_headers.cpp.in embedded_headers.cpp @ONLY)

weft_library(
  weft_frontend
  SOURCES apply_options.cpp
          blocks.cpp
          call_graph.cpp
          clang_arguments.cpp
          clang_job.cpp
          describe.cpp
          executable.cpp
          frontend.cpp
          options.cpp
          runtime_calls.cpp
          source_files.cpp
          source_lines.cpp
          token_guard.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp
  USES weft_builtins weft_compiler_common weft_opaque_types weft_spirv weft_clang)

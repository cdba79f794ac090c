weft_llvm_components(weft_llvm_jitlink jitlink)

weft_library(weft_loader SOURCES code_helpers.cpp debugger.cpp host_cpu.cpp loader.cpp USES weft_report m)
target_link_libraries(weft_loader PRIVATE weft_llvm_jitlink)

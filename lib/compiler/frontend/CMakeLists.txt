weft_library(weft_opaque_types SOURCES opaque_types.cpp USES weft_llvm)

weft_library(weft_frontend SOURCES runtime_calls.cpp USES weft_opaque_types)

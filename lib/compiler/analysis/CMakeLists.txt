weft_library(weft_analysis SOURCES item_function.cpp primitives.cpp ranges.cpp shapes.cpp structure.cpp waiting.cpp USES weft_llvm)

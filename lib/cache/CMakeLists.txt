weft_library(weft_cache SOURCES digest.cpp store.cpp USES weft_support)

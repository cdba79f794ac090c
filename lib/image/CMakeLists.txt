weft_library(weft_image SOURCES known_arguments.cpp)

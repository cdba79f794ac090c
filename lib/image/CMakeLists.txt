weft_library(weft_image SOURCES format.cpp known_arguments.cpp)

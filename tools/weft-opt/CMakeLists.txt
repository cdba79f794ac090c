add_executable(weft-opt main.cpp)
target_link_libraries(weft-opt PRIVATE weft_pipeline)

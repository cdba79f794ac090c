find_package(nlohmann_json REQUIRED)

weft_library(weft_capture SOURCES capture.cpp USES weft_image weft_support)
target_link_libraries(weft_capture PRIVATE nlohmann_json::nlohmann_json xxhash)

find_package(nlohmann_json REQUIRED)

weft_library(weft_report SOURCES append_file.cpp findings.cpp trace.cpp USES weft_support)
target_link_libraries(weft_report PRIVATE nlohmann_json::nlohmann_json)

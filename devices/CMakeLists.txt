add_subdirectory(common)
add_subdirectory(pthread)
add_subdirectory(serial)

weft_library(weft_devices SOURCES registry.cpp USES weft_pthread weft_serial)

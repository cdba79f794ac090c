add_subdirectory(common)
add_subdirectory(pthread)
add_subdirectory(serial)
add_subdirectory(watch)
add_subdirectory(check)

weft_library(weft_devices SOURCES registry.cpp USES weft_check weft_pthread weft_serial)

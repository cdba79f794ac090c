weft_library(weft_serial SOURCES serial.cpp USES weft_cpu)

weft_library(weft_pthread SOURCES policy.cpp pthread.cpp USES weft_cpu)

weft_library(weft_watch SOURCES debugging.cpp explainer.cpp recorder.cpp watched.cpp USES weft_capture weft_cpu)

weft_library(weft_check SOURCES check.cpp inspection.cpp reporter.cpp shadow.cpp tracker.cpp
             USES weft_pthread weft_report weft_watch)

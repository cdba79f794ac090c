weft_library(weft_instrument SOURCES flatten.cpp guards.cpp instrument.cpp provenance.cpp USES weft_frontend)

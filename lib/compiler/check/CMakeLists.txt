weft_library(weft_instrument SOURCES flatten.cpp guards.cpp instrument.cpp provenance.cpp quick_test.cpp USES weft_vectorize weft_frontend)

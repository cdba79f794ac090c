weft_library(
  weft_vectorize
  SOURCES vectorize.cpp
  USES weft_workgroup)

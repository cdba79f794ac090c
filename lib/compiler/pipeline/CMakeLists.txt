weft_library(
  weft_pipeline
  SOURCES generate.cpp
          kernel_module.cpp
  USES weft_vectorize weft_frontend)

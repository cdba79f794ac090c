weft_library(
  weft_pipeline
  SOURCES debug_variables.cpp
          generate.cpp
          kernel_module.cpp
  USES weft_vectorize weft_frontend)

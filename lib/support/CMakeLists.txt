find_package(fmt REQUIRED)

weft_library(weft_support SOURCES error.cpp log.cpp settings.cpp USES fmt::fmt)

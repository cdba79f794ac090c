find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

weft_library(weft_support SOURCES error.cpp file.cpp fork.cpp format.cpp log.cpp settings.cpp thread.cpp
             USES fmt::fmt Threads::Threads)

# A shared library that links this directly is never unloaded, and runs no static destructors.
add_library(weft_immortal OBJECT immortal.cpp)
set_target_properties(weft_immortal PROPERTIES WEFT_UNSANITIZED ON) # The compiler links it too.
target_link_options(weft_immortal INTERFACE LINKER:--wrap=__cxa_atexit LINKER:-z,nodelete)

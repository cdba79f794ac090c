# WEFT_SANITIZE instruments the runtime and the tests. A folder opts out with weft_unsanitized().

set(WEFT_SANITIZE "" CACHE STRING "Sanitizers, as in -fsanitize=")
define_property(TARGET PROPERTY WEFT_UNSANITIZED INHERITED)

function(weft_unsanitized)
  foreach(folder ${ARGN})
    set_property(DIRECTORY ${folder} PROPERTY WEFT_UNSANITIZED ON)
  endforeach()
endfunction()

if(WEFT_SANITIZE)
  set(wanted $<NOT:$<BOOL:$<TARGET_PROPERTY:WEFT_UNSANITIZED>>>)
  # The check of function types reads the bytes before a function, which generated code does not have.
  add_compile_options("$<${wanted}:-fsanitize=${WEFT_SANITIZE};-fno-sanitize=function;-fno-sanitize-recover=all>"
                      "$<${wanted}:-gline-tables-only>")
  add_link_options("$<${wanted}:-fsanitize=${WEFT_SANITIZE}>")
endif()

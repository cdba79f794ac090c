weft_builtin_sources(elementwise.cl)

weft_builtin_sources(between_integers.cl to_float.cl to_integer.cl)

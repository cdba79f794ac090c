weft_builtin_sources(double.cl elementwise.cl float.cl half.cl)

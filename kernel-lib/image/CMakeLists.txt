weft_builtin_sources(query.cl read.cl write.cl)

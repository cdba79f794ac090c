weft_builtin_sources(enqueue.cl pipe.cl printf.cl)

weft_builtin_sources(arithmetic.cl block.cl shuffle.cl vote.cl)

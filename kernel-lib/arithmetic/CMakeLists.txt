weft_builtin_sources(bits.cl common.cl geometric.cl integer.cl relational.cl shuffle.cl)

weft_builtin_sources(barrier.cl work_item.cl)

weft_builtin_sources(async_copy.cl barrier.cl clock.cl collective.cl work_item.cl)

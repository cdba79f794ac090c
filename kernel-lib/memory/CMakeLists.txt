weft_builtin_sources(address_space.cl atomic.cl legacy_atomic.cl vector_access.cl)

weft_fuzzer(binary_fuzzer SOURCES binary_fuzzer.cpp USES weft_cpu SEEDS ${PROJECT_SOURCE_DIR}/tests/samples)
weft_fuzzer(cache_fuzzer SOURCES cache_fuzzer.cpp USES weft_cache)

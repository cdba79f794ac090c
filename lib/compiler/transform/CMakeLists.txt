weft_library(
  weft_transform
  SOURCES canonicalize.cpp
          constant_copies.cpp
          define_behaviour.cpp
          expand_operations.cpp
          inline_calls.cpp
          join_comparisons.cpp
          local_atomics.cpp
          make_reducible.cpp
          objects.cpp
          offsets.cpp
          planar_locals.cpp
          rebase_accesses.cpp
          rejoin_vectors.cpp
          retry_loops.cpp
          shield_loads.cpp
          split_inductions.cpp
          split_vectors.cpp
          unroll_loops.cpp
          worth_knowing.cpp
  USES weft_analysis weft_codegen)

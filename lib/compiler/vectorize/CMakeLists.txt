weft_library(
  weft_vectorize
  SOURCES combine_accesses.cpp
          cost_model.cpp
          guess.cpp
          hoist.cpp
          hoist_sums.cpp
          linearize.cpp
          merge_logic.cpp
          order_sums.cpp
          peel_full_turns.cpp
          prefetch.cpp
          prepare_masks.cpp
          relieve_pressure.cpp
          shuffles.cpp
          speculate.cpp
          stage_lanes.cpp
          stop_rows.cpp
          sums.cpp
          tile_builder.cpp
          vectorize.cpp
          version_accesses.cpp
          widen.cpp
          widen_access.cpp
          widen_division.cpp
          widen_lanes.cpp
  USES weft_workgroup)

find_library(WEFT_HWLOC hwloc REQUIRED)

weft_library(weft_sched SOURCES arena.cpp board.cpp cgroup.cpp crew.cpp execution.cpp partition.cpp pool.cpp topology.cpp
             USES weft_support ${WEFT_HWLOC})

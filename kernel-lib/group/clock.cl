// cl_khr_kernel_clock. The CPU's cycle counter is shared by its cores, so it serves every scope.
#include "kernel-lib/builtin.h"

#define CLOCK(scope)                                                              \
  BUILTIN ulong clock_read_##scope(void) { return __builtin_readcyclecounter(); } \
  BUILTIN uint2 clock_read_hilo_##scope(void) { return as_uint2(clock_read_##scope()); }
CLOCK(device)
CLOCK(work_group)
CLOCK(sub_group)

// Barriers and fences. One thread runs a whole work-group, so only a scope beyond the group needs the CPU's help.
#include "kernel-lib/builtin.h"

HELPER bool reaches_other_threads(cl_mem_fence_flags flags, memory_scope scope) {
  return flags != CLK_LOCAL_MEM_FENCE && (scope == memory_scope_device || scope == memory_scope_all_svm_devices);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  if (order == memory_order_relaxed) return;
  if (!reaches_other_threads(flags, scope)) {
    __c11_atomic_signal_fence(__ATOMIC_ACQ_REL);
  } else if (order == memory_order_seq_cst) {
    __c11_atomic_thread_fence(__ATOMIC_SEQ_CST);
  } else {
    __c11_atomic_thread_fence(__ATOMIC_ACQ_REL);
  }
}

// The specification gives these the group's scope, but OpenCL 1.x has no other fence, and its programs use them to
// publish results to other groups.
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);
}
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }

BUILTIN void barrier(cl_mem_fence_flags flags) { __weft_barrier(); }

BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { __weft_barrier(); }

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  if (reaches_other_threads(flags, scope)) __c11_atomic_thread_fence(__ATOMIC_ACQ_REL);
  __weft_barrier();
}

// The lanes of a sub-group run in lock-step. The ballot makes the compiler keep them so, and the fence keeps their
// accesses on their own side of the barrier.
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  __weft_ballot(true);
  atomic_work_item_fence(flags, memory_order_acq_rel, scope);
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) { sub_group_barrier(flags, memory_scope_sub_group); }

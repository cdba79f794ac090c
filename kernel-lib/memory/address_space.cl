// The functions that tell where a generic pointer points. Clang calls the casts by these unmangled names.
#include "kernel-lib/builtin.h"

enum { kPrivate = 0, kGlobal = 1, kLocal = 3 };

#define CAST_IF_IN(Space, name, number) \
  Space void* name(generic void* p) { return __weft_address_space(p) == number ? (Space void*)p : NULL; }
CAST_IF_IN(global, __to_global, kGlobal)
CAST_IF_IN(local, __to_local, kLocal)
CAST_IF_IN(private, __to_private, kPrivate)

BUILTIN cl_mem_fence_flags get_fence(const generic void* p) {
  return __weft_address_space(p) == kLocal ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(generic void* p) { return get_fence((const generic void*)p); }

// What `lower_runtime_calls` turns printf into. include/weft/printf_abi.h describes the words.
#include "kernel-lib/builtin.h"

int weft_rt_printf(ulong host, constant char* format, const private ulong* words, ulong count);

int __weft_printf(constant char* format, const private ulong* words, ulong count) {
  return weft_rt_printf(__weft_launch()->host, format, words, count);
}

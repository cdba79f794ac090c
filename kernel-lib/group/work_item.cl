// The work-item functions: ids and sizes of the range, the work-group and the sub-group.
#include "kernel-lib/group/group.h"

// A primitive takes a constant dimension, though a program need not give one.
#define FROM_PRIMITIVE(name, primitive, beyond)                                   \
  BUILTIN size_t name(uint dimension) {                                           \
    const size_t x = primitive(0), y = primitive(1), z = primitive(2);            \
    return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : beyond; \
  }
FROM_PRIMITIVE(get_global_id, __weft_global_id, 0)
FROM_PRIMITIVE(get_local_id, __weft_local_id, 0)
FROM_PRIMITIVE(get_group_id, __weft_group_id, 0)
FROM_PRIMITIVE(get_local_size, __weft_local_size, 1)

#define FROM_LAUNCH(name, field, beyond) \
  BUILTIN size_t name(uint dimension) { return dimension < 3 ? field[dimension] : beyond; }
FROM_LAUNCH(get_global_size, __weft_launch()->global_size, 1)
FROM_LAUNCH(get_global_offset, __weft_launch()->global_offset, 0)
FROM_LAUNCH(get_num_groups, __weft_grouped_launch()->group_count, 1)
FROM_LAUNCH(get_enqueued_local_size, __weft_grouped_launch()->group_size, 1)

BUILTIN uint get_work_dim(void) { return __weft_launch()->dimensions; }

BUILTIN size_t get_local_linear_id(void) { return __weft_local_linear_id(); }

HELPER size_t from_offset(uint dimension) { return get_global_id(dimension) - get_global_offset(dimension); }

BUILTIN size_t get_global_linear_id(void) {
  return (from_offset(2) * get_global_size(1) + from_offset(1)) * get_global_size(0) + from_offset(0);
}

HELPER uint sub_groups_in(uint items) { return (items + __weft_sub_group_size() - 1) / __weft_sub_group_size(); }

BUILTIN uint get_max_sub_group_size(void) { return __weft_sub_group_size(); }

BUILTIN uint get_sub_group_id(void) { return (uint)__weft_local_linear_id() / __weft_sub_group_size(); }

BUILTIN uint get_sub_group_local_id(void) { return (uint)__weft_local_linear_id() % __weft_sub_group_size(); }

BUILTIN uint get_sub_group_size(void) {
  const uint items = group_items(), whole = __weft_sub_group_size();
  // The first test folds when the group's size is known, and leaves a constant.
  return items % whole == 0 || get_sub_group_id() < items / whole ? whole : items % whole;
}

BUILTIN uint get_num_sub_groups(void) { return sub_groups_in(group_items()); }

BUILTIN uint get_enqueued_num_sub_groups(void) {
  return sub_groups_in(get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2));
}

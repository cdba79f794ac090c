// The checks that buffers, pipes and images share.
#pragma once

#include <vector>

#include "src/api/enqueue.h"

namespace weft::api {

void check_flag_combination(cl_mem_flags flags);

/// The flags of a new object with storage of its own, checked against each other and against `host_pointer`.
cl_mem_flags checked_flags(cl_mem_flags flags, const void* host_pointer);

/// The flags of a view of `parent`: those given, which may only narrow the parent's, and else the parent's.
cl_mem_flags inherited_flags(const Memory& parent, cl_mem_flags flags);

/// These throw `CL_INVALID_OPERATION` if the object's flags forbid the access.
void check_host_reads(const Memory& memory);
void check_host_writes(const Memory& memory);
void check_mutable(const Memory& memory);

void check_map_flags(cl_map_flags flags);
void check_migration_flags(cl_mem_migration_flags flags);

/// Checks the flags, and that the object's own allow them.
void check_mappable(const Memory& memory, cl_map_flags flags);

/// Records the mapping and enqueues the command. Returns `address`.
void* commit_map(const NewCommand& command, Memory& memory, void* address);

}  // namespace weft::api

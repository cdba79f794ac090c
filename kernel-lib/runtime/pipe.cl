// Pipes, under the names that Clang calls. The host keeps a pipe's state, and a reservation is a position in it.
#include "kernel-lib/builtin.h"

typedef global void* Pipe;
typedef global void* Reservation;

int weft_rt_pipe_transfer(Pipe p, uint writes, generic void* packet, uint size);
int weft_rt_pipe_transfer_at(Pipe p, uint writes, ulong reservation, uint index, generic void* packet, uint size);
ulong weft_rt_pipe_reserve(Pipe p, uint writes, uint packets);
void weft_rt_pipe_commit(Pipe p, uint writes, ulong reservation);
uint weft_rt_pipe_packets(Pipe p);
uint weft_rt_pipe_capacity(Pipe p);

ulong __weft_cast_reserve_id(reserve_id_t id);

BUILTIN bool is_valid_reserve_id(reserve_id_t id) { return __weft_cast_reserve_id(id) != ULONG_MAX; }

#define PIPE_END(end, access, writes)                                                                          \
  int __##end##_pipe_2(Pipe p, generic void* packet, uint size, uint alignment) {                              \
    return weft_rt_pipe_transfer(p, writes, packet, size);                                                     \
  }                                                                                                            \
  int __##end##_pipe_4(Pipe p, Reservation id, uint index, generic void* packet, uint size, uint alignment) {  \
    return weft_rt_pipe_transfer_at(p, writes, (ulong)id, index, packet, size);                                \
  }                                                                                                            \
  uint __get_pipe_num_packets_##access(Pipe p, uint size, uint alignment) { return weft_rt_pipe_packets(p); }  \
  uint __get_pipe_max_packets_##access(Pipe p, uint size, uint alignment) { return weft_rt_pipe_capacity(p); } \
                                                                                                               \
  Reservation __reserve_##end##_pipe(Pipe p, uint packets, uint size, uint alignment) {                        \
    return (Reservation)weft_rt_pipe_reserve(p, writes, packets);                                              \
  }                                                                                                            \
  void __commit_##end##_pipe(Pipe p, Reservation id, uint size, uint alignment) {                              \
    weft_rt_pipe_commit(p, writes, (ulong)id);                                                                 \
  }                                                                                                            \
                                                                                                               \
  Reservation __work_group_reserve_##end##_pipe(Pipe p, uint packets, uint size, uint alignment) {             \
    const ulong id = get_local_linear_id() == 0 ? weft_rt_pipe_reserve(p, writes, packets) : 0;                \
    return (Reservation)work_group_broadcast(id, 0, 0, 0);                                                     \
  }                                                                                                            \
  void __work_group_commit_##end##_pipe(Pipe p, Reservation id, uint size, uint alignment) {                   \
    __weft_barrier();                                                                                          \
    if (get_local_linear_id() == 0) weft_rt_pipe_commit(p, writes, (ulong)id);                                 \
  }                                                                                                            \
                                                                                                               \
  Reservation __sub_group_reserve_##end##_pipe(Pipe p, uint packets, uint size, uint alignment) {              \
    const ulong id = get_sub_group_local_id() == 0 ? weft_rt_pipe_reserve(p, writes, packets) : 0;             \
    return (Reservation)sub_group_broadcast(id, 0);                                                            \
  }                                                                                                            \
  void __sub_group_commit_##end##_pipe(Pipe p, Reservation id, uint size, uint alignment) {                    \
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);                                                                   \
    if (get_sub_group_local_id() == 0) weft_rt_pipe_commit(p, writes, (ulong)id);                              \
  }

PIPE_END(read, ro, false)
PIPE_END(write, wo, true)

// Votes and ballots. A sub-group has at most 64 lanes, so a ballot's last two words are zero.
#include "kernel-lib/sub_group/lanes.h"

HELPER uint4 to_ballot(ulong lanes) { return (uint4)((uint)lanes, (uint)(lanes >> 32), 0, 0); }

HELPER ulong all_lanes(void) { return ULONG_MAX >> (64 - __weft_sub_group_size()); }
HELPER ulong own_lane(void) { return 1ul << lane_id(); }
HELPER ulong lanes_below(void) { return own_lane() - 1; }
HELPER ulong lanes_through(void) { return lanes_below() | own_lane(); }

HELPER ulong lanes_of(uint4 ballot) { return ((ulong)ballot.y << 32 | ballot.x) & all_lanes(); }

HELPER uint first_active_lane(void) { return __builtin_ctzg(__weft_ballot(true), 0); }

BUILTIN int sub_group_all(int predicate) { return __weft_ballot(predicate == 0) == 0; }
BUILTIN int sub_group_any(int predicate) { return __weft_ballot(predicate != 0) != 0; }
BUILTIN int sub_group_non_uniform_all(int predicate) { return sub_group_all(predicate); }
BUILTIN int sub_group_non_uniform_any(int predicate) { return sub_group_any(predicate); }

BUILTIN int sub_group_elect(void) { return lane_id() == first_active_lane(); }

#define WITH_FIRST(T)                                                                            \
  BUILTIN T sub_group_broadcast_first(T value) { return from_lane(value, first_active_lane()); } \
  BUILTIN int sub_group_non_uniform_all_equal(T value) {                                         \
    return sub_group_all(value == sub_group_broadcast_first(value));                             \
  }
EACH_TYPE(WITH_FIRST)

BUILTIN uint4 sub_group_ballot(int predicate) { return to_ballot(__weft_ballot(predicate != 0)); }

BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint lane) {
  const uint2 words = lane < 64 ? ballot.lo : ballot.hi;
  return (lane % 64 < 32 ? words.x : words.y) >> lane & 1;
}

BUILTIN int sub_group_inverse_ballot(uint4 ballot) { return sub_group_ballot_bit_extract(ballot, lane_id()); }

BUILTIN uint sub_group_ballot_bit_count(uint4 ballot) { return __builtin_popcountg(lanes_of(ballot)); }

BUILTIN uint sub_group_ballot_inclusive_scan(uint4 ballot) {
  return __builtin_popcountg(lanes_of(ballot) & lanes_through());
}

BUILTIN uint sub_group_ballot_exclusive_scan(uint4 ballot) {
  return __builtin_popcountg(lanes_of(ballot) & lanes_below());
}

BUILTIN uint sub_group_ballot_find_lsb(uint4 ballot) { return __builtin_ctzg(lanes_of(ballot), 64); }
BUILTIN uint sub_group_ballot_find_msb(uint4 ballot) { return 63 - __builtin_clzg(lanes_of(ballot), 64); }

BUILTIN uint4 get_sub_group_eq_mask(void) { return to_ballot(own_lane()); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return to_ballot(lanes_below()); }
BUILTIN uint4 get_sub_group_le_mask(void) { return to_ballot(lanes_through()); }
BUILTIN uint4 get_sub_group_gt_mask(void) { return to_ballot(all_lanes() & ~lanes_through()); }
BUILTIN uint4 get_sub_group_ge_mask(void) { return to_ballot(all_lanes() & ~lanes_below()); }

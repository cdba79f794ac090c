; RUN: weft-opt --pass=aligned,shapes %s | FileCheck %s

define void @bits(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p) {
  %low = and i32 %id, 31
  %lane = add i32 %low, 1 ; CHECK: %lane: stride 1
  %high = lshr i32 %id, 5
  %warp = add i32 %high, 1 ; CHECK: %warp: stride 0
  %pair = lshr i32 %id, 1 ; CHECK: %pair: varying
  store i32 %lane, ptr %p
  store i32 %warp, ptr %p
  store i32 %pair, ptr %p
  ret void
}

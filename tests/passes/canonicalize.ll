; RUN: weft-opt --pass=canonicalize %s | FileCheck %s

; CHECK-LABEL: @widened_sum(
; CHECK: [[STEP:%.*]] = trunc i64 %size to i32
; CHECK: add i32 %i, [[STEP]]
define i32 @widened_sum(i32 %i, i64 %size) {
  %wide = sext i32 %i to i64
  %sum = add i64 %wide, %size
  %next = trunc i64 %sum to i32
  ret i32 %next
}

; CHECK-LABEL: @bounded_remainder(
; CHECK: and i32 %id, 15
define i32 @bounded_remainder(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id) {
  %r = srem i32 %id, 16
  ret i32 %r
}

; CHECK-LABEL: @unbounded_remainder(
; CHECK: srem i32 %a, 16
define i32 @unbounded_remainder(i32 %a) {
  %r = srem i32 %a, 16
  ret i32 %r
}

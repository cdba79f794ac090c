; RUN: weft-opt --pass=small-indices,widen --rows=2 %s | FileCheck %s

; A value that is the same in both rows is loaded once, and one that is the same in all lanes stays a scalar.
; CHECK-LABEL: @outer_product(
; CHECK: load <8 x float>
; CHECK-NOT: load <8 x float>
; CHECK-COUNT-2: load float
; CHECK-COUNT-2: fmul <8 x float>
define i32 @outer_product(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 "weft.dimension"="1" %row, ptr %p) {
  %x = sext i32 %id to i64
  %y = sext i32 %row to i64
  %across = getelementptr inbounds float, ptr %p, i64 %x
  %down = getelementptr inbounds float, ptr %p, i64 %y
  %a = load float, ptr %across
  %b = load float, ptr %down
  %product = fmul float %a, %b
  store float %product, ptr %across
  ret i32 0
}

; CHECK-LABEL: @shared_divisor(
; CHECK: fdiv double
; CHECK: fmul <8 x double>
; CHECK-NOT: sdiv
define i32 @shared_divisor(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 %n, ptr %p) {
  %a = sub i32 %id, %n
  %q = sdiv i32 %a, %n
  store i32 %q, ptr %p
  ret i32 0
}

; CHECK-LABEL: @one_counter(
; CHECK-COUNT-2: atomicrmw add
; CHECK-NOT: atomicrmw
define i32 @one_counter(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p) {
  %old = atomicrmw add ptr %p, i32 %id monotonic
  ret i32 0
}

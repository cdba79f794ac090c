; RUN: weft-opt --pass=order-sums %s | FileCheck %s

; CHECK-LABEL: @late_term
; CHECK: add <8 x i32> splat (i32 7), %b
; CHECK: @llvm.arithmetic.fence
; CHECK: [[SUM:%.*]] = add <8 x i32> %{{.*}}, %late
; CHECK-NEXT: ret <8 x i32> [[SUM]]
define <8 x i32> @late_term(<8 x i32> %a, <8 x i32> %b) {
  %late = mul <8 x i32> %a, %a
  %first = add nsw <8 x i32> %late, %b
  %sum = add nsw <8 x i32> %first, splat (i32 7)
  ret <8 x i32> %sum
}

; CHECK-LABEL: @already_in_order
; CHECK: %first = add <8 x i32> %a, %b
; CHECK: %sum = add <8 x i32> %first, %late
define <8 x i32> @already_in_order(<8 x i32> %a, <8 x i32> %b) {
  %late = mul <8 x i32> %a, %a
  %first = add <8 x i32> %a, %b
  %sum = add <8 x i32> %first, %late
  ret <8 x i32> %sum
}

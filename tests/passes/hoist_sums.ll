; RUN: weft-opt --pass=hoist-sums %s | FileCheck %s

; CHECK-LABEL: @terms
; CHECK: [[SUM:%[0-9]+]] = add <8 x i32> {{.*}}
; CHECK: [[ALL:%[0-9]+]] = add <8 x i32> [[SUM]],
; CHECK: loop:
; CHECK: = add <8 x i32> %x, [[ALL]]
; CHECK-NEXT: %next = add <8 x i32> %{{.*}}, %square
define <8 x i32> @terms(<8 x i32> %a, <8 x i32> %b, i1 %again) {
entry:
  br label %loop
loop:
  %x = phi <8 x i32> [%a, %entry], [%next, %loop]
  %square = mul <8 x i32> %x, %x
  %first = add nsw <8 x i32> %x, %a
  %second = add nsw <8 x i32> %square, %b
  %third = add nsw <8 x i32> %first, splat (i32 7)
  %next = add nsw <8 x i32> %third, %second
  br i1 %again, label %loop, label %exit
exit:
  ret <8 x i32> %next
}

; CHECK-LABEL: @shared_bracket
; CHECK: %first = xor <8 x i32> %x, %a
; CHECK: %next = xor <8 x i32> %first, %b
define <8 x i32> @shared_bracket(<8 x i32> %a, <8 x i32> %b, i1 %again) {
entry:
  br label %loop
loop:
  %x = phi <8 x i32> [%a, %entry], [%next, %loop]
  %first = xor <8 x i32> %x, %a
  %next = xor <8 x i32> %first, %b
  br i1 %again, label %loop, label %exit
exit:
  ret <8 x i32> %first
}

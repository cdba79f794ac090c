; RUN: weft-opt --pass=inline %s | FileCheck %s

; A pure function is inlined where it is usually called, and stays a call on a rare path.
; CHECK-LABEL: define float @caller(
; CHECK: fmul float %x, %x
; CHECK: rare:
; CHECK-NEXT: call float @square
define float @caller(float %x, i1 %odd) {
  %usual = call float @square(float %x)
  br i1 %odd, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 2000}
rare:
  %again = call float @square(float %usual)
  ret float %again
done:
  ret float %usual
}

define internal float @square(float %x) noinline memory(none) {
  %y = fmul float %x, %x
  ret float %y
}

; RUN: weft-opt --pass=define-behaviour %s | FileCheck %s --check-prefixes=CHECK,FUSED
; RUN: weft-opt --pass=define-behaviour --cpu=x86-64 %s | FileCheck %s --check-prefixes=CHECK,APART

; CHECK-LABEL: @division(
; CHECK: [[SAFE:%.*]] = call i32 @llvm.umax.i32(i32 %b, i32 1)
; CHECK: udiv i32 %a, [[SAFE]]
; CHECK: sdiv i32 %q, 7
define i32 @division(i32 %a, i32 %b) {
  %q = udiv i32 %a, %b
  %r = sdiv i32 %q, 7
  ret i32 %r
}

; CHECK-LABEL: @contraction(
; FUSED: call float @llvm.fma.f32(float %a, float %b, float %c)
; APART: fadd float
; CHECK-NOT: {{reassoc|contract}}
define float @contraction(float %a, float %b, float %c) {
  %product = fmul reassoc contract float %a, %b
  %sum = fadd reassoc contract float %product, %c
  ret float %sum
}

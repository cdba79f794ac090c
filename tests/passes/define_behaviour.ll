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

; A volatile variable keeps a product from being fused, and is then an ordinary one.
; CHECK-LABEL: @rounded_product
; CHECK: store float %product
; CHECK-NEXT: %kept = load float
; CHECK-NEXT: fadd float %kept
; CHECK-NEXT: store volatile float
define void @rounded_product(float %a, float %b, ptr addrspace(1) %out) {
  %variable = alloca float
  %product = fmul contract float %a, %b
  store volatile float %product, ptr %variable
  %kept = load volatile float, ptr %variable
  %sum = fadd contract float %kept, %b
  store volatile float %sum, ptr addrspace(1) %out
  ret void
}

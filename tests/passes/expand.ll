; RUN: weft-opt --pass=expand %s | FileCheck %s

; CHECK-LABEL: @overlapping_copy(
; CHECK-COUNT-2: load i32
; CHECK-COUNT-2: store i32
; CHECK-NOT: call
define void @overlapping_copy(ptr %to, ptr %from) {
  call void @llvm.memmove(ptr align 4 %to, ptr align 4 %from, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @chosen_element(
; CHECK: icmp eq i32 %i, 1
; CHECK: select
define float @chosen_element(<2 x float> %v, i32 %i) {
  %e = extractelement <2 x float> %v, i32 %i
  ret float %e
}

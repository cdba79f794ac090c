; RUN: weft-opt --pass=unroll %s | FileCheck %s

; CHECK-LABEL: @short(
; CHECK-COUNT-3: store
; CHECK-NOT: br i1
define void @short(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @with_barrier(
; CHECK: call void @__weft_barrier
; CHECK-NOT: call
; CHECK: br i1
define void @with_barrier() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  call void @__weft_barrier()
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

declare void @__weft_barrier()

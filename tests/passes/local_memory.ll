; RUN: weft-opt --pass=split-inductions,local-atomics %s | FileCheck %s

; CHECK-LABEL: @counter_across_barrier(
; CHECK: [[OFFSET:%.*]] = phi i32 [ 0, %entry ]
; CHECK: add i32 %id, [[OFFSET]]
; CHECK-NOT: atomicrmw
; CHECK: store i32 {{.*}} ptr addrspace(3)
define void @counter_across_barrier(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr addrspace(3) %p, i1 %again) {
entry:
  br label %loop
loop:
  %i = phi i32 [%id, %entry], [%next, %loop]
  call void @__weft_barrier()
  %old = atomicrmw add ptr addrspace(3) %p, i32 %i monotonic
  %next = add i32 %i, 64
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

declare void @__weft_barrier()

; RUN: weft-opt --pass=regions --width=64 %s | FileCheck %s

; Across the barrier, the uniform value is kept once, the loaded one for each work-item, and the address not at all.
; CHECK-LABEL: define internal i32 @weft.region(
; CHECK-DAG: [[SHARED:%.*]] = getelementptr {{.*}} ptr %4, i32 0, i32 1
; CHECK-DAG: store i32 %uniform, ptr [[SHARED]]
; CHECK-DAG: store i32 %own, ptr
; CHECK-NOT: store ptr
; CHECK-LABEL: define internal i32 @weft.region.{{.*}}(
; CHECK: getelementptr i32, ptr %0, i32 %11
; CHECK-NOT: call void @__weft_barrier
; CHECK: add i32
define i32 @kernel(ptr %arguments, ptr %launch, ptr addrspace(3) %scratch, ptr %in, ptr %out, i64 %g0, i64 %g1, i64 %g2, i32 %s0, i32 %s1, i32 %s2,
    i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 %l1, i32 %l2, i32 %x, i32 %y, i32 %z) {
  %at = getelementptr i32, ptr %arguments, i32 %id
  %uniform = load i32, ptr %arguments
  %own = load i32, ptr %at
  call void @__weft_barrier()
  %sum = add i32 %uniform, %own
  store i32 %sum, ptr %at
  ret i32 0
}

declare void @__weft_barrier()

; RUN: weft-opt --pass=stop-rows %s | FileCheck %s

; CHECK-LABEL: @guarded(
; CHECK: [[STOP:%.*]] = call i1 @__weft_any
; CHECK: select i1 [[STOP]], i32 2, i32 0
define i32 @guarded(ptr %arguments, ptr %launch, ptr addrspace(3) %scratch, ptr %in, ptr %out, i64 %g0, i64 %g1, i64 %g2, i32 %s0, i32 %s1, i32 %s2,
    i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 %l1, i32 %l2, i32 %x, i32 %y, i32 %z) {
  %active = icmp ult i32 %id, %s0
  br i1 %active, label %work, label %done
work:
  store i32 %id, ptr addrspace(3) %scratch
  br label %done
done:
  ret i32 0
}

; CHECK-LABEL: @effect_outside_the_guard(
; CHECK: ret i32 0
define i32 @effect_outside_the_guard(ptr %arguments, ptr %launch, ptr addrspace(3) %scratch, ptr %in, ptr %out, i64 %g0, i64 %g1, i64 %g2, i32 %s0, i32 %s1, i32 %s2,
    i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 %l1, i32 %l2, i32 %x, i32 %y, i32 %z) {
  %active = icmp ult i32 %id, %s0
  br i1 %active, label %work, label %done
work:
  store i32 %id, ptr addrspace(3) %scratch
  br label %done
done:
  store i32 %id, ptr %arguments
  ret i32 0
}

; CHECK-LABEL: @two_guards(
; CHECK: [[FIRST:%.*]] = call i1 @__weft_any
; CHECK: [[SECOND:%.*]] = call i1 @__weft_any
; CHECK: [[STOP:%.*]] = and i1 [[FIRST]], [[SECOND]]
; CHECK: select i1 [[STOP]], i32 2, i32 0
define i32 @two_guards(ptr %arguments, ptr %launch, ptr addrspace(3) %scratch, ptr %in, ptr %out, i64 %g0, i64 %g1, i64 %g2, i32 %s0, i32 %s1, i32 %s2,
    i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 %l1, i32 %l2, i32 %x, i32 %y, i32 %z) {
  %active = icmp ult i32 %id, %s0
  br i1 %active, label %work, label %between
work:
  store i32 %id, ptr addrspace(3) %scratch
  br label %between
between:
  %also = icmp ult i32 %id, %s1
  br i1 %also, label %more, label %done
more:
  store i32 %id, ptr %arguments
  br label %done
done:
  ret i32 0
}

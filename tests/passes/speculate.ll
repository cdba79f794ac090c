; RUN: weft-opt --pass=small-indices,speculate,clean,linearize,widen %s | FileCheck %s

; CHECK-LABEL: @guard_and_clamp(
; CHECK-NOT: masked
; CHECK: load <8 x float>
; CHECK-NOT: masked
; CHECK: store <8 x float>
define i32 @guard_and_clamp(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p, i32 %n) {
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %work, label %done
work:
  %left = add i32 %id, -1
  %clamped = call i32 @llvm.smax.i32(i32 %left, i32 0)
  %index = sext i32 %clamped to i64
  %at = getelementptr inbounds float, ptr %p, i64 %index
  %value = load float, ptr %at
  %twice = fadd float %value, %value
  store float %twice, ptr %at
  br label %done
done:
  ret i32 0
}

; A bound that is read after an effect cannot be tested at the start.
; CHECK-LABEL: @late_bound(
; CHECK-NOT: ret i32 1
; CHECK: icmp slt <8 x i32>
define i32 @late_bound(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p) {
  store i32 0, ptr %p
  %n = load volatile i32, ptr %p
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %work, label %done
work:
  store i32 1, ptr %p
  br label %done
done:
  ret i32 0
}

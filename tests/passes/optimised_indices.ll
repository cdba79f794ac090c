; RUN: weft-opt --pass=canonicalize %s | FileCheck %s

; CHECK-LABEL: @scaled_extension
; CHECK: [[LOW:%.*]] = trunc i64 %x to i32
; CHECK: [[SUM:%.*]] = add i32 [[LOW]], 4
; CHECK: [[WIDE:%.*]] = sext i32 [[SUM]] to i64
; CHECK: shl i64 [[WIDE]], 2
define i64 @scaled_extension(i64 %x) {
  %high = shl i64 %x, 32
  %sum = add i64 %high, 17179869184
  %bytes = ashr i64 %sum, 30
  ret i64 %bytes
}

; CHECK-LABEL: @widened_counter
; CHECK-NOT: phi i64
; CHECK: phi i32
; CHECK-NOT: phi i64
define i32 @widened_counter(i32 %id, i64 %step, i32 %end) {
entry:
  %start = zext i32 %id to i64
  br label %loop
loop:
  %wide = phi i64 [ %start, %entry ], [ %next, %loop ]
  %i = trunc i64 %wide to i32
  %index = sext i32 %i to i64
  %next = add i64 %index, %step
  %more = icmp slt i32 %i, %end
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}

; RUN: weft-opt --pass=linearize %s | FileCheck %s

; Cheap sides are both run and blended.
; CHECK-LABEL: @diamond(
; CHECK-NOT: br i1 %
; CHECK: select i1
; CHECK-NOT: br i1 %
define i32 @diamond(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id) {
  %odd = trunc i32 %id to i1
  br i1 %odd, label %up, label %down
up:
  %more = add i32 %id, 1
  br label %join
down:
  %less = sub i32 %id, 1
  br label %join
join:
  %result = phi i32 [%more, %up], [%less, %down]
  ret i32 %result
}

; A load is skipped when no lane wants it, and a uniform branch inside stays a branch.
; CHECK-LABEL: @nested(
; CHECK-DAG: [[ANY:%.*]] = call i1 @__weft_any(i1 %odd)
; CHECK-DAG: br i1 [[ANY]]
; CHECK-DAG: call void @__weft_mask(i1 %odd)
; CHECK-DAG: br i1 %flag
define i32 @nested(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p, i1 %flag) {
  %odd = trunc i32 %id to i1
  br i1 %odd, label %some, label %done
some:
  br i1 %flag, label %work, label %done
work:
  %value = load i32, ptr %p
  store i32 %value, ptr %p
  br label %done
done:
  ret i32 0
}

; A uniform loop under a mask carries only its own values: no old one stays alive beside the new.
; CHECK-LABEL: @uniform_loop(
; CHECK: %next = add i32 [[OLD:%[0-9a-z.]+]], %id
; CHECK-NOT: [ [[OLD]],
define i32 @uniform_loop(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i1 %again) {
  %odd = trunc i32 %id to i1
  br i1 %odd, label %before, label %done
before:
  br label %loop
loop:
  %sum = phi i32 [0, %before], [%next, %loop]
  %next = add i32 %sum, %id
  br i1 %again, label %loop, label %after
after:
  %last = phi i32 [%next, %loop]
  br label %done
done:
  %result = phi i32 [%last, %after], [0, %0]
  ret i32 %result
}

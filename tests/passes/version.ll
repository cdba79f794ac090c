; RUN: weft-opt --pass=small-indices,version,widen %s | FileCheck %s

; CHECK-LABEL: @ring(
; CHECK: br i1
; CHECK-DAG: load <8 x i32>
; CHECK-DAG: @llvm.masked.gather
define i32 @ring(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p, i32 %mask) {
  %place = and i32 %id, %mask
  %index = sext i32 %place to i64
  %at = getelementptr inbounds i32, ptr %p, i64 %index
  %value = load i32, ptr %at
  store i32 %value, ptr %p
  ret i32 0
}

; CHECK-LABEL: @halved_pairs(
; CHECK: br i1
; CHECK: load <8 x i32>
define i32 @halved_pairs(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p, i32 %start) {
  %twice = shl i32 %id, 1
  %column = add i32 %twice, %start
  %place = sdiv i32 %column, 2
  %index = sext i32 %place to i64
  %at = getelementptr inbounds i32, ptr %p, i64 %index
  %value = load i32, ptr %at
  store i32 %value, ptr %p
  ret i32 0
}

; RUN: weft-opt --pass=combine %s | FileCheck %s

; CHECK-LABEL: @fields(
; CHECK: load <2 x float>
; CHECK: store <2 x float>
define void @fields(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p) {
  %index = sext i32 %id to i64
  %first = getelementptr {float, float}, ptr %p, i64 %index, i32 0
  %second = getelementptr {float, float}, ptr %p, i64 %index, i32 1
  %a = load float, ptr %first
  %b = load float, ptr %second
  store float %b, ptr %first
  store float %a, ptr %second
  ret void
}

; CHECK-LABEL: @store_in_between(
; CHECK-COUNT-2: load float
define float @store_in_between(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p, ptr %q) {
  %index = sext i32 %id to i64
  %first = getelementptr {float, float}, ptr %p, i64 %index, i32 0
  %second = getelementptr {float, float}, ptr %p, i64 %index, i32 1
  %a = load float, ptr %first
  store float %a, ptr %q
  %b = load float, ptr %second
  ret float %b
}

; RUN: weft-opt --pass=split-vectors %s | FileCheck %s

; CHECK-LABEL: @elementwise(
; CHECK: fmul <4 x float>
define void @elementwise(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p) {
  %at = getelementptr <4 x float>, ptr %p, i32 %id
  %v = load <4 x float>, ptr %at
  %square = fmul <4 x float> %v, %v
  store <4 x float> %square, ptr %at
  ret void
}

; CHECK-LABEL: @dot(
; CHECK-COUNT-2: fmul float
define float @dot(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr %p) {
  %at = getelementptr <2 x float>, ptr %p, i32 %id
  %v = load <2 x float>, ptr %at
  %square = fmul <2 x float> %v, %v
  %x = extractelement <2 x float> %square, i32 0
  %y = extractelement <2 x float> %square, i32 1
  %sum = fadd float %x, %y
  ret float %sum
}

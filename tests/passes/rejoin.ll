; RUN: weft-opt --pass=rejoin %s | FileCheck %s

; CHECK-LABEL: @in_order
; CHECK-NEXT: [[WHOLE:%.*]] = bitcast <2 x i32> %v to <2 x float>
; CHECK-NEXT: ret <2 x float> [[WHOLE]]
define <2 x float> @in_order(<2 x i32> %v) {
  %wide = shufflevector <2 x i32> zeroinitializer, <2 x i32> %v, <4 x i32> <i32 3, i32 0, i32 2, i32 1>
  %x = extractelement <4 x i32> %wide, i32 2
  %y = extractelement <4 x i32> %wide, i32 0
  %fx = bitcast i32 %x to float
  %fy = bitcast i32 %y to float
  %half = insertelement <2 x float> poison, float %fx, i32 0
  %both = insertelement <2 x float> %half, float %fy, i32 1
  ret <2 x float> %both
}

; CHECK-LABEL: @swapped
; CHECK: ret <2 x i32> %both
define <2 x i32> @swapped(<2 x i32> %v) {
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %half = insertelement <2 x i32> poison, i32 %y, i32 0
  %both = insertelement <2 x i32> %half, i32 %x, i32 1
  ret <2 x i32> %both
}

; CHECK-LABEL: @converted_differently
; CHECK: ret <2 x float> %both
define <2 x float> @converted_differently(<2 x i32> %v) {
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %fx = sitofp i32 %x to float
  %fy = uitofp i32 %y to float
  %half = insertelement <2 x float> poison, float %fx, i32 0
  %both = insertelement <2 x float> %half, float %fy, i32 1
  ret <2 x float> %both
}

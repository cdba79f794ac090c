; RUN: weft-opt --pass=merge-logic --cpu=skylake-avx512 %s | FileCheck %s
; RUN: weft-opt --pass=merge-logic --cpu=znver3 %s | FileCheck %s --check-prefix=AVX2
; AVX2-NOT: pternlog

; CHECK-LABEL: @majority
; CHECK-NEXT: [[ALL:%.*]] = call {{.*}}pternlog{{.*}}, i32 232)
; CHECK-NEXT: ret <16 x i32> [[ALL]]
define <16 x i32> @majority(<16 x i32> %a, <16 x i32> %b, <16 x i32> %c) {
  %both = and <16 x i32> %a, %b
  %one = xor <16 x i32> %a, %b
  %tie = and <16 x i32> %one, %c
  %most = or <16 x i32> %both, %tie
  ret <16 x i32> %most
}

; a & ~b | c is 0xBA, and each half of a wider vector takes an instruction.
; CHECK-LABEL: @halves
; CHECK-COUNT-2: call {{.*}}pternlog{{.*}}, i32 186)
; CHECK-NOT: xor
define <16 x i64> @halves(<16 x i64> %a, <16 x i64> %b, <16 x i64> %c) {
  %not = xor <16 x i64> %b, splat (i64 -1)
  %only = and <16 x i64> %a, %not
  %any = or <16 x i64> %only, %c
  ret <16 x i64> %any
}

; CHECK-LABEL: @with_a_constant
; CHECK-NOT: call
; CHECK: ret
define <16 x i32> @with_a_constant(<16 x i32> %a, <16 x i32> %b) {
  %low = and <16 x i32> %a, splat (i32 255)
  %any = or <16 x i32> %low, %b
  ret <16 x i32> %any
}

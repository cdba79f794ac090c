; RUN: weft-opt --pass=prepare-masks %s | FileCheck %s --check-prefix=AVX2
; RUN: weft-opt --pass=prepare-masks --cpu=skylake-avx512 %s | FileCheck %s --check-prefix=AVX512

; AVX2: phi <8 x i32>
; AVX512: phi <8 x i1>
define <8 x float> @carried(<8 x float> %a, <8 x float> %b, i1 %again) {
entry:
  %less = fcmp olt <8 x float> %a, %b
  br label %loop
loop:
  %mask = phi <8 x i1> [%less, %entry], [%flipped, %loop]
  %flipped = xor <8 x i1> %mask, splat (i1 true)
  br i1 %again, label %loop, label %exit
exit:
  %result = select <8 x i1> %flipped, <8 x float> %a, <8 x float> %b
  ret <8 x float> %result
}

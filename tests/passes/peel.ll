; RUN: weft-opt --pass=small-indices,peel,linearize,widen %s | FileCheck %s

; CHECK: load <8 x i32>
; CHECK: @llvm.masked.load
define i32 @grid_stride(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [%id, %entry], [%next, %loop]
  %index = sext i32 %i to i64
  %at = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %index
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %at
  %next = add i32 %i, 4096
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 0
}

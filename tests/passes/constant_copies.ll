; RUN: weft-opt --pass=constant-copies %s | FileCheck %s

@table = internal constant [2 x i32] [i32 3, i32 5], align 4

; CHECK-LABEL: @read_only(
; CHECK-NEXT: getelementptr i32, ptr @table, i64 %i
define i32 @read_only(i64 %i) {
  %copy = alloca [2 x i32], align 4
  call void @llvm.memcpy(ptr align 4 %copy, ptr align 4 @table, i64 8, i1 false)
  %at = getelementptr i32, ptr %copy, i64 %i
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: @written(
; CHECK-NEXT: alloca
define i32 @written(i64 %i) {
  %copy = alloca [2 x i32], align 4
  call void @llvm.memcpy(ptr align 4 %copy, ptr align 4 @table, i64 8, i1 false)
  %at = getelementptr i32, ptr %copy, i64 %i
  store i32 0, ptr %at
  %value = load i32, ptr %copy
  ret i32 %value
}

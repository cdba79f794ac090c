; RUN: weft-opt --pass=shapes --rows=2 %s | FileCheck %s

define void @arithmetic(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 "weft.dimension"="1" %row, i32 %n, ptr %p) {
  %scaled = mul i32 %id, 3           ; CHECK: %scaled: stride 3{{$}}
  %back = sub i32 %n, %scaled        ; CHECK: %back: stride -3{{$}}
  %start = mul i32 %row, %n          ; CHECK: %start: stride 0, by row
  %symbolic = mul i32 %id, %n        ; CHECK: %symbolic: varying{{$}}
  %bounded = sext i32 %scaled to i64 ; CHECK: %bounded: stride 3
  %may_wrap = sext i32 %back to i64  ; CHECK: %may_wrap: varying
  %address = getelementptr double, ptr %p, i64 %bounded ; CHECK: %address: stride 24
  %shared = load i32, ptr %p         ; CHECK: %shared: stride 0{{$}}
  ret void
}

define void @control(i32 range(i32 0, 4096) "weft.dimension"="0" "weft.alignment"="64" %id, i32 %n, i1 %flag) {
entry:
  br i1 %flag, label %side, label %join
side:
  br label %join
join:
  %chosen = phi i32 [1, %entry], [2, %side] ; CHECK: %chosen: stride 0
  br label %loop
loop:
  %i = phi i32 [%id, %join], [%next, %loop]  ; CHECK: %i: stride 1
  %turn = phi i32 [0, %join], [%more, %loop] ; CHECK: %turn: stride 0
  %next = add i32 %i, 64
  %more = add i32 %turn, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %turns = phi i32 [%more, %loop] ; CHECK: %turns: varying
  ret void
}

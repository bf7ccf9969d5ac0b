target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

define internal spir_func void @spv.caller() #0 {
entry:
  call spir_func void @imported()
  ret void
}

define spir_func void @count() #1 {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %3, %loop.continue ]
  %0 = icmp ult i32 %i, 2
  br i1 %0, label %1, label %loop.merge, !prof !0, !spirv.loop.header !2

1:
  switch i32 %i, label %merge [
    i32 0, label %2
    i32 1, label %2
  ], !spirv.SelectionControl !1

2:
  call spir_func void @spv.caller()
  br label %merge

merge:
  br label %loop.continue

loop.continue:
  %3 = add i32 %i, 1
  call void @llvm.sideeffect() #2
  br label %loop, !spirv.loop.continue !2, !llvm.loop !2

loop.merge:
  ret void, !spirv.loop.merge !2
}

define internal spir_func void @spv.forever() #3 {
entry:
  br label %loop

loop:
  br label %loop, !spirv.loop.header !5, !spirv.loop.continue !5, !llvm.loop !5

loop.merge:
  unreachable, !spirv.loop.merge !5
}

declare spir_func void @imported() #1
declare void @llvm.sideeffect()

attributes #0 = { nounwind alwaysinline convergent }
attributes #1 = { nounwind nobuiltin convergent }
attributes #2 = { convergent }
attributes #3 = { nounwind }

!spirv.MemoryModel = !{!8}
!spirv.Capabilities = !{!9}

!0 = !{!"branch_weights", i32 9, i32 1}
!1 = !{i32 2} ; DontFlatten
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.unroll.count", i32 4}
!4 = !{!"spirv.LoopControl", i32 264, i32 8, i32 4} ; DependencyLength|PartialCount
!5 = distinct !{!5, !6, !7}
!6 = !{!"llvm.loop.unroll.disable"}
!7 = !{!"spirv.LoopControl", i32 2} ; DontUnroll
!8 = !{i32 0, i32 1} ; Logical GLSL450
!9 = !{!"Shader", !"Linkage"}

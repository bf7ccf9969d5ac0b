; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %local.x, i32 %local.y, i32 %local.z, ptr %frame) #0 {
entry:
  %0 = load i32, ptr %frame
  switch i32 %0, label %start [
    i32 1, label %resume
  ]

1:
  %2 = getelementptr %struct, ptr %data, i32 0, i32 0, i32 %local.x
  %x = load i32, ptr %2, align 4
  %3 = getelementptr i8, ptr %frame, i64 4
  store i32 %x, ptr %3, align 4
  store i32 1, ptr %frame
  ret void

resume:
  %4 = getelementptr i8, ptr %frame, i64 4
  %5 = load i32, ptr %4, align 4
  %twice = add i32 %5, %5
  %6 = getelementptr %struct, ptr %data, i32 0, i32 0, i32 %local.x
  store i32 %twice, ptr %6, align 4
  store i32 -1, ptr %frame
  ret void

start:
  br label %1
}

declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !19 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!13}
!spirv.ExecutionMode = !{!14}
!spirv.MemoryModel = !{!15}
!spirv.Capabilities = !{!16}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 2} ; Block
!6 = !{!5}
!7 = !{i32 35, i32 0} ; Offset 0
!8 = !{!7}
!9 = !{!"", !8, null, [0 x i32] poison, i32 4}
!10 = !{!"", !6, !9}
!11 = !{i32 224} ; OpControlBarrier
!12 = !{null}
!13 = !{null, !"GLCompute", !"main", !12}
!14 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"barrier.workgroup"}

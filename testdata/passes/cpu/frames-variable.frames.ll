; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %local.x, i32 %local.y, i32 %local.z, ptr %frame) #0 {
entry:
  %table = getelementptr i8, ptr %frame, i64 8
  %0 = load i32, ptr %frame
  switch i32 %0, label %start [
    i32 1, label %resume
    i32 2, label %resume.1
  ]

1:
  store i32 0, ptr %table, align 4
  %2 = getelementptr i8, ptr %table, i64 4
  store i32 0, ptr %2, align 4
  %3 = getelementptr i8, ptr %table, i64 8
  store i32 0, ptr %3, align 4
  %4 = getelementptr i8, ptr %table, i64 12
  store i32 0, ptr %4, align 4
  %5 = getelementptr [4 x i32], ptr %table, i32 0, i32 %local.x
  store i32 7, ptr %5, align 4
  store i32 1, ptr %frame
  ret void

resume:
  %6 = getelementptr [4 x i32], ptr %table, i32 0, i32 %local.x
  %x = load i32, ptr %6, align 4
  %7 = getelementptr i8, ptr %frame, i64 4
  store i32 %x, ptr %7, align 4
  store i32 2, ptr %frame
  ret void

resume.1:
  %8 = getelementptr %struct, ptr %data, i32 0, i32 0, i32 %local.x
  %9 = getelementptr i8, ptr %frame, i64 4
  %10 = load i32, ptr %9, align 4
  store i32 %10, ptr %8, align 4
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
!2 = !{i32 224} ; OpControlBarrier
!3 = !{i32 34, i32 0} ; DescriptorSet 0
!4 = !{i32 33, i32 0} ; Binding 0
!5 = !{!3, !4}
!6 = !{i32 2} ; Block
!7 = !{!6}
!8 = !{i32 35, i32 0} ; Offset 0
!9 = !{!8}
!10 = !{!"", !9, null, [0 x i32] poison, i32 4}
!11 = !{!"", !7, !10}
!12 = !{null}
!13 = !{null, !"GLCompute", !"main", !12}
!14 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"barrier.workgroup"}

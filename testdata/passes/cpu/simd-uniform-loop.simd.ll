; the host's data layout and triple

%struct = type { i32 }
%struct.1 = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, ptr %push, i64 %push.size, i32 %turn) #0 {
entry:
  %0 = mul i32 %turn, 4
  %1 = urem i32 %0, 4
  %2 = insertelement <4 x i32> poison, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %3, <i32 0, i32 1, i32 2, i32 3>
  %n = load i32, ptr %push, align 4
  br label %loop

loop:
  %k = phi i32 [ 0, %entry ], [ %k.1, %9 ]
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %9

body:
  %4 = mul <4 x i32> %i, splat (i32 4)
  %5 = extractelement <4 x i32> %4, i32 0
  %6 = getelementptr i8, ptr %data, i32 %5
  %7 = insertelement <4 x i32> poison, i32 %k, i32 0
  %8 = shufflevector <4 x i32> %7, <4 x i32> poison, <4 x i32> zeroinitializer
  store <4 x i32> %8, ptr %6, align 1
  %next = add i32 %k, 1
  br label %9

9:
  %10 = phi i1 [ false, %loop ], [ true, %body ]
  %k.1 = phi i32 [ %k, %loop ], [ %next, %body ]
  br i1 %10, label %loop, label %11

11:
  ret void
}

declare !spirv.Op !20 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !22 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !23 i32 @spv2ir.lane.i32() #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!16}
!spirv.ExecutionMode = !{!17}
!spirv.MemoryModel = !{!18}
!spirv.Capabilities = !{!19}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 2} ; Block
!3 = !{!2}
!4 = !{i32 35, i32 0} ; Offset 0
!5 = !{!4}
!6 = !{!"", !5, null, i32 poison}
!7 = !{!"", !3, !6}
!8 = !{i32 224} ; OpControlBarrier
!9 = !{i32 34, i32 0} ; DescriptorSet 0
!10 = !{i32 33, i32 0} ; Binding 0
!11 = !{!9, !10}
!12 = !{!"", !5, null, [0 x i32] poison, i32 4}
!13 = !{!"", !3, !12}
!14 = distinct !{!14}
!15 = !{null}
!16 = !{null, !"GLCompute", !"main", !15}
!17 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!18 = !{i32 0, i32 1} ; Logical GLSL450
!19 = !{!"Shader"}
!20 = !{!"local.id"}
!21 = !{!"region"}
!22 = !{!"barrier.subgroup"}
!23 = !{!"lane"}

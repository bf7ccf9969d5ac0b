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
  %small = icmp ult i32 %n, 2
  br i1 %small, label %then, label %4

then:
  %tripled = mul i32 %n, 3
  br label %4

4:
  %result = phi i32 [ 7, %entry ], [ %tripled, %then ]
  %5 = mul <4 x i32> %i, splat (i32 4)
  %6 = extractelement <4 x i32> %5, i32 0
  %7 = getelementptr i8, ptr %data, i32 %6
  %8 = insertelement <4 x i32> poison, i32 %result, i32 0
  %9 = shufflevector <4 x i32> %8, <4 x i32> poison, <4 x i32> zeroinitializer
  store <4 x i32> %9, ptr %7, align 1
  ret void
}

declare !spirv.Op !19 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !21 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !22 i32 @spv2ir.lane.i32() #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!15}
!spirv.ExecutionMode = !{!16}
!spirv.MemoryModel = !{!17}
!spirv.Capabilities = !{!18}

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
!14 = !{null}
!15 = !{null, !"GLCompute", !"main", !14}
!16 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!17 = !{i32 0, i32 1} ; Logical GLSL450
!18 = !{!"Shader"}
!19 = !{!"local.id"}
!20 = !{!"region"}
!21 = !{!"barrier.subgroup"}
!22 = !{!"lane"}

; the host's data layout and triple

%struct = type { i32 }
%struct.1 = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, ptr %push, i64 %push.size, i32 %turn) #0 {
entry:
  %table = alloca [64 x i8], align 64
  %0 = mul i32 %turn, 4
  %1 = urem i32 %0, 4
  %2 = insertelement <4 x i32> poison, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %3, <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> zeroinitializer, ptr %table, align 1
  %4 = getelementptr i8, ptr %table, i64 16
  store <4 x i32> zeroinitializer, ptr %4, align 1
  %5 = getelementptr i8, ptr %table, i64 32
  store <4 x i32> zeroinitializer, ptr %5, align 1
  %6 = getelementptr i8, ptr %table, i64 48
  store <4 x i32> zeroinitializer, ptr %6, align 1
  %n = load i32, ptr %push, align 4
  %7 = sext i32 %n to i64
  %8 = mul i64 %7, 16
  %9 = getelementptr i8, ptr %table, i64 %8
  store <4 x i32> %i, ptr %9, align 1
  %10 = getelementptr i8, ptr %table, i64 16
  %11 = load <4 x i32>, ptr %10, align 1
  %12 = mul <4 x i32> %i, splat (i32 4)
  %13 = extractelement <4 x i32> %12, i32 0
  %14 = getelementptr i8, ptr %data, i32 %13
  store <4 x i32> %11, ptr %14, align 1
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

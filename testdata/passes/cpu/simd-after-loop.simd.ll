; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %turn) #0 {
entry:
  %0 = mul i32 %turn, 4
  %1 = urem i32 %0, 4
  %2 = insertelement <4 x i32> poison, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %3, <i32 0, i32 1, i32 2, i32 3>
  br label %loop

loop:
  %4 = phi <4 x i1> [ splat (i1 true), %entry ], [ %14, %13 ]
  %k = phi <4 x i32> [ poison, %entry ], [ %7, %13 ]
  %k.1 = phi i32 [ 0, %entry ], [ %k.2, %13 ]
  %5 = insertelement <4 x i32> poison, i32 %k.1, i32 0
  %6 = shufflevector <4 x i32> %5, <4 x i32> poison, <4 x i32> zeroinitializer
  %7 = select <4 x i1> %4, <4 x i32> %6, <4 x i32> %k
  %8 = insertelement <4 x i32> poison, i32 %k.1, i32 0
  %9 = shufflevector <4 x i32> %8, <4 x i32> poison, <4 x i32> zeroinitializer
  %more = icmp ult <4 x i32> %9, %i
  %10 = select <4 x i1> %4, <4 x i1> %more, <4 x i1> zeroinitializer
  %11 = bitcast <4 x i1> %10 to i4
  %12 = icmp ne i4 %11, 0
  br i1 %12, label %body, label %13

body:
  %next = add i32 %k.1, 1
  br label %13

13:
  %14 = phi <4 x i1> [ zeroinitializer, %loop ], [ %10, %body ]
  %k.2 = phi i32 [ %k.1, %loop ], [ %next, %body ]
  %15 = bitcast <4 x i1> %14 to i4
  %16 = icmp ne i4 %15, 0
  br i1 %16, label %loop, label %17

17:
  %18 = mul <4 x i32> %i, splat (i32 4)
  %19 = extractelement <4 x i32> %18, i32 0
  %20 = getelementptr i8, ptr %data, i32 %19
  store <4 x i32> %7, ptr %20, align 1
  ret void
}

declare !spirv.Op !18 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !20 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !21 i32 @spv2ir.lane.i32() #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!14}
!spirv.ExecutionMode = !{!15}
!spirv.MemoryModel = !{!16}
!spirv.Capabilities = !{!17}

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
!12 = distinct !{!12}
!13 = !{null}
!14 = !{null, !"GLCompute", !"main", !13}
!15 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!16 = !{i32 0, i32 1} ; Logical GLSL450
!17 = !{!"Shader"}
!18 = !{!"local.id"}
!19 = !{!"region"}
!20 = !{!"barrier.subgroup"}
!21 = !{!"lane"}

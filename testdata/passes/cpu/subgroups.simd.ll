; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %turn) #0 {
entry:
  %0 = mul i32 %turn, 4
  %1 = urem i32 %0, 4
  %2 = insertelement <4 x i32> poison, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %3, <i32 0, i32 1, i32 2, i32 3>
  %small = icmp ult <4 x i32> %i, splat (i32 2)
  %4 = bitcast <4 x i1> %small to i4
  %5 = zext i4 %4 to i32
  %some = icmp ne i32 %5, 0
  %6 = freeze <4 x i32> %i
  %7 = extractelement <4 x i32> %6, i32 2
  %8 = shufflevector <4 x i32> %i, <4 x i32> zeroinitializer, <4 x i32> <i32 4, i32 0, i32 1, i32 2>
  %9 = add <4 x i32> %8, %i
  %10 = shufflevector <4 x i32> %9, <4 x i32> zeroinitializer, <4 x i32> <i32 4, i32 5, i32 0, i32 1>
  %11 = add <4 x i32> %10, %9
  %12 = insertelement <4 x i1> poison, i1 %some, i32 0
  %13 = shufflevector <4 x i1> %12, <4 x i1> poison, <4 x i32> zeroinitializer
  %14 = insertelement <4 x i32> poison, i32 %7, i32 0
  %15 = shufflevector <4 x i32> %14, <4 x i32> poison, <4 x i32> zeroinitializer
  %result = select <4 x i1> %13, <4 x i32> %11, <4 x i32> %15
  %16 = mul <4 x i32> %i, splat (i32 4)
  %17 = extractelement <4 x i32> %16, i32 0
  %18 = getelementptr i8, ptr %data, i32 %17
  store <4 x i32> %result, ptr %18, align 1
  ret void
}

declare !spirv.Op !19 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !21 i32 @spv2ir.ballot.i32(i1) #2
declare !spirv.Op !22 i32 @spv2ir.shuffle.i32(i32, i32) #2
declare !spirv.Op !23 i32 @spv2ir.fold.i32(i32, i32, i32, i32) #2
declare !spirv.Op !24 i32 @spv2ir.lane.i32() #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { convergent nounwind willreturn }

!spirv.EntryPoints = !{!15}
!spirv.ExecutionMode = !{!16}
!spirv.MemoryModel = !{!17}
!spirv.Capabilities = !{!18}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 335} ; OpGroupNonUniformAny
!3 = !{i32 337} ; OpGroupNonUniformBroadcast
!4 = !{i32 349} ; OpGroupNonUniformIAdd
!5 = !{i32 34, i32 0} ; DescriptorSet 0
!6 = !{i32 33, i32 0} ; Binding 0
!7 = !{!5, !6}
!8 = !{i32 2} ; Block
!9 = !{!8}
!10 = !{i32 35, i32 0} ; Offset 0
!11 = !{!10}
!12 = !{!"", !11, null, [0 x i32] poison, i32 4}
!13 = !{!"", !9, !12}
!14 = !{null}
!15 = !{null, !"GLCompute", !"main", !14}
!16 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!17 = !{i32 0, i32 1} ; Logical GLSL450
!18 = !{!"Shader", !"GroupNonUniformVote", !"GroupNonUniformBallot", !"GroupNonUniformArithmetic"}
!19 = !{!"local.id"}
!20 = !{!"region"}
!21 = !{!"ballot"}
!22 = !{!"shuffle"}
!23 = !{!"fold"}
!24 = !{!"lane"}

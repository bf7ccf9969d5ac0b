; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %turn) #0 {
entry:
  %0 = mul i32 %turn, 4
  %1 = insertelement <4 x i32> poison, i32 %0, i32 0
  %2 = shufflevector <4 x i32> %1, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %2, <i32 0, i32 1, i32 2, i32 3>
  %3 = icmp uge <4 x i32> %i, splat (i32 6)
  %4 = xor <4 x i1> %3, splat (i1 true)
  %5 = bitcast <4 x i1> %3 to i4
  %6 = icmp ne i4 %5, 0
  br i1 %6, label %7, label %8

7:
  br label %8

8:
  %9 = bitcast <4 x i1> %4 to i4
  %10 = icmp ne i4 %9, 0
  br i1 %10, label %11, label %15

11:
  %12 = mul <4 x i32> %i, splat (i32 4)
  %13 = extractelement <4 x i32> %12, i32 0
  %14 = getelementptr i8, ptr %data, i32 %13
  call void @spv2ir.store.row.i32(ptr %14, <4 x i32> <i32 0, i32 4, i32 8, i32 12>, <4 x i1> %4, <4 x i32> splat (i32 7))
  br label %15

15:
  ret void
}

define internal void @spv2ir.store.row.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i32> %x) #1 {
entry:
  %0 = extractelement <4 x i32> %offsets, i32 0
  %1 = getelementptr i8, ptr %base, i32 %0
  %2 = insertelement <4 x i32> poison, i32 %0, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %4 = add <4 x i32> %3, <i32 0, i32 4, i32 8, i32 12>
  %5 = icmp eq <4 x i32> %offsets, %4
  %6 = and <4 x i1> %5, %mask
  %7 = bitcast <4 x i1> %6 to i4
  %8 = icmp eq i4 %7, -1
  br i1 %8, label %9, label %10

9:
  store <4 x i32> %x, ptr %1, align 1
  ret void

10:
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr %1, i32 1, <4 x i1> %mask)
  ret void
}

declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !19 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !20 i32 @spv2ir.lane.i32() #2
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)

attributes #0 = { convergent nounwind }
attributes #1 = { alwaysinline nounwind }
attributes #2 = { nounwind willreturn memory(none) }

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
!14 = !{null, i32 17, i32 6, i32 1, i32 1} ; LocalSize 6 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"barrier.subgroup"}
!20 = !{!"lane"}

; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %turn) #0 {
entry:
  %0 = mul i32 %turn, 4
  %1 = urem i32 %0, 4
  %2 = insertelement <4 x i32> poison, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %3, <i32 0, i32 1, i32 2, i32 3>
  %4 = mul <4 x i32> %i, splat (i32 4)
  %5 = extractelement <4 x i32> %4, i32 0
  %6 = getelementptr i8, ptr %data, i32 %5
  %7 = load <4 x i32>, ptr %6, align 1
  %8 = mul <4 x i32> %7, splat (i32 4)
  %9 = freeze <4 x i32> %8
  %10 = call <4 x i32> @spv2ir.load.i32(ptr %data, <4 x i32> %9, <4 x i1> splat (i1 true))
  %11 = mul <4 x i32> %i, splat (i32 4)
  %12 = extractelement <4 x i32> %11, i32 0
  %13 = getelementptr i8, ptr %data, i32 %12
  store <4 x i32> %10, ptr %13, align 1
  ret void
}

define internal <4 x i32> @spv2ir.load.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask) #1 {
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
  br i1 %8, label %9, label %11

9:
  %10 = load <4 x i32>, ptr %1, align 1
  ret <4 x i32> %10

11:
  %12 = icmp eq <4 x i32> %offsets, %3
  %13 = xor <4 x i1> %mask, splat (i1 true)
  %14 = or <4 x i1> %12, %13
  %15 = bitcast <4 x i1> %14 to i4
  %16 = icmp eq i4 %15, -1
  br i1 %16, label %17, label %21

17:
  %18 = load i32, ptr %1, align 1
  %19 = insertelement <4 x i32> poison, i32 %18, i32 0
  %20 = shufflevector <4 x i32> %19, <4 x i32> poison, <4 x i32> zeroinitializer
  ret <4 x i32> %20

21:
  %22 = call <4 x i32> @spv2ir.load.rest.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask)
  ret <4 x i32> %22
}

define internal <4 x i32> @spv2ir.load.rest.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask) #2 {
entry:
  %0 = extractelement <4 x i32> %offsets, i32 0
  %1 = getelementptr i8, ptr %base, i32 %0
  %2 = insertelement <4 x i32> poison, i32 %0, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %4 = add <4 x i32> %3, <i32 0, i32 4, i32 8, i32 12>
  %5 = icmp eq <4 x i32> %offsets, %4
  %6 = xor <4 x i1> %mask, splat (i1 true)
  %7 = or <4 x i1> %5, %6
  %8 = bitcast <4 x i1> %7 to i4
  %9 = icmp eq i4 %8, -1
  br i1 %9, label %10, label %12

10:
  %11 = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %1, i32 1, <4 x i1> %mask, <4 x i32> zeroinitializer)
  ret <4 x i32> %11

12:
  %13 = insertelement <4 x ptr> poison, ptr %base, i32 0
  %14 = shufflevector <4 x ptr> %13, <4 x ptr> poison, <4 x i32> zeroinitializer
  %15 = bitcast <4 x i1> %mask to i4
  %16 = call i4 @llvm.cttz.i4(i4 %15, i1 true)
  %17 = zext i4 %16 to i32
  %18 = extractelement <4 x i32> %offsets, i32 %17
  %19 = insertelement <4 x i32> poison, i32 %18, i32 0
  %20 = shufflevector <4 x i32> %19, <4 x i32> poison, <4 x i32> zeroinitializer
  %21 = select <4 x i1> %mask, <4 x i32> %offsets, <4 x i32> %20
  %22 = getelementptr i8, <4 x ptr> %14, <4 x i32> %21
  %23 = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %22, i32 1, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  ret <4 x i32> %23
}

declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #3
declare !spirv.Op !19 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !20 i32 @spv2ir.lane.i32() #3
declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare i4 @llvm.cttz.i4(i4, i1)
declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)

attributes #0 = { convergent nounwind }
attributes #1 = { alwaysinline nounwind }
attributes #2 = { noinline nounwind }
attributes #3 = { nounwind willreturn memory(none) }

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
!14 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"barrier.subgroup"}
!20 = !{!"lane"}

; the host's data layout and triple

%struct = type { i64, [2 x i32] }
%struct.1 = type { i32 }
%struct.2 = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, ptr %push, i64 %push.size, i32 %turn) #0 {
entry:
  %mixed = alloca [64 x i8], align 64
  %0 = mul i32 %turn, 4
  %1 = urem i32 %0, 4
  %2 = insertelement <4 x i32> poison, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %i = add <4 x i32> %3, <i32 0, i32 1, i32 2, i32 3>
  %4 = mul <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 16)
  %5 = freeze <4 x i32> %4
  call void @spv2ir.store.i64(ptr %mixed, <4 x i32> %5, <4 x i1> splat (i1 true), <4 x i64> zeroinitializer)
  %6 = mul <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 16)
  %7 = add <4 x i32> splat (i32 8), %6
  %8 = freeze <4 x i32> %7
  call void @spv2ir.store.i32(ptr %mixed, <4 x i32> %8, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  %9 = mul <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 16)
  %10 = add <4 x i32> splat (i32 12), %9
  %11 = freeze <4 x i32> %10
  call void @spv2ir.store.i32(ptr %mixed, <4 x i32> %11, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  %n = load i32, ptr %push, align 4
  %12 = mul <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 16)
  %13 = add <4 x i32> splat (i32 8), %12
  %14 = mul i32 %n, 4
  %15 = insertelement <4 x i32> poison, i32 %14, i32 0
  %16 = shufflevector <4 x i32> %15, <4 x i32> poison, <4 x i32> zeroinitializer
  %17 = add <4 x i32> %13, %16
  %18 = freeze <4 x i32> %17
  %19 = call <4 x i32> @spv2ir.load.i32(ptr %mixed, <4 x i32> %18, <4 x i1> splat (i1 true))
  %20 = mul <4 x i32> %i, splat (i32 4)
  %21 = extractelement <4 x i32> %20, i32 0
  %22 = getelementptr i8, ptr %data, i32 %21
  store <4 x i32> %19, ptr %22, align 1
  ret void
}

define internal void @spv2ir.store.i64(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i64> %x) #1 {
entry:
  %0 = extractelement <4 x i32> %offsets, i32 0
  %1 = getelementptr i8, ptr %base, i32 %0
  %2 = insertelement <4 x i32> poison, i32 %0, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %4 = add <4 x i32> %3, <i32 0, i32 8, i32 16, i32 24>
  %5 = icmp eq <4 x i32> %offsets, %4
  %6 = and <4 x i1> %5, %mask
  %7 = bitcast <4 x i1> %6 to i4
  %8 = icmp eq i4 %7, -1
  br i1 %8, label %9, label %10

9:
  store <4 x i64> %x, ptr %1, align 1
  ret void

10:
  call void @spv2ir.store.rest.i64(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i64> %x)
  ret void
}

define internal void @spv2ir.store.rest.i64(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i64> %x) #2 {
entry:
  %0 = extractelement <4 x i32> %offsets, i32 0
  %1 = getelementptr i8, ptr %base, i32 %0
  %2 = insertelement <4 x i32> poison, i32 %0, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %4 = add <4 x i32> %3, <i32 0, i32 8, i32 16, i32 24>
  %5 = icmp eq <4 x i32> %offsets, %4
  %6 = xor <4 x i1> %mask, splat (i1 true)
  %7 = or <4 x i1> %5, %6
  %8 = bitcast <4 x i1> %7 to i4
  %9 = icmp eq i4 %8, -1
  br i1 %9, label %10, label %11

10:
  call void @llvm.masked.store.v4i64.p0(<4 x i64> %x, ptr %1, i32 1, <4 x i1> %mask)
  ret void

11:
  %12 = bitcast <4 x i1> %mask to i4
  %13 = call i4 @llvm.cttz.i4(i4 %12, i1 true)
  %14 = zext i4 %13 to i32
  %15 = extractelement <4 x i64> %x, i32 %14
  %16 = insertelement <4 x i64> poison, i64 %15, i32 0
  %17 = shufflevector <4 x i64> %16, <4 x i64> poison, <4 x i32> zeroinitializer
  %18 = select <4 x i1> %mask, <4 x i64> %x, <4 x i64> %17
  %19 = insertelement <4 x ptr> poison, ptr %base, i32 0
  %20 = shufflevector <4 x ptr> %19, <4 x ptr> poison, <4 x i32> zeroinitializer
  %21 = bitcast <4 x i1> %mask to i4
  %22 = call i4 @llvm.cttz.i4(i4 %21, i1 true)
  %23 = zext i4 %22 to i32
  %24 = extractelement <4 x i32> %offsets, i32 %23
  %25 = insertelement <4 x i32> poison, i32 %24, i32 0
  %26 = shufflevector <4 x i32> %25, <4 x i32> poison, <4 x i32> zeroinitializer
  %27 = select <4 x i1> %mask, <4 x i32> %offsets, <4 x i32> %26
  %28 = getelementptr i8, <4 x ptr> %20, <4 x i32> %27
  call void @llvm.masked.scatter.v4i64.v4p0(<4 x i64> %18, <4 x ptr> %28, i32 1, <4 x i1> splat (i1 true))
  ret void
}

define internal void @spv2ir.store.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i32> %x) #1 {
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
  call void @spv2ir.store.rest.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i32> %x)
  ret void
}

define internal void @spv2ir.store.rest.i32(ptr %base, <4 x i32> %offsets, <4 x i1> %mask, <4 x i32> %x) #2 {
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
  br i1 %9, label %10, label %11

10:
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr %1, i32 1, <4 x i1> %mask)
  ret void

11:
  %12 = bitcast <4 x i1> %mask to i4
  %13 = call i4 @llvm.cttz.i4(i4 %12, i1 true)
  %14 = zext i4 %13 to i32
  %15 = extractelement <4 x i32> %x, i32 %14
  %16 = insertelement <4 x i32> poison, i32 %15, i32 0
  %17 = shufflevector <4 x i32> %16, <4 x i32> poison, <4 x i32> zeroinitializer
  %18 = select <4 x i1> %mask, <4 x i32> %x, <4 x i32> %17
  %19 = insertelement <4 x ptr> poison, ptr %base, i32 0
  %20 = shufflevector <4 x ptr> %19, <4 x ptr> poison, <4 x i32> zeroinitializer
  %21 = bitcast <4 x i1> %mask to i4
  %22 = call i4 @llvm.cttz.i4(i4 %21, i1 true)
  %23 = zext i4 %22 to i32
  %24 = extractelement <4 x i32> %offsets, i32 %23
  %25 = insertelement <4 x i32> poison, i32 %24, i32 0
  %26 = shufflevector <4 x i32> %25, <4 x i32> poison, <4 x i32> zeroinitializer
  %27 = select <4 x i1> %mask, <4 x i32> %offsets, <4 x i32> %26
  %28 = getelementptr i8, <4 x ptr> %20, <4 x i32> %27
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %18, <4 x ptr> %28, i32 1, <4 x i1> splat (i1 true))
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

declare !spirv.Op !19 i32 @spv2ir.local.id.i32(i32) #3
declare !spirv.Op !21 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !22 i32 @spv2ir.lane.i32() #3
declare void @llvm.masked.store.v4i64.p0(<4 x i64>, ptr, i32, <4 x i1>)
declare i4 @llvm.cttz.i4(i4, i1)
declare void @llvm.masked.scatter.v4i64.v4p0(<4 x i64>, <4 x ptr>, i32, <4 x i1>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)
declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)

attributes #0 = { convergent nounwind }
attributes #1 = { alwaysinline nounwind }
attributes #2 = { noinline nounwind }
attributes #3 = { nounwind willreturn memory(none) }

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
!18 = !{!"Shader", !"Int64"}
!19 = !{!"local.id"}
!20 = !{!"region"}
!21 = !{!"barrier.subgroup"}
!22 = !{!"lane"}

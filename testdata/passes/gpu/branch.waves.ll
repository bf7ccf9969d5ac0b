target triple = "nvptx64-nvidia-cuda"

%struct = type { i32 }

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size) #0 {
entry:
  %0 = call i32 @spv2ir.local.id.i32(i32 0)
  %lane = and i32 %0, 31
  br label %1

1:
  %2 = call i32 @spv2ir.local.id.i32(i32 0)
  %3 = icmp ult i32 %2, 3
  %4 = select i1 %3, i32 3, i32 4
  %5 = icmp eq i32 %4, 3
  %6 = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %5)
  %7 = zext i32 %6 to i64
  br i1 %5, label %8, label %52

8:
  %9 = and i32 %lane, -4
  %10 = sub i32 %lane, %9
  %11 = and i32 %lane, -4
  %12 = zext i32 %11 to i64
  %13 = lshr i64 %7, %12
  %14 = and i64 %13, 15
  %15 = sub i32 %10, 1
  %16 = zext i32 %10 to i64
  %17 = shl i64 1, %16
  %18 = sub i64 %17, 1
  %19 = and i64 %14, %18
  %20 = call i64 @llvm.ctlz.i64(i64 %19, i1 false)
  %21 = trunc i64 %20 to i32
  %22 = sub i32 63, %21
  %23 = icmp slt i32 %22, 0
  %24 = icmp slt i32 %22, 0
  %25 = add i32 %9, %22
  %26 = select i1 %24, i32 %lane, i32 %25
  %27 = trunc i64 %7 to i32
  %28 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %27, i32 %2, i32 %26, i32 31)
  %29 = add i32 %28, %2
  %30 = select i1 %23, i32 %2, i32 %29
  %31 = icmp slt i32 %22, 0
  %32 = add i32 %9, %22
  %33 = select i1 %31, i32 %lane, i32 %32
  %34 = trunc i64 %7 to i32
  %35 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %34, i32 %22, i32 %33, i32 31)
  %36 = icmp slt i32 %35, 0
  %37 = icmp slt i32 %35, 0
  %38 = add i32 %9, %35
  %39 = select i1 %37, i32 %lane, i32 %38
  %40 = trunc i64 %7 to i32
  %41 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %40, i32 %30, i32 %39, i32 31)
  %42 = add i32 %41, %30
  %43 = select i1 %36, i32 %30, i32 %42
  %44 = call i64 @llvm.ctlz.i64(i64 %14, i1 false)
  %45 = trunc i64 %44 to i32
  %46 = sub i32 63, %45
  %47 = icmp slt i32 %46, 0
  %48 = add i32 %9, %46
  %49 = select i1 %47, i32 %lane, i32 %48
  %50 = trunc i64 %7 to i32
  %51 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %50, i32 %43, i32 %49, i32 31)
  store i32 %51, ptr addrspace(11) %data, align 4
  br label %52

52:
  ret void
}

declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !18 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare !spirv.Op !19 i32 @spv2ir.fold.i32(i32, i32, i32, i32) #2
declare !spirv.Op !20 void @spv2ir.active(i64) #3
declare !spirv.Op !21 i64 @spv2ir.vote.i64(i1) #2
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { convergent nounwind willreturn }
attributes #3 = { nounwind }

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
!9 = !{!"", !8, null, i32 poison}
!10 = !{!"", !6, !9}
!11 = !{i32 349} ; OpGroupNonUniformIAdd
!12 = !{null}
!13 = !{null, !"GLCompute", !"main", !12}
!14 = !{null, i32 17, i32 32, i32 1, i32 1} ; LocalSize 32 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader", !"GroupNonUniformArithmetic"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"fold"}
!20 = !{!"active"}
!21 = !{!"vote"}

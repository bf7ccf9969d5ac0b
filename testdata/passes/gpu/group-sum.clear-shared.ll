target triple = "nvptx64-nvidia-cuda"

@spv2ir.room = internal addrspace(3) global [9224 x i8] undef, align 8

define internal void @spv2ir.invocation(ptr addrspace(1) %out, float %x, i64 %out.size) #0 {
entry:
  %0 = call i32 @spv2ir.group.size.i32(i32 0)
  %1 = call i32 @spv2ir.group.size.i32(i32 1)
  %2 = mul i32 %0, %1
  %3 = call i32 @spv2ir.group.size.i32(i32 2)
  %4 = mul i32 %2, %3
  %5 = getelementptr [8 x i8], ptr addrspace(3) @spv2ir.room, i32 %4
  %6 = call i32 @spv2ir.local.id.i32(i32 2)
  %7 = call i32 @spv2ir.group.size.i32(i32 1)
  %8 = mul i32 %6, %7
  %9 = call i32 @spv2ir.local.id.i32(i32 1)
  %10 = add i32 %8, %9
  %11 = call i32 @spv2ir.group.size.i32(i32 0)
  %12 = mul i32 %10, %11
  %13 = call i32 @spv2ir.local.id.i32(i32 0)
  %14 = add i32 %12, %13
  %15 = call i32 @spv2ir.group.size.i32(i32 0)
  %16 = call i32 @spv2ir.group.size.i32(i32 1)
  %17 = mul i32 %15, %16
  %18 = call i32 @spv2ir.group.size.i32(i32 2)
  %19 = mul i32 %17, %18
  %20 = sub i32 %19, 1
  %21 = udiv i32 %14, 16
  %22 = urem i32 %14, 16
  %23 = getelementptr float, ptr addrspace(3) @spv2ir.room, i32 %14
  store float %x, ptr addrspace(3) %23, !spv2ir.trusted !5
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  %24 = mul i32 %21, 16
  br label %next

next:
  %25 = phi float [ 0.0, %entry ], [ %32, %28 ]
  %26 = phi i32 [ 0, %entry ], [ %33, %28 ]
  %27 = icmp ult i32 %26, %22
  br i1 %27, label %28, label %34

28:
  %29 = add i32 %24, %26
  %30 = getelementptr float, ptr addrspace(3) @spv2ir.room, i32 %29
  %31 = load float, ptr addrspace(3) %30, !spv2ir.trusted !5
  %32 = fadd float %25, %31
  %33 = add nuw i32 %26, 1
  br label %next, !llvm.loop !14

34:
  %35 = fadd float %25, %x
  %36 = icmp eq i32 %22, 15
  %37 = icmp eq i32 %14, %20
  %38 = or i1 %36, %37
  br i1 %38, label %39, label %41

39:
  %40 = getelementptr float, ptr addrspace(3) %5, i32 %21
  store float %35, ptr addrspace(3) %40, !spv2ir.trusted !5
  br label %41

41:
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  %42 = udiv i32 %20, 16
  %43 = add i32 %42, 1
  br label %next.1

next.1:
  %sum = phi float [ 0.0, %41 ], [ %49, %46 ]
  %44 = phi i32 [ 0, %41 ], [ %50, %46 ]
  %45 = icmp ult i32 %44, %43
  br i1 %45, label %46, label %51

46:
  %47 = getelementptr float, ptr addrspace(3) %5, i32 %44
  %48 = load float, ptr addrspace(3) %47, !spv2ir.trusted !5
  %49 = fadd float %sum, %48
  %50 = add nuw i32 %44, 1
  br label %next.1, !llvm.loop !16

51:
  store float %sum, ptr addrspace(1) %out, align 4
  ret void
}

declare !spirv.Op !9 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #1
declare !spirv.Op !10 ptr addrspace(3) @spv2ir.room.p3() #1
declare !spirv.Op !11 i32 @spv2ir.group.size.i32(i32) #1
declare !spirv.Op !12 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !13 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!6}
!spirv.MemoryModel = !{!7}
!spirv.Capabilities = !{!8}

!0 = !{i32 265} ; OpGroupFAdd
!1 = !{i32 1, i32 0}
!2 = !{!"none", !"none"}
!3 = !{!"float*", !"float"}
!4 = !{!"", !""}
!5 = !{}
!6 = !{null, !"Kernel", !"main", !5}
!7 = !{i32 2, i32 2} ; Physical64 OpenCL
!8 = !{!"Addresses", !"Kernel", !"Int64", !"Groups"}
!9 = !{!"region"}
!10 = !{!"room"}
!11 = !{!"group.size"}
!12 = !{!"local.id"}
!13 = !{!"barrier.workgroup"}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.unroll.disable"}
!16 = distinct !{!16, !15}

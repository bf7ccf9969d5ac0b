; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(1) %out, float %x, i64 %out.size, ptr %shared) #0 {
entry:
  %0 = addrspacecast ptr %shared to ptr addrspace(3)
  %1 = call i32 @spv2ir.group.size.i32(i32 0)
  %2 = call i32 @spv2ir.group.size.i32(i32 1)
  %3 = mul i32 %1, %2
  %4 = call i32 @spv2ir.group.size.i32(i32 2)
  %5 = mul i32 %3, %4
  %6 = getelementptr [8 x i8], ptr addrspace(3) %0, i32 %5
  %7 = call i32 @spv2ir.local.id.i32(i32 2)
  %8 = call i32 @spv2ir.group.size.i32(i32 1)
  %9 = mul i32 %7, %8
  %10 = call i32 @spv2ir.local.id.i32(i32 1)
  %11 = add i32 %9, %10
  %12 = call i32 @spv2ir.group.size.i32(i32 0)
  %13 = mul i32 %11, %12
  %14 = call i32 @spv2ir.local.id.i32(i32 0)
  %15 = add i32 %13, %14
  %16 = call i32 @spv2ir.group.size.i32(i32 0)
  %17 = call i32 @spv2ir.group.size.i32(i32 1)
  %18 = mul i32 %16, %17
  %19 = call i32 @spv2ir.group.size.i32(i32 2)
  %20 = mul i32 %18, %19
  %21 = sub i32 %20, 1
  %22 = udiv i32 %15, 16
  %23 = urem i32 %15, 16
  %24 = getelementptr float, ptr addrspace(3) %0, i32 %15
  store float %x, ptr addrspace(3) %24, !spv2ir.trusted !5
  call void @spv2ir.barrier.workgroup()
  %25 = mul i32 %22, 16
  br label %next

next:
  %26 = phi float [ 0.0, %entry ], [ %33, %29 ]
  %27 = phi i32 [ 0, %entry ], [ %34, %29 ]
  %28 = icmp ult i32 %27, %23
  br i1 %28, label %29, label %35

29:
  %30 = add i32 %25, %27
  %31 = getelementptr float, ptr addrspace(3) %0, i32 %30
  %32 = load float, ptr addrspace(3) %31, !spv2ir.trusted !5
  %33 = fadd float %26, %32
  %34 = add nuw i32 %27, 1
  br label %next, !llvm.loop !14

35:
  %36 = fadd float %26, %x
  %37 = icmp eq i32 %23, 15
  %38 = icmp eq i32 %15, %21
  %39 = or i1 %37, %38
  br i1 %39, label %40, label %42

40:
  %41 = getelementptr float, ptr addrspace(3) %6, i32 %22
  store float %36, ptr addrspace(3) %41, !spv2ir.trusted !5
  br label %42

42:
  call void @spv2ir.barrier.workgroup()
  %43 = udiv i32 %21, 16
  %44 = add i32 %43, 1
  br label %next.1

next.1:
  %sum = phi float [ 0.0, %42 ], [ %50, %47 ]
  %45 = phi i32 [ 0, %42 ], [ %51, %47 ]
  %46 = icmp ult i32 %45, %44
  br i1 %46, label %47, label %52

47:
  %48 = getelementptr float, ptr addrspace(3) %6, i32 %45
  %49 = load float, ptr addrspace(3) %48, !spv2ir.trusted !5
  %50 = fadd float %sum, %49
  %51 = add nuw i32 %45, 1
  br label %next.1, !llvm.loop !16

52:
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

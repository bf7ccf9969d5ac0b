; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(1) %out, float %x, i64 %out.size) #0 {
entry:
  %0 = call ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1) %out, i64 %out.size, i32 1, i32 0)
  br label %1

1:
  %2 = call ptr addrspace(3) @spv2ir.room.p3()
  %3 = call i32 @spv2ir.group.size.i32(i32 0)
  %4 = call i32 @spv2ir.group.size.i32(i32 1)
  %5 = mul i32 %3, %4
  %6 = call i32 @spv2ir.group.size.i32(i32 2)
  %7 = mul i32 %5, %6
  %8 = getelementptr [8 x i8], ptr addrspace(3) %2, i32 %7
  %9 = call i32 @spv2ir.local.id.i32(i32 2)
  %10 = call i32 @spv2ir.group.size.i32(i32 1)
  %11 = mul i32 %9, %10
  %12 = call i32 @spv2ir.local.id.i32(i32 1)
  %13 = add i32 %11, %12
  %14 = call i32 @spv2ir.group.size.i32(i32 0)
  %15 = mul i32 %13, %14
  %16 = call i32 @spv2ir.local.id.i32(i32 0)
  %17 = add i32 %15, %16
  %18 = call i32 @spv2ir.group.size.i32(i32 0)
  %19 = call i32 @spv2ir.group.size.i32(i32 1)
  %20 = mul i32 %18, %19
  %21 = call i32 @spv2ir.group.size.i32(i32 2)
  %22 = mul i32 %20, %21
  %23 = sub i32 %22, 1
  %24 = udiv i32 %17, 16
  %25 = urem i32 %17, 16
  %26 = getelementptr float, ptr addrspace(3) %2, i32 %17
  store float %x, ptr addrspace(3) %26, !spv2ir.trusted !5
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  %27 = mul i32 %24, 16
  br label %next

next:
  %28 = phi float [ 0.0, %1 ], [ %35, %31 ]
  %29 = phi i32 [ 0, %1 ], [ %36, %31 ]
  %30 = icmp ult i32 %29, %25
  br i1 %30, label %31, label %37

31:
  %32 = add i32 %27, %29
  %33 = getelementptr float, ptr addrspace(3) %2, i32 %32
  %34 = load float, ptr addrspace(3) %33, !spv2ir.trusted !5
  %35 = fadd float %28, %34
  %36 = add nuw i32 %29, 1
  br label %next, !llvm.loop !14

37:
  %38 = fadd float %28, %x
  %39 = icmp eq i32 %25, 15
  %40 = icmp eq i32 %17, %23
  %41 = or i1 %39, %40
  br i1 %41, label %42, label %44

42:
  %43 = getelementptr float, ptr addrspace(3) %8, i32 %24
  store float %38, ptr addrspace(3) %43, !spv2ir.trusted !5
  br label %44

44:
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  %45 = udiv i32 %23, 16
  %46 = add i32 %45, 1
  br label %next.1

next.1:
  %sum = phi float [ 0.0, %44 ], [ %52, %49 ]
  %47 = phi i32 [ 0, %44 ], [ %53, %49 ]
  %48 = icmp ult i32 %47, %46
  br i1 %48, label %49, label %54

49:
  %50 = getelementptr float, ptr addrspace(3) %8, i32 %47
  %51 = load float, ptr addrspace(3) %50, !spv2ir.trusted !5
  %52 = fadd float %sum, %51
  %53 = add nuw i32 %47, 1
  br label %next.1, !llvm.loop !16

54:
  store float %sum, ptr addrspace(1) %0, align 4
  ret void
}

declare !spirv.Op !0 spir_func float @_Z17__spirv_GroupFAddiif(i32, i32, float) #1
declare !spirv.Op !9 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #2
declare !spirv.Op !10 ptr addrspace(3) @spv2ir.room.p3() #2
declare !spirv.Op !11 i32 @spv2ir.group.size.i32(i32) #2
declare !spirv.Op !12 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !13 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #2 = { nounwind willreturn memory(none) }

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

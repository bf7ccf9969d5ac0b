; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(3) %tile, ptr addrspace(1) %in, i64 %count, i64 %tile.size, i64 %in.size) #0 {
entry:
  %event = alloca target("spirv.Event"), align 8
  %0 = call ptr addrspace(3) @spv2ir.region.p3(ptr addrspace(3) %tile, i64 %tile.size, i32 1, i32 0)
  %1 = call ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1) %in, i64 %in.size, i32 2, i32 0)
  br label %2

2:
  %3 = call i32 @spv2ir.local.id.i32(i32 2)
  %4 = call i32 @spv2ir.group.size.i32(i32 1)
  %5 = mul i32 %3, %4
  %6 = call i32 @spv2ir.local.id.i32(i32 1)
  %7 = add i32 %5, %6
  %8 = call i32 @spv2ir.group.size.i32(i32 0)
  %9 = mul i32 %7, %8
  %10 = call i32 @spv2ir.local.id.i32(i32 0)
  %11 = add i32 %9, %10
  %12 = zext i32 %11 to i64
  %13 = call i32 @spv2ir.group.size.i32(i32 0)
  %14 = call i32 @spv2ir.group.size.i32(i32 1)
  %15 = mul i32 %13, %14
  %16 = call i32 @spv2ir.group.size.i32(i32 2)
  %17 = mul i32 %15, %16
  %18 = zext i32 %17 to i64
  br label %next

next:
  %19 = phi i64 [ %12, %2 ], [ %26, %21 ]
  %20 = icmp ult i64 %19, %count
  br i1 %20, label %21, label %27

21:
  %22 = mul i64 %19, 3
  %23 = getelementptr float, ptr addrspace(1) %1, i64 %22
  %24 = load float, ptr addrspace(1) %23
  %25 = getelementptr float, ptr addrspace(3) %0, i64 %19
  store float %24, ptr addrspace(3) %25
  %26 = add nuw i64 %19, %18
  br label %next

27:
  store target("spirv.Event") zeroinitializer, ptr %event, align 8
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  ret void
}

declare !spirv.Op !0 !spirv.Element !1 spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3fPU3AS1fllP13__spirv_Event(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event")) #0
declare !spirv.Op !2 spir_func void @_Z23__spirv_GroupWaitEventsiiPP13__spirv_Event(i32, i32, ptr) #0
declare !spirv.Op !11 ptr addrspace(3) @spv2ir.region.p3(ptr addrspace(3), i64, i32, i32) #1
declare !spirv.Op !11 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #1
declare !spirv.Op !12 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !13 i32 @spv2ir.group.size.i32(i32) #1
declare !spirv.Op !14 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!8}
!spirv.MemoryModel = !{!9}
!spirv.Capabilities = !{!10}

!0 = !{i32 259} ; OpGroupAsyncCopy
!1 = !{float poison}
!2 = !{i32 260} ; OpGroupWaitEvents
!3 = !{i32 3, i32 1, i32 0}
!4 = !{!"none", !"none", !"none"}
!5 = !{!"float*", !"float*", !"long"}
!6 = !{!"", !"", !""}
!7 = !{}
!8 = !{null, !"Kernel", !"main", !7}
!9 = !{i32 2, i32 2} ; Physical64 OpenCL
!10 = !{!"Addresses", !"Kernel", !"Int64"}
!11 = !{!"region"}
!12 = !{!"local.id"}
!13 = !{!"group.size"}
!14 = !{!"barrier.workgroup"}

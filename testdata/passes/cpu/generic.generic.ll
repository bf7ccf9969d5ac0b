; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(1) %out, ptr addrspace(3) %tile, i32 %which, i64 %out.size, i64 %tile.size) #0 {
entry:
  %0 = call ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1) %out, i64 %out.size, i32 1, i32 0)
  %1 = call ptr addrspace(3) @spv2ir.region.p3(ptr addrspace(3) %tile, i64 %tile.size, i32 2, i32 0)
  br label %2

2:
  %3 = addrspacecast ptr addrspace(1) %0 to ptr addrspace(4)
  %4 = addrspacecast ptr addrspace(3) %1 to ptr addrspace(4)
  %5 = icmp eq i32 %which, 0
  %either = select i1 %5, ptr addrspace(4) %3, ptr addrspace(4) %4
  %6 = ptrtoint ptr addrspace(4) %either to i64
  %7 = ptrtoint ptr addrspace(3) %tile to i64
  %8 = sub i64 %6, %7
  %9 = icmp ule i64 %8, %tile.size
  %10 = addrspacecast ptr addrspace(4) %either to ptr addrspace(3)
  %as_local = select i1 %9, ptr addrspace(3) %10, ptr addrspace(3) null
  %as_global = addrspacecast ptr addrspace(4) %3 to ptr addrspace(1)
  %11 = ptrtoint ptr addrspace(3) %as_local to i32
  store i32 %11, ptr addrspace(1) %as_global, align 4
  ret void
}

declare !spirv.Op !0 spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4ii(ptr addrspace(4), i32) #1
declare !spirv.Op !0 spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ii(ptr addrspace(4), i32) #1
declare !spirv.Op !9 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #1
declare !spirv.Op !9 ptr addrspace(3) @spv2ir.region.p3(ptr addrspace(3), i64, i32, i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!6}
!spirv.MemoryModel = !{!7}
!spirv.Capabilities = !{!8}

!0 = !{i32 123} ; OpGenericCastToPtrExplicit
!1 = !{i32 1, i32 3, i32 0}
!2 = !{!"none", !"none", !"none"}
!3 = !{!"int*", !"int*", !"int"}
!4 = !{!"", !"", !""}
!5 = !{}
!6 = !{null, !"Kernel", !"main", !5}
!7 = !{i32 2, i32 2} ; Physical64 OpenCL
!8 = !{!"Addresses", !"Kernel", !"Int64", !"GenericPointer"}
!9 = !{!"region"}

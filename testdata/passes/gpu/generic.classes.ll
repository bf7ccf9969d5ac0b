target triple = "amdgcn-amd-amdhsa"

@spv2ir_local = external addrspace(3) global [0 x i8], align 128

define amdgpu_kernel void @main(ptr addrspace(1) %out, i32 %local.offset, i32 %which) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(3) @spv2ir_local, i32 %local.offset
  br label %1

1:
  %2 = addrspacecast ptr addrspace(1) %out to ptr
  %3 = addrspacecast ptr addrspace(3) %0 to ptr
  %4 = icmp eq i32 %which, 0
  %either = select i1 %4, ptr %2, ptr %3
  %5 = call i1 @llvm.amdgcn.is.shared(ptr %either)
  %6 = addrspacecast ptr %either to ptr addrspace(3)
  %as_local = select i1 %5, ptr addrspace(3) %6, ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
  %as_global = addrspacecast ptr %2 to ptr addrspace(1)
  %7 = ptrtoint ptr addrspace(3) %as_local to i64
  %8 = or i64 %7, 4294967296
  %9 = icmp eq ptr addrspace(3) %as_local, addrspacecast (ptr null to ptr addrspace(3))
  %10 = select i1 %9, i64 0, i64 %8
  %11 = trunc i64 %10 to i32
  store i32 %11, ptr addrspace(1) %as_global, align 4
  ret void
}

declare !spirv.Op !10 i1 @spv2ir.leads.into.i1(ptr, i32) #1
declare i1 @llvm.amdgcn.is.shared(ptr)

attributes #0 = { convergent nounwind "target-cpu"="gfx942" "amdgpu-flat-work-group-size"="1,1024" "uniform-work-group-size"="true" }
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
!10 = !{!"leads.into"}

target triple = "amdgcn-amd-amdhsa"

@spv2ir_local = external addrspace(3) global [0 x i8], align 128

define amdgpu_kernel void @keep(ptr addrspace(1) %out, i32 %local.offset) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(3) @spv2ir_local, i32 %local.offset
  br label %1

1:
  %2 = ptrtoint ptr addrspace(3) %0 to i64
  %3 = or i64 %2, 4294967296
  %4 = icmp eq ptr addrspace(3) %0, addrspacecast (ptr addrspace(4) null to ptr addrspace(3))
  %5 = select i1 %4, i64 0, i64 %3
  store i64 %5, ptr addrspace(1) %out, align 8
  ret void
}

declare !spirv.Op !8 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #1
declare !spirv.Op !8 ptr addrspace(3) @spv2ir.region.p3(ptr addrspace(3), i64, i32, i32) #1

attributes #0 = { convergent nounwind "target-cpu"="gfx942" "amdgpu-flat-work-group-size"="1,1024" "uniform-work-group-size"="true" }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!5}
!spirv.MemoryModel = !{!6}
!spirv.Capabilities = !{!7}

!0 = !{i32 1, i32 3}
!1 = !{!"none", !"none"}
!2 = !{!"int**", !"int*"}
!3 = !{!"", !""}
!4 = !{}
!5 = !{null, !"Kernel", !"keep", !4}
!6 = !{i32 2, i32 2} ; Physical64 OpenCL
!7 = !{!"Addresses", !"Kernel"}
!8 = !{!"region"}

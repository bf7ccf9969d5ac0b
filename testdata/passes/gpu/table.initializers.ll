target triple = "nvptx64-nvidia-cuda"

@spv.table = internal addrspace(2) constant [2 x <4 x i32>] [<4 x i32> <i32 1, i32 1, i32 2, i32 0>, <4 x i32> <i32 2, i32 2, i32 1, i32 0>], align 16

define ptx_kernel void @main(ptr addrspace(1) %buffer, i32 %value) #0 {
entry:
  br label %0

0:
  %1 = getelementptr inbounds [2 x <3 x i32>], ptr addrspace(2) @spv.table, i32 0, i32 %value
  %2 = load <3 x i32>, ptr addrspace(2) %1, align 4
  store <3 x i32> %2, ptr addrspace(1) %buffer, align 4
  ret void
}

attributes #0 = { convergent nounwind "target-cpu"="sm_80" }

!spirv.EntryPoints = !{!5}
!spirv.MemoryModel = !{!6}
!spirv.Capabilities = !{!7}

!0 = !{i32 1, i32 0}
!1 = !{!"none", !"none"}
!2 = !{!"int3*", !"int"}
!3 = !{!"", !""}
!4 = !{}
!5 = !{null, !"Kernel", !"main", !4}
!6 = !{i32 2, i32 2} ; Physical64 OpenCL
!7 = !{!"Addresses", !"Kernel"}
!8 = !{!"region"}

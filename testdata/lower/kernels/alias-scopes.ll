target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

define spir_func i32 @sum_twice(ptr addrspace(1) %a, ptr addrspace(1) %b) #0 {
entry:
  %0 = load i32, ptr addrspace(1) %a, align 4, !alias.scope !2
  store i32 7, ptr addrspace(1) %b, align 4, !alias.scope !4, !noalias !2
  call spir_func void @elsewhere(), !noalias !2
  %1 = load i32, ptr addrspace(1) %a, align 4, !alias.scope !2
  %2 = add i32 %0, %1
  ret i32 %2
}

declare spir_func void @elsewhere() #0

attributes #0 = { nounwind nobuiltin convergent }

!spirv.MemoryModel = !{!5}
!spirv.Capabilities = !{!6}
!spirv.Extensions = !{!7}

!0 = distinct !{!0, !1}
!1 = distinct !{!1}
!2 = !{!0}
!3 = distinct !{!3, !1}
!4 = !{!3}
!5 = !{i32 2, i32 2} ; Physical64 OpenCL
!6 = !{!"Addresses", !"Kernel", !"Linkage", !"MemoryAccessAliasingINTEL"}
!7 = !{!"SPV_INTEL_memory_access_aliasing"}

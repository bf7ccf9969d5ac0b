target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

define spir_func void @f.variant() #0 !spirv.Decorations !2 {
entry:
  ret void
}

define spir_func void @f() #0 !spirv.Decorations !4 {
entry:
  ret void
}

define internal spir_func void @run.body() #1 {
entry:
  ret void
}

define spir_kernel void @run.variant() #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !5 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !5 {
entry:
  call spir_func void @run.body()
  ret void
}

attributes #0 = { nounwind nobuiltin }
attributes #1 = { nounwind }

!spirv.EntryPoints = !{!6}
!spirv.MemoryModel = !{!7}
!spirv.Capabilities = !{!8}
!spirv.Extensions = !{!9}

!0 = !{!"OpSpecConstantTargetINTEL", i32 4, i32 9}
!1 = !{i32 6247, !0} ; ConditionalINTEL
!2 = !{!1}
!3 = !{i32 6247, i1 true} ; ConditionalINTEL
!4 = !{!3}
!5 = !{}
!6 = !{ptr @run.variant, !"Kernel", !"run", !5, !0}
!7 = !{i32 2, i32 2} ; Physical64 OpenCL
!8 = !{!"Addresses", !"Kernel", !"Linkage", !"SpecConditionalINTEL", !"FunctionVariantsINTEL"}
!9 = !{!"SPV_INTEL_function_variants"}

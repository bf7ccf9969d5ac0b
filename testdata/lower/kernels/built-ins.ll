target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInGlobalInvocationId = external addrspace(7) constant <3 x i64>, align 32, !spirv.Decorations !2
@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>, align 32, !spirv.Decorations !4
@built-in = private addrspace(10) global <3 x i64> zeroinitializer

define internal spir_func i64 @spv.second(ptr addrspace(4) %pointer) #0 {
entry:
  %0 = getelementptr i64, ptr addrspace(4) %pointer, i64 1
  %1 = load i64, ptr addrspace(4) %0, align 8
  ret i64 %1
}

define internal spir_func void @compute.body(ptr addrspace(1) %out) #0 {
entry:
  %0 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 0)
  %1 = insertelement <3 x i64> poison, i64 %0, i32 0
  %2 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 1)
  %3 = insertelement <3 x i64> %1, i64 %2, i32 1
  %4 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 2)
  %5 = insertelement <3 x i64> %3, i64 %4, i32 2
  store <3 x i64> %5, ptr addrspace(10) @built-in
  %6 = getelementptr i64, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId, i64 2
  %7 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 2)
  store i64 %7, ptr addrspace(1) %out, align 8
  %8 = getelementptr i64, ptr addrspace(10) @built-in, i64 1
  %9 = getelementptr i64, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 1
  %10 = addrspacecast ptr addrspace(10) %8 to ptr addrspace(4)
  %11 = call spir_func i64 @spv.second(ptr addrspace(4) %10)
  %12 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %11, ptr addrspace(1) %12, align 8
  ret void
}

define spir_kernel void @compute(ptr addrspace(1) %out) #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  call spir_func void @compute.body(ptr addrspace(1) %out)
  ret void
}

declare !spirv.Op !5 !spirv.Decorations !6 spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #2
declare !spirv.Op !5 !spirv.Decorations !7 spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32) #2

attributes #0 = { nounwind }
attributes #1 = { nounwind nobuiltin }
attributes #2 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 11, i32 28} ; BuiltIn GlobalInvocationId
!1 = !{i32 22} ; Constant
!2 = !{!0, !1}
!3 = !{i32 11, i32 31} ; BuiltIn GlobalSize
!4 = !{!3, !1}
!5 = !{!"builtin"}
!6 = !{!0}
!7 = !{!3}
!8 = !{i32 1}
!9 = !{!"none"}
!10 = !{!"long*"}
!11 = !{!""}
!12 = !{ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId, ptr addrspace(1) @__spirv_BuiltInGlobalSize}
!13 = !{ptr @compute, !"Kernel", !"compute", !12}
!14 = !{i32 2, i32 2} ; Physical64 OpenCL
!15 = !{!"Addresses", !"Kernel", !"Int64", !"GenericPointer", !"Linkage"}

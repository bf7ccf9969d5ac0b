target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1-P9"
target triple = "spirv64-unknown-unknown"

@table = internal addrspace(2) constant [2 x ptr addrspace(9)] [ptr addrspace(9) @spv.twice, ptr addrspace(9) @spv.square], align 8

define internal spir_func i64 @spv.twice(i64 %0) addrspace(9) #0 {
entry:
  %1 = add i64 %0, %0
  ret i64 %1
}

define internal spir_func i64 @spv.square(i64 %0) addrspace(9) #0 {
entry:
  %1 = mul i64 %0, %0
  ret i64 %1
}

define internal spir_func i64 @spv.bump(ptr byval(i64) %0) addrspace(9) #0 {
entry:
  %1 = load i64, ptr %0, align 8
  %2 = add i64 %1, 1
  store i64 %2, ptr %0, align 8
  ret i64 %2
}

define internal spir_func void @compute.body(ptr addrspace(1) %out) addrspace(9) #1 {
entry:
  %0 = alloca i64, align 8
  store i64 20, ptr %0, align 8
  %1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  %2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  %3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  %4 = getelementptr i64, ptr addrspace(1) %out, i64 4
  %5 = getelementptr i64, ptr addrspace(1) %out, i64 5
  %6 = load i64, ptr addrspace(1) %out, align 8
  %7 = load i64, ptr addrspace(1) %1, align 8
  %8 = getelementptr [2 x ptr addrspace(9)], ptr addrspace(2) @table, i32 0, i64 %6
  %9 = load ptr addrspace(9), ptr addrspace(2) %8, align 8
  %10 = call spir_func addrspace(9) i64 %9(i64 20) #2
  store i64 %10, ptr addrspace(1) %out, align 8
  %11 = add i7 -28, -28
  %12 = zext i7 %11 to i64
  store i64 %12, ptr addrspace(1) %1, align 8
  %13 = zext i64 %7 to i129
  %14 = add i129 340282366920938463463374607431768211455, %13
  %15 = lshr i129 %14, 64
  %16 = lshr i129 %15, 64
  %17 = trunc i129 %14 to i64
  %18 = trunc i129 %15 to i64
  %19 = trunc i129 %16 to i64
  store i64 %17, ptr addrspace(1) %2, align 8
  store i64 %18, ptr addrspace(1) %3, align 8
  store i64 %19, ptr addrspace(1) %4, align 8
  %20 = call spir_func addrspace(9) i64 @spv.bump.indirect(ptr %0) #2
  %21 = load i64, ptr %0, align 8
  %22 = add i64 %20, %21
  store i64 %22, ptr addrspace(1) %5, align 8
  ret void
}

define internal spir_func i64 @spv.bump.indirect(ptr %0) addrspace(9) #0 {
entry:
  %1 = call spir_func addrspace(9) i64 @spv.bump(ptr byval(i64) %0)
  ret i64 %1
}

define spir_kernel void @compute(ptr addrspace(1) %out) addrspace(9) #3 !kernel_arg_addr_space !0 !kernel_arg_access_qual !1 !kernel_arg_type !2 !kernel_arg_base_type !2 !kernel_arg_type_qual !3 {
entry:
  call spir_func addrspace(9) void @compute.body(ptr addrspace(1) %out)
  ret void
}

attributes #0 = { nounwind }
attributes #1 = { nounwind convergent }
attributes #2 = { convergent }
attributes #3 = { nounwind nobuiltin convergent }

!spirv.EntryPoints = !{!5}
!spirv.MemoryModel = !{!6}
!spirv.Capabilities = !{!7}
!spirv.Extensions = !{!8}

!0 = !{i32 1}
!1 = !{!"none"}
!2 = !{!"long*"}
!3 = !{!""}
!4 = !{ptr addrspace(2) @table}
!5 = !{ptr addrspace(9) @compute, !"Kernel", !"compute", !4}
!6 = !{i32 2, i32 2} ; Physical64 OpenCL
!7 = !{!"Addresses", !"Kernel", !"Int64", !"FunctionPointersINTEL", !"ArbitraryPrecisionIntegersALTERA"}
!8 = !{!"SPV_INTEL_arbitrary_precision_integers", !"SPV_INTEL_function_pointers"}

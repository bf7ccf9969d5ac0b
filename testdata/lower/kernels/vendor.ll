target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

@fpga.reg = private unnamed_addr addrspace(2) constant [25 x i8] c"__builtin_intel_fpga_reg\00"

define spir_func float @_Z15__spirv_ocl_cosf(float %0) #0 {
entry:
  %1 = alloca float
  %2 = call spir_func float @_Z15__spirv_ocl_sinf(float %0)
  store float %2, ptr %1
  %3 = call ptr @llvm.ptr.annotation.p0.p2(ptr %1, ptr addrspace(2) @fpga.reg, ptr addrspace(2) null, i32 0, ptr addrspace(2) null)
  %4 = load float, ptr %3
  %5 = call spir_func float @_Z15__spirv_ocl_cosf.1(float %4)
  ret float %5
}

define spir_func i66 @vendor(i32 %0, i13 %1, <2 x ptr addrspace(1)> %2, <2 x i1> %3) #0 {
entry:
  %4 = alloca i66, align 8
  %5 = call i32 asm sideeffect "bswap $0 # \22swapped\22", "=r,0,~{cc}"(i32 %0) #1
  %6 = call i32 @llvm.annotation.i32.p2(i32 %5, ptr addrspace(2) @fpga.reg, ptr addrspace(2) null, i32 0)
  %7 = insertelement <2 x i32> poison, i32 %6, i32 0
  %8 = shufflevector <2 x i32> %7, <2 x i32> poison, <2 x i32> zeroinitializer
  %9 = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> %2, i32 4, <2 x i1> %3, <2 x i32> %8)
  call void @llvm.masked.scatter.v2i32.v2p1(<2 x i32> %9, <2 x ptr addrspace(1)> %2, i32 4, <2 x i1> %3)
  %10 = call spir_func i13 @intel_arbitrary_float_add.i13.i13.i13(i13 %1, i32 7, i13 %1, i32 7, i32 7, i32 0, i32 2, i32 1)
  %11 = addrspacecast ptr %4 to ptr addrspace(4)
  call spir_func void @intel_arbitrary_float_cast_to_int.i66.i13(ptr addrspace(4) sret(i66) %11, i13 %10, i32 7, i1 true, i32 0, i32 2, i32 1)
  %12 = load i66, ptr %4, align 8
  ret i66 %12
}

declare !spirv.Op !0 spir_func float @_Z15__spirv_ocl_sinf(float) #0
declare ptr @llvm.ptr.annotation.p0.p2(ptr, ptr addrspace(2), ptr addrspace(2), i32, ptr addrspace(2))
declare !spirv.Op !1 spir_func float @_Z15__spirv_ocl_cosf.1(float) #2
declare i32 @llvm.annotation.i32.p2(i32, ptr addrspace(2), ptr addrspace(2), i32)
declare <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)>, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.scatter.v2i32.v2p1(<2 x i32>, <2 x ptr addrspace(1)>, i32, <2 x i1>)
declare spir_func i13 @intel_arbitrary_float_add.i13.i13.i13(i13, i32, i13, i32, i32, i32, i32, i32) #2
declare spir_func void @intel_arbitrary_float_cast_to_int.i66.i13(ptr addrspace(4) sret(i66), i13, i32, i1, i32, i32, i32) #3

attributes #0 = { nounwind nobuiltin convergent }
attributes #1 = { convergent "spirv.AsmTarget"="x86_64-unknown-linux-gnu" }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { nounwind willreturn memory(argmem: readwrite) }

!spirv.MemoryModel = !{!2}
!spirv.Capabilities = !{!3}
!spirv.Extensions = !{!4}

!0 = !{i32 12, !"OpenCL.std", i32 57} ; sin
!1 = !{i32 12, !"OpenCL.std", i32 14} ; cos
!2 = !{i32 2, i32 2} ; Physical64 OpenCL
!3 = !{!"Addresses", !"Kernel", !"Linkage", !"AsmINTEL", !"FPGARegALTERA", !"ArbitraryPrecisionIntegersALTERA", !"ArbitraryPrecisionFloatingPointALTERA", !"MaskedGatherScatterINTEL"}
!4 = !{!"SPV_INTEL_arbitrary_precision_floating_point", !"SPV_INTEL_arbitrary_precision_integers", !"SPV_INTEL_fpga_reg", !"SPV_INTEL_inline_assembly", !"SPV_INTEL_masked_gather_scatter"}

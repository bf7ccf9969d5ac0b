; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(1) %out, float %x) #0 {
entry:
  %error = call float @spv2ir.library.erf.float(float %x)
  %0 = fcmp ole float %x, %error
  %1 = fsub float %x, %error
  %excess = select i1 %0, float 0.0, float %1
  %sine = call float @llvm.sin.f32(float %excess)
  %2 = call float @llvm.cos.f32(float %excess)
  store float %2, ptr addrspace(1) %out, align 4
  ret void
}

declare !spirv.Op !0 spir_func float @_Z15__spirv_ocl_erff(float) #1
declare !spirv.Op !1 spir_func float @_Z16__spirv_ocl_fdimff(float, float) #1
declare !spirv.Op !2 spir_func float @_Z18__spirv_ocl_sincosfPU3AS1f(float, ptr addrspace(1)) #2
declare !spirv.Op !11 float @spv2ir.library.erf.float(float) #1
declare float @llvm.sin.f32(float)
declare float @llvm.cos.f32(float)

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind willreturn memory(argmem: readwrite) }

!spirv.EntryPoints = !{!8}
!spirv.MemoryModel = !{!9}
!spirv.Capabilities = !{!10}

!0 = !{i32 12, !"OpenCL.std", i32 18} ; erf
!1 = !{i32 12, !"OpenCL.std", i32 24} ; fdim
!2 = !{i32 12, !"OpenCL.std", i32 58} ; sincos
!3 = !{i32 1, i32 0}
!4 = !{!"none", !"none"}
!5 = !{!"float*", !"float"}
!6 = !{!"", !""}
!7 = !{}
!8 = !{null, !"Kernel", !"main", !7}
!9 = !{i32 2, i32 2} ; Physical64 OpenCL
!10 = !{!"Addresses", !"Kernel", !"Int64"}
!11 = !{!"library.erf"}

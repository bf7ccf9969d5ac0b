; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(1) %out, float %x, i64 %out.size) #0 {
entry:
  %error = call float @spv2ir.library.erf.float(float %x)
  %0 = fcmp ole float %x, %error
  %1 = fsub float %x, %error
  %excess = select i1 %0, float 0.0, float %1
  %2 = call float @llvm.fabs.f32(float %excess)
  %3 = fcmp ogt float %2, 1048576.0
  br i1 %3, label %4, label %6

4:
  %5 = call float @spv2ir.library.cos.float(float %excess)
  br label %34

6:
  %7 = fpext float %excess to double
  %8 = call double @llvm.fmuladd.f64(double %7, double 0x3FD45F306DC9C883, double 0.5)
  %9 = fadd double %8, 0x4338000000000000
  %10 = fadd double %9, 0xC338000000000000
  %11 = fadd double %10, -0.5
  %12 = call double @llvm.fmuladd.f64(double %11, double 0xC00921FB54000000, double %7)
  %13 = call double @llvm.fmuladd.f64(double %11, double 0xBE210B4611A62633, double %12)
  %14 = fcmp ogt double %13, 0x3FF947AE147AE148
  %15 = select i1 %14, double 0x3FF947AE147AE148, double %13
  %16 = fcmp olt double %15, 0xBFF947AE147AE148
  %17 = select i1 %16, double 0xBFF947AE147AE148, double %15
  %18 = fmul double %17, %17
  %19 = fmul double %18, %18
  %20 = call double @llvm.fmuladd.f64(double %18, double 0xBD6AE7F3E733B81F, double 0x3DE6124613A86D09)
  %21 = call double @llvm.fmuladd.f64(double %18, double 0xBE5AE64567F544E4, double 0x3EC71DE3A556C734)
  %22 = call double @llvm.fmuladd.f64(double %20, double %19, double %21)
  %23 = call double @llvm.fmuladd.f64(double %18, double 0xBF2A01A01A01A01A, double 0x3F81111111111111)
  %24 = call double @llvm.fmuladd.f64(double %22, double %19, double %23)
  %25 = call double @llvm.fmuladd.f64(double %18, double 0xBFC5555555555555, double 1.0)
  %26 = call double @llvm.fmuladd.f64(double %24, double %19, double %25)
  %27 = fmul double %17, %26
  %28 = bitcast double %27 to i64
  %29 = bitcast double %9 to i64
  %30 = shl i64 %29, 63
  %31 = xor i64 %28, %30
  %32 = bitcast i64 %31 to double
  %33 = fptrunc double %32 to float
  br label %34

34:
  %35 = phi float [ %5, %4 ], [ %33, %6 ]
  store float %35, ptr addrspace(1) %out, align 4
  ret void
}

declare !spirv.Op !11 float @spv2ir.library.erf.float(float) #1
declare float @llvm.cos.f32(float)
declare !spirv.Op !12 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #1
declare float @llvm.fabs.f32(float)
declare !spirv.Op !13 float @spv2ir.library.cos.float(float) #1
declare double @llvm.fmuladd.f64(double, double, double)

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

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
!12 = !{!"region"}
!13 = !{!"library.cos"}

; the host's data layout and triple

%struct = type { float }

define internal void @spv2ir.invocation(ptr addrspace(11) %real, i64 %real.size) #0 {
entry:
  %x = load float, ptr addrspace(11) %real, align 4
  %0 = fcmp ogt float %x, 200.0
  %1 = select i1 %0, float 200.0, float %x
  %2 = fcmp olt float %1, -200.0
  %3 = select i1 %2, float -200.0, float %1
  %4 = call float @llvm.fmuladd.f32(float %3, float 1.0, float 12582912.0)
  %5 = fadd float %4, -12582912.0
  %6 = call float @llvm.fmuladd.f32(float %5, float -1.0, float %3)
  %7 = fmul float %6, %6
  %8 = call float @llvm.fmuladd.f32(float %6, float 0x3EEFFCBFC0000000, float 0x3F24309120000000)
  %9 = call float @llvm.fmuladd.f32(float %6, float 0x3F55D87FE0000000, float 0x3F83B2AB60000000)
  %10 = call float @llvm.fmuladd.f32(float %8, float %7, float %9)
  %11 = call float @llvm.fmuladd.f32(float %6, float 0x3FAC6B08E0000000, float 0x3FCEBFBE00000000)
  %12 = call float @llvm.fmuladd.f32(float %10, float %7, float %11)
  %13 = call float @llvm.fmuladd.f32(float %6, float 0x3FE62E4300000000, float 1.0)
  %14 = call float @llvm.fmuladd.f32(float %12, float %7, float %13)
  %15 = bitcast float %4 to i32
  %16 = bitcast float 12582912.0 to i32
  %17 = sub i32 %15, %16
  %18 = ashr i32 %17, 1
  %19 = sub i32 %17, %18
  %20 = add i32 %18, 127
  %21 = shl i32 %20, 23
  %22 = bitcast i32 %21 to float
  %23 = fmul float %14, %22
  %24 = add i32 %19, 127
  %25 = shl i32 %24, 23
  %26 = bitcast i32 %25 to float
  %power = fmul float %23, %26
  %root = call float @llvm.sqrt.f32(float %power)
  store float %root, ptr addrspace(11) %real, align 4
  ret void
}

declare float @llvm.exp2.f32(float)
declare float @llvm.sqrt.f32(float)
declare !spirv.Op !14 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare float @llvm.fmuladd.f32(float, float, float)

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!10}
!spirv.ExecutionMode = !{!11}
!spirv.MemoryModel = !{!12}
!spirv.Capabilities = !{!13}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, float poison}
!8 = !{!"", !4, !7}
!9 = !{}
!10 = !{null, !"GLCompute", !"main", !9}
!11 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader"}
!14 = !{!"region"}

target triple = "nvptx64-nvidia-cuda"

%struct = type { float }

define ptx_kernel void @main(ptr addrspace(11) align 16 %data, i64 %buffer.size) #0 {
entry:
  br label %0

0:
  %1 = load float, ptr addrspace(11) %data, align 4
  %2 = call float @llvm.nvvm.sin.approx.f(float %1)
  %3 = call float @__nv_tanf(float %1)
  %4 = call float @__nv_fmodf(float %2, float %3)
  store float %4, ptr addrspace(11) %data, align 4
  ret void
}

declare float @llvm.sin.f32(float)
declare float @llvm.tan.f32(float)
declare !spirv.Op !14 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare float @llvm.nvvm.sin.approx.f(float)
declare !spirv.Op !15 float @spv2ir.library.tan.float(float) #1
declare !spirv.Op !16 float @spv2ir.library.fmod.float(float, float) #1
declare float @__nv_tanf(float) #1
declare float @__nv_fmodf(float, float) #1

attributes #0 = { convergent nounwind "target-cpu"="sm_80" "nvvm.reqntid"="1,1,1" }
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
!15 = !{!"library.tan"}
!16 = !{!"library.fmod"}

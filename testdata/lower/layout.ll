target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%Camera = type { [2 x float], [2 x <3 x float>] }
%Particle = type { <3 x float>, float }
%Particles = type { [0 x %Particle] }
%Push = type { i32 }

@camera = external addrspace(12) constant [80 x i8], align 4, !spirv.Decorations !2, !spirv.Block !13
@particles = external addrspace(11) global [16 x i8], align 4, !spirv.Decorations !15, !spirv.Block !24
@push = external addrspace(13) constant %Push, align 4, !spirv.Block !26

define spir_func void @main() #0 {
entry:
  %0 = load i32, ptr addrspace(13) @push, align 4
  %view = getelementptr i8, ptr addrspace(12) @camera, i64 36
  %1 = load float, ptr addrspace(12) %view, align 4
  %2 = insertelement <3 x float> poison, float %1, i32 0
  %3 = getelementptr i8, ptr addrspace(12) %view, i64 16
  %4 = load float, ptr addrspace(12) %3, align 4
  %5 = insertelement <3 x float> %2, float %4, i32 1
  %6 = getelementptr i8, ptr addrspace(12) %view, i64 32
  %7 = load float, ptr addrspace(12) %6, align 4
  %column = insertelement <3 x float> %5, float %7, i32 2
  %weights = getelementptr inbounds [2 x [16 x i8]], ptr addrspace(12) @camera, i32 0, i32 %0
  %8 = load float, ptr addrspace(12) %weights, align 4
  %9 = insertvalue %Particle poison, <3 x float> %column, 0
  %10 = insertvalue %Particle %9, float %8, 1
  %11 = getelementptr i8, ptr addrspace(11) @particles, i64 16
  %12 = getelementptr [0 x [16 x i8]], ptr addrspace(11) %11, i32 0, i32 %0
  store <3 x float> %column, ptr addrspace(11) %12, align 4
  %13 = getelementptr i8, ptr addrspace(11) %12, i64 12
  store float %8, ptr addrspace(11) %13, align 4
  %14 = call spir_func i64 @spv2ir.buffer.bytes.i64.p11(ptr addrspace(11) @particles)
  %15 = call i64 @llvm.usub.sat.i64(i64 %14, i64 16)
  %16 = udiv i64 %15, 16
  %length = trunc i64 %16 to i32
  %17 = sub i32 %length, 1
  %18 = getelementptr i8, ptr addrspace(11) @particles, i64 16
  %19 = getelementptr [0 x [16 x i8]], ptr addrspace(11) %18, i32 0, i32 %17
  %position = getelementptr <3 x float>, ptr addrspace(11) %19, i32 0, i32 1
  store float %8, ptr addrspace(11) %position, align 4, !nontemporal !28
  ret void
}

declare !spirv.Op !27 spir_func i64 @spv2ir.buffer.bytes.i64.p11(ptr addrspace(11)) #1
declare i64 @llvm.usub.sat.i64(i64, i64)

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!30}
!spirv.ExecutionMode = !{!31}
!spirv.MemoryModel = !{!32}
!spirv.Capabilities = !{!33}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"weights", !6, null, [2 x float] poison, i32 16}
!8 = !{i32 4} ; RowMajor
!9 = !{i32 7, i32 16} ; MatrixStride 16
!10 = !{i32 35, i32 32} ; Offset 32
!11 = !{!8, !9, !10}
!12 = !{!"view", !11, null, [2 x <3 x float>] poison}
!13 = !{!"Camera", !4, !7, !12}
!14 = !{i32 33, i32 1} ; Binding 1
!15 = !{!0, !14}
!16 = !{i32 35, i32 16} ; Offset 16
!17 = !{!16}
!18 = !{!"position", !6, null, <3 x float> poison}
!19 = !{i32 35, i32 12} ; Offset 12
!20 = !{!19}
!21 = !{!"mass", !20, null, float poison}
!22 = !{!"Particle", null, !18, !21}
!23 = !{!"", !17, !22, [0 x %Particle] poison, i32 16}
!24 = !{!"Particles", !4, !23}
!25 = !{!"index", !6, null, i32 poison}
!26 = !{!"Push", !4, !25}
!27 = !{!"buffer.bytes"}
!28 = !{i32 1}
!29 = !{ptr addrspace(12) @camera, ptr addrspace(11) @particles, ptr addrspace(13) @push}
!30 = !{ptr @main, !"GLCompute", !"main", !29}
!31 = !{ptr @main, i32 17, i32 64, i32 1, i32 1} ; LocalSize 64 1 1
!32 = !{i32 0, i32 1} ; Logical GLSL450
!33 = !{!"Shader"}

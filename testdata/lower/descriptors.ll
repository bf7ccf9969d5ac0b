target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%Data = type { i32, i32 }

@buffers = external addrspace(11) constant [0 x ptr addrspace(11)], !spirv.Decorations !2, !spirv.Block !12
@aliased = external addrspace(11) constant ptr addrspace(11), !spirv.Decorations !15, !spirv.Block !12
@images = external addrspace(2) constant [2 x target("spirv.Image", float, 1, 0, 0, 0, 1, 0)], align 8, !spirv.Decorations !17
@LocalInvocationIndex = external addrspace(7) constant i32, align 4, !spirv.Decorations !19

define spir_func void @main() #0 {
entry:
  %0 = load ptr addrspace(11), ptr addrspace(11) @aliased
  %1 = load i32, ptr addrspace(7) @LocalInvocationIndex, align 4
  %2 = call spir_func i32 @spv2ir.nonuniform.i32.i32(i32 %1)
  %3 = sext i32 %2 to i64
  %4 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 %3
  %5 = load ptr addrspace(11), ptr addrspace(11) %4
  %6 = load i32, ptr addrspace(11) %5, align 4
  %7 = getelementptr %Data, ptr addrspace(11) %0, i32 0, i32 1
  store volatile i32 %6, ptr addrspace(11) %7, align 4
  %8 = call spir_func i32 @spv2ir.nonuniform.i32.i32(i32 %1)
  %9 = getelementptr [2 x target("spirv.Image", float, 1, 0, 0, 0, 1, 0)], ptr addrspace(2) @images, i32 0, i32 %8
  %image = load target("spirv.Image", float, 1, 0, 0, 0, 1, 0), ptr addrspace(2) %9, align 8
  ret void
}

declare !spirv.Op !20 spir_func i32 @spv2ir.nonuniform.i32.i32(i32) #1

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!22}
!spirv.ExecutionMode = !{!23}
!spirv.MemoryModel = !{!24}
!spirv.Capabilities = !{!25}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, i32 poison}
!8 = !{i32 35, i32 4} ; Offset 4
!9 = !{i32 21} ; Volatile
!10 = !{!8, !9}
!11 = !{!"", !10, null, i32 poison}
!12 = !{!"Data", !4, !7, !11}
!13 = !{i32 33, i32 1} ; Binding 1
!14 = !{i32 20} ; Aliased
!15 = !{!0, !13, !14}
!16 = !{i32 33, i32 2} ; Binding 2
!17 = !{!0, !16}
!18 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!19 = !{!18}
!20 = !{!"nonuniform"}
!21 = !{ptr addrspace(11) @buffers, ptr addrspace(11) @aliased, ptr addrspace(2) @images, ptr addrspace(7) @LocalInvocationIndex}
!22 = !{ptr @main, !"GLCompute", !"main", !21}
!23 = !{ptr @main, i32 17, i32 8, i32 1, i32 1} ; LocalSize 8 1 1
!24 = !{i32 0, i32 1} ; Logical GLSL450
!25 = !{!"Shader", !"ShaderNonUniform", !"RuntimeDescriptorArray"}

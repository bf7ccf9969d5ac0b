target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { [0 x i32] }

@index = external addrspace(7) constant i32, align 4, !spirv.Decorations !5
@images = external addrspace(2) constant [0 x target("spirv.Image", float, 1, 0, 0, 0, 1, 0)], align 8, !spirv.Decorations !8
@buffers = external addrspace(11) constant [0 x ptr addrspace(11)], !spirv.Decorations !10, !spirv.Block !16
@single = external addrspace(11) global %struct, align 4, !spirv.Decorations !18, !spirv.Block !16

define internal spir_func i32 @spv.levels(target("spirv.Image", float, 1, 0, 0, 0, 1, 0) %handle) #0 !spirv.ParameterDecorations !2 {
entry:
  %0 = call spir_func target("spirv.Image", float, 1, 0, 0, 0, 1, 0) @spv2ir.nonuniform.Image_float_1_0_0_0_1_0.Image_float_1_0_0_0_1_0(target("spirv.Image", float, 1, 0, 0, 0, 1, 0) %handle)
  %1 = call spir_func i32 @_Z24__spirv_ImageQueryLevelsPU3AS132__spirv_Image__float_1_0_0_0_1_0(target("spirv.Image", float, 1, 0, 0, 0, 1, 0) %0)
  ret i32 %1
}

define spir_func void @main() #0 {
entry:
  %0 = load i32, ptr addrspace(7) @index, align 4
  %1 = add i32 %0, 1
  %2 = call spir_func i32 @spv2ir.nonuniform.i32.i32(i32 %1)
  %byIndex = getelementptr [0 x target("spirv.Image", float, 1, 0, 0, 0, 1, 0)], ptr addrspace(2) @images, i32 0, i32 %2
  %3 = load target("spirv.Image", float, 1, 0, 0, 0, 1, 0), ptr addrspace(2) %byIndex, align 8
  %4 = call spir_func i32 @spv.levels(target("spirv.Image", float, 1, 0, 0, 0, 1, 0) %3)
  %5 = call spir_func i32 @spv2ir.nonuniform.i32.i32(i32 %0)
  %6 = sext i32 %5 to i64
  %7 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 %6
  %8 = load ptr addrspace(11), ptr addrspace(11) %7
  %byChain = getelementptr %struct, ptr addrspace(11) %8, i32 0, i32 0, i32 %0
  store i32 %4, ptr addrspace(11) %byChain, align 4
  %9 = getelementptr [0 x target("spirv.Image", float, 1, 0, 0, 0, 1, 0)], ptr addrspace(2) @images, i32 0, i32 %0
  %byHandle = load target("spirv.Image", float, 1, 0, 0, 0, 1, 0), ptr addrspace(2) %9, align 8
  %10 = call spir_func target("spirv.Image", float, 1, 0, 0, 0, 1, 0) @spv2ir.nonuniform.Image_float_1_0_0_0_1_0.Image_float_1_0_0_0_1_0(target("spirv.Image", float, 1, 0, 0, 0, 1, 0) %byHandle)
  %11 = call spir_func i32 @_Z24__spirv_ImageQueryLevelsPU3AS132__spirv_Image__float_1_0_0_0_1_0(target("spirv.Image", float, 1, 0, 0, 0, 1, 0) %10)
  %inSingle = getelementptr %struct, ptr addrspace(11) @single, i32 0, i32 0, i32 %0
  store i32 %11, ptr addrspace(11) %inSingle, align 4
  ret void
}

declare !spirv.Op !19 spir_func target("spirv.Image", float, 1, 0, 0, 0, 1, 0) @spv2ir.nonuniform.Image_float_1_0_0_0_1_0.Image_float_1_0_0_0_1_0(target("spirv.Image", float, 1, 0, 0, 0, 1, 0)) #1
declare !spirv.Op !20 spir_func i32 @_Z24__spirv_ImageQueryLevelsPU3AS132__spirv_Image__float_1_0_0_0_1_0(target("spirv.Image", float, 1, 0, 0, 0, 1, 0)) #1
declare !spirv.Op !19 spir_func i32 @spv2ir.nonuniform.i32.i32(i32) #1

attributes #0 = { nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!22}
!spirv.ExecutionMode = !{!23}
!spirv.MemoryModel = !{!24}
!spirv.Capabilities = !{!25}

!0 = !{i32 5300} ; NonUniform
!1 = !{!0}
!2 = !{!1}
!3 = !{i32 30, i32 0} ; Location 0
!4 = !{i32 14} ; Flat
!5 = !{!3, !4}
!6 = !{i32 34, i32 0} ; DescriptorSet 0
!7 = !{i32 33, i32 0} ; Binding 0
!8 = !{!6, !7}
!9 = !{i32 33, i32 1} ; Binding 1
!10 = !{!6, !9}
!11 = !{i32 2} ; Block
!12 = !{!11}
!13 = !{i32 35, i32 0} ; Offset 0
!14 = !{!13}
!15 = !{!"", !14, null, [0 x i32] poison, i32 4}
!16 = !{!"", !12, !15}
!17 = !{i32 33, i32 2} ; Binding 2
!18 = !{!6, !17}
!19 = !{!"nonuniform"}
!20 = !{i32 106} ; OpImageQueryLevels
!21 = !{ptr addrspace(7) @index, ptr addrspace(2) @images, ptr addrspace(11) @buffers, ptr addrspace(11) @single}
!22 = !{ptr @main, !"Fragment", !"main", !21}
!23 = !{ptr @main, i32 7} ; OriginUpperLeft
!24 = !{i32 0, i32 1} ; Logical GLSL450
!25 = !{!"Shader", !"ImageQuery", !"ShaderNonUniform", !"RuntimeDescriptorArray", !"SampledImageArrayNonUniformIndexing", !"StorageBufferArrayNonUniformIndexing"}

target triple = "amdgcn-amd-amdhsa"

%struct = type { i32 }

@index = external addrspace(7) constant i32, align 4, !spirv.Decorations !1
@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !4, !spirv.Block !10

define spir_func void @main() #0 {
entry:
  %0 = load i32, ptr addrspace(7) @index, align 4
  store i32 %0, ptr addrspace(11) @data, align 4
  ret void
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!spirv.EntryPoints = !{!12}
!spirv.ExecutionMode = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 2} ; Block
!6 = !{!5}
!7 = !{i32 35, i32 0} ; Offset 0
!8 = !{!7}
!9 = !{!"", !8, null, i32 poison}
!10 = !{!"", !6, !9}
!11 = !{ptr addrspace(7) @index}
!12 = !{ptr @main, !"GLCompute", !"main", !11}
!13 = !{ptr @main, i32 17, i32 64, i32 1, i32 1} ; LocalSize 64 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader"}

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@tile = internal addrspace(3) externally_initialized global [12 x i32] undef, align 4
@width = internal addrspace(2) constant i32 6, !spirv.Decorations !4

define spir_func void @main() #0 {
entry:
  %0 = getelementptr [12 x i32], ptr addrspace(3) @tile, i32 0, i32 6
  store i32 12, ptr addrspace(3) %0, align 4
  ret void
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="6,2,1" }

!spirv.EntryPoints = !{!1}
!spirv.ExecutionMode = !{!2}
!spirv.MemoryModel = !{!5}
!spirv.Capabilities = !{!6}

!0 = !{ptr addrspace(3) @tile}
!1 = !{ptr @main, !"GLCompute", !"main", !0}
!2 = !{ptr @main, i32 17, i32 6, i32 2, i32 1} ; LocalSize 6 2 1
!3 = !{i32 1, i32 0} ; SpecId 0
!4 = !{!3}
!5 = !{i32 0, i32 1} ; Logical GLSL450
!6 = !{!"Shader"}

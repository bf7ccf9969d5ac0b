target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@Position = external addrspace(8) global <4 x float>, align 16, !spirv.Decorations !1
@main.2 = internal addrspace(10) global i32 2, align 4
@spv.__spirv_in = external addrspace(7) constant float, align 4, !spirv.Decorations !4
@"a \22colour\22;" = external addrspace(8) global float, align 4, !spirv.Decorations !5
@Output = external addrspace(8) global float, align 4, !spirv.Decorations !7

define internal spir_func float @spv.sqrtf(float %0) #0 {
entry:
  ret float 42.0
}

define internal spir_func void @spv.llvm.trap() #1 {
entry:
  ret void
}

define spir_func void @main() #0 {
entry:
  store <4 x float> zeroinitializer, ptr addrspace(8) @Position, align 4
  store i32 1, ptr addrspace(10) @main.2, align 4
  ret void
}

define spir_func void @main.1() #0 {
entry:
  %x = call spir_func float @spv.sqrtf(float 4.0)
  store float %x, ptr addrspace(8) @"a \22colour\22;", align 4
  %x.1 = load float, ptr addrspace(7) @spv.__spirv_in, align 4
  %"0" = fneg float %x.1
  store float %"0", ptr addrspace(8) @Output, align 4
  ret void
}

attributes #0 = { nounwind }
attributes #1 = { nounwind noinline }

!spirv.EntryPoints = !{!9, !11}
!spirv.ExecutionMode = !{!12}
!spirv.MemoryModel = !{!13}
!spirv.Capabilities = !{!14}

!0 = !{i32 11, i32 0} ; BuiltIn Position
!1 = !{!0}
!2 = !{i32 30, i32 0} ; Location 0
!3 = !{i32 14} ; Flat
!4 = !{!2, !3}
!5 = !{!2}
!6 = !{i32 30, i32 1} ; Location 1
!7 = !{!6}
!8 = !{ptr addrspace(8) @Position, ptr addrspace(10) @main.2}
!9 = !{ptr @main, !"Vertex", !"main", !8}
!10 = !{ptr addrspace(7) @spv.__spirv_in, ptr addrspace(8) @"a \22colour\22;", ptr addrspace(8) @Output}
!11 = !{ptr @main.1, !"Fragment", !"main", !10}
!12 = !{ptr @main.1, i32 7} ; OriginUpperLeft
!13 = !{i32 0, i32 1} ; Logical GLSL450
!14 = !{!"Shader"}

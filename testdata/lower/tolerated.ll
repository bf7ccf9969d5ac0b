target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%Bare = type { float, i32 }
%B = type { i32, float }
%A = type { i32, float }

@buffers = external addrspace(11) constant [2 x ptr addrspace(11)], !spirv.Decorations !2, !spirv.Block !11
@bare = external addrspace(11) global %Bare, align 4, !spirv.Decorations !13, !spirv.Block !16

define spir_func void @main() #0 {
entry:
  %local = alloca %B, align 4
  store %B zeroinitializer, ptr %local, align 4
  %0 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 1
  %1 = load ptr addrspace(11), ptr addrspace(11) %0
  %2 = load i32, ptr addrspace(11) %1, align 4
  %3 = insertvalue %A poison, i32 %2, 0
  %4 = getelementptr i8, ptr addrspace(11) %1, i64 6
  %5 = load float, ptr addrspace(11) %4, align 2
  %6 = insertvalue %A %3, float %5, 1
  %7 = insertvalue %B poison, i32 %2, 0
  %8 = insertvalue %B %7, float %5, 1
  store %B %8, ptr %local, align 4
  %9 = getelementptr %Bare, ptr addrspace(11) @bare, i32 0, i32 1
  store i32 1, ptr addrspace(11) %9, align 4
  ret void
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!spirv.EntryPoints = !{!18}
!spirv.ExecutionMode = !{!19}
!spirv.MemoryModel = !{!20}
!spirv.Capabilities = !{!21}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, i32 poison}
!8 = !{i32 35, i32 6} ; Offset 6
!9 = !{!8}
!10 = !{!"", !9, null, float poison}
!11 = !{!"A", !4, !7, !10}
!12 = !{i32 33, i32 1} ; Binding 1
!13 = !{!0, !12}
!14 = !{!"", null, null, float poison}
!15 = !{!"", null, null, i32 poison}
!16 = !{!"Bare", !4, !14, !15}
!17 = !{ptr addrspace(11) @buffers, ptr addrspace(11) @bare}
!18 = !{ptr @main, !"GLCompute", !"main", !17}
!19 = !{ptr @main, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!20 = !{i32 0, i32 1} ; Logical GLSL450
!21 = !{!"Shader"}

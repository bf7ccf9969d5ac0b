target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%Head = type { ptr addrspace(5349), i32, i32 }
%Words = type { [0 x i32] }
%Node = type { [2 x ptr addrspace(5349)], i32 }

@head = external addrspace(11) global %Head, align 8, !spirv.Decorations !2, !spirv.Block !14
@raw = external addrspace(11) global [0 x i8], align 4, !spirv.Decorations !16, !spirv.Block !18

define spir_func void @main() #0 {
entry:
  %node = load ptr addrspace(5349), ptr addrspace(11) @head, align 8
  %0 = getelementptr i8, ptr addrspace(5349) %node, i64 48
  %1 = getelementptr %Node, ptr addrspace(5349) %0, i32 0, i32 0, i32 1
  %next = load ptr addrspace(5349), ptr addrspace(5349) %1, align 8
  %address = ptrtoint ptr addrspace(5349) %next to i64
  %2 = ptrtoint ptr addrspace(5349) %next to i64
  %3 = bitcast i64 %2 to <2 x i32>
  %4 = extractelement <2 x i32> %3, i32 0
  %5 = icmp eq i32 %4, 0
  %6 = getelementptr %Head, ptr addrspace(11) @head, i32 0, i32 1
  %7 = getelementptr %Head, ptr addrspace(11) @head, i32 0, i32 2
  %either = select i1 %5, ptr addrspace(11) %6, ptr addrspace(11) %7
  store i32 %4, ptr addrspace(11) %either, align 4
  %8 = getelementptr [0 x [8 x i8]], ptr addrspace(11) @raw, i32 0, i32 %4
  store i64 %address, ptr addrspace(11) %8, align 8
  ret void
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!spirv.EntryPoints = !{!20}
!spirv.ExecutionMode = !{!21}
!spirv.MemoryModel = !{!22}
!spirv.Capabilities = !{!23}
!spirv.Extensions = !{!24}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, ptr addrspace(5349) poison}
!8 = !{i32 35, i32 8} ; Offset 8
!9 = !{!8}
!10 = !{!"", !9, null, i32 poison}
!11 = !{i32 35, i32 12} ; Offset 12
!12 = !{!11}
!13 = !{!"", !12, null, i32 poison}
!14 = !{!"Head", !4, !7, !10, !13}
!15 = !{i32 33, i32 1} ; Binding 1
!16 = !{!0, !15}
!17 = !{!"", !6, null, [0 x i32] poison, i32 8}
!18 = !{!"Words", !4, !17}
!19 = !{ptr addrspace(11) @head, ptr addrspace(11) @raw}
!20 = !{ptr @main, !"GLCompute", !"main", !19}
!21 = !{ptr @main, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!22 = !{i32 5348, i32 1} ; PhysicalStorageBuffer64 GLSL450
!23 = !{!"Shader", !"Int64", !"PhysicalStorageBufferAddresses", !"VariablePointers", !"UntypedPointersKHR"}
!24 = !{!"SPV_KHR_untyped_pointers"}

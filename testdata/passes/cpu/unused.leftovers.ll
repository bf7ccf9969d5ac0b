; the host's data layout and triple

%struct = type { i32 }

define internal void @spv2ir.invocation(ptr addrspace(11) %word, i64 %word.size) #0 {
entry:
  %0 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %word, i64 %word.size, i32 1, i32 0)
  store i32 7, ptr addrspace(11) %0, align 4
  ret void
}

declare !spirv.Op !17 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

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
!11 = !{null}
!12 = !{null, !"GLCompute", !"main", !11}
!13 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader"}
!16 = !{!"local.id"}
!17 = !{!"region"}

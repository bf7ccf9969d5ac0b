; the host's data layout and triple

%struct = type { i32 }

@spv.flag = internal addrspace(3) externally_initialized global i32 undef, align 4
@spv.tile = internal addrspace(3) externally_initialized global [4 x i32] undef, align 4

define internal void @spv2ir.invocation(ptr addrspace(11) %word, i64 %word.size, ptr %shared) #0 {
entry:
  %0 = addrspacecast ptr %shared to ptr addrspace(3)
  %tile = getelementptr i8, ptr %shared, i64 4
  %1 = addrspacecast ptr %tile to ptr addrspace(3)
  br label %2

2:
  %x = load i32, ptr addrspace(11) %word, align 4
  store i32 %x, ptr addrspace(3) %0, align 4
  %3 = getelementptr [4 x i32], ptr addrspace(3) %1, i32 0, i32 %x
  store i32 1, ptr addrspace(3) %3, align 4
  ret void
}

declare !spirv.Op !14 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1

attributes #0 = { convergent nounwind }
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
!7 = !{!"", !6, null, i32 poison}
!8 = !{!"", !4, !7}
!9 = !{}
!10 = !{null, !"GLCompute", !"main", !9}
!11 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader"}
!14 = !{!"region"}

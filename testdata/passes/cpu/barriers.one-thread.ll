; the host's data layout and triple

%struct = type { i32 }

@spv.flag = internal addrspace(3) externally_initialized global i32 undef, align 4

define internal void @spv2ir.invocation(ptr addrspace(11) %word, i64 %word.size) #0 {
entry:
  store i32 1, ptr addrspace(3) @spv.flag, align 4
  call void @spv2ir.barrier.workgroup()
  fence acq_rel
  %old = atomicrmw add ptr addrspace(11) %word, i32 1 monotonic
  ret void
}

declare !spirv.Op !16 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare !spirv.Op !17 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!12}
!spirv.ExecutionMode = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 224} ; OpControlBarrier
!1 = !{i32 225} ; OpMemoryBarrier
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 2} ; Block
!6 = !{!5}
!7 = !{i32 35, i32 0} ; Offset 0
!8 = !{!7}
!9 = !{!"", !8, null, i32 poison}
!10 = !{!"", !6, !9}
!11 = !{}
!12 = !{null, !"GLCompute", !"main", !11}
!13 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader"}
!16 = !{!"region"}
!17 = !{!"barrier.workgroup"}

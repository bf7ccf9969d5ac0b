; the host's data layout and triple

%struct = type { i32 }

@spv.flag = internal addrspace(3) externally_initialized global i32 undef, align 4
@word = external addrspace(11) global %struct, align 4, !spirv.Decorations !4, !spirv.Block !10

define internal void @spv2ir.invocation(ptr addrspace(11) %word, i64 %word.size) #0 {
entry:
  %0 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %word, i64 %word.size, i32 1, i32 0)
  store atomic i32 1, ptr addrspace(3) @spv.flag syncscope("workgroup") monotonic, align 4
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  fence syncscope("device") acq_rel
  %old = atomicrmw add ptr addrspace(11) %0, i32 1 syncscope("device") monotonic
  ret void
}

declare !spirv.Op !0 spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) #0
declare !spirv.Op !1 spir_func void @_Z21__spirv_MemoryBarrierii(i32, i32) #0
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

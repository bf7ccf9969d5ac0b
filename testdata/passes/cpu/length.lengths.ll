; the host's data layout and triple

%struct = type { [4 x i32], [0 x i32] }

@record = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !11

define internal void @spv2ir.invocation(ptr addrspace(11) %record, i64 %record.size) #0 {
entry:
  %0 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %record, i64 %record.size, i32 1, i32 0)
  %1 = call i64 @llvm.usub.sat.i64(i64 %record.size, i64 16)
  %2 = udiv i64 %1, 4
  %count = trunc i64 %2 to i32
  store i32 %count, ptr addrspace(11) %0, align 4
  ret void
}

declare !spirv.Op !12 spir_func i64 @spv2ir.buffer.bytes.i64.p11(ptr addrspace(11)) #1
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !18 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!14}
!spirv.ExecutionMode = !{!15}
!spirv.MemoryModel = !{!16}
!spirv.Capabilities = !{!17}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, [4 x i32] poison, i32 4}
!8 = !{i32 35, i32 16} ; Offset 16
!9 = !{!8}
!10 = !{!"", !9, null, [0 x i32] poison, i32 4}
!11 = !{!"", !4, !7, !10}
!12 = !{!"buffer.bytes"}
!13 = !{}
!14 = !{null, !"GLCompute", !"main", !13}
!15 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!16 = !{i32 0, i32 1} ; Logical GLSL450
!17 = !{!"Shader"}
!18 = !{!"region"}

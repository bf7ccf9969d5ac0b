; the host's data layout and triple

%struct = type { [4 x i32], [0 x i32] }

@spv.tile = internal addrspace(3) externally_initialized global [4 x i32] undef, align 4

define internal void @spv2ir.invocation(ptr addrspace(11) %record, i64 %record.size) #0 {
entry:
  %i = call i32 @spv2ir.local.id.i32(i32 0)
  %0 = getelementptr %struct, ptr addrspace(11) %record, i32 0, i32 0, i32 %i
  %1 = sext i32 %i to i64
  %2 = mul i64 %1, 4
  %3 = call i64 @llvm.usub.sat.i64(i64 %record.size, i64 3)
  %4 = icmp uge i64 %2, %3
  call void @spv2ir.check(i1 %4, i32 0, i64 %2, i64 %record.size, i32 1, i32 0)
  %5 = sext i32 %i to i64
  %6 = icmp uge i32 %i, 4
  call void @spv2ir.check(i1 %6, i32 1, i64 %5, i64 4, i32 1, i32 0)
  %x = load i32, ptr addrspace(11) %0, align 4
  %7 = getelementptr [4 x i32], ptr addrspace(3) @spv.tile, i32 0, i32 %x
  %8 = sext i32 %x to i64
  %9 = icmp uge i32 %x, 4
  call void @spv2ir.check(i1 %9, i32 1, i64 %8, i64 4, i32 2, i32 0)
  store i32 1, ptr addrspace(3) %7, align 4
  ret void
}

declare !spirv.Op !19 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !20 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !21 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind }

!spirv.EntryPoints = !{!15}
!spirv.ExecutionMode = !{!16}
!spirv.MemoryModel = !{!17}
!spirv.Capabilities = !{!18}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 2} ; Block
!6 = !{!5}
!7 = !{i32 35, i32 0} ; Offset 0
!8 = !{!7}
!9 = !{!"", !8, null, [4 x i32] poison, i32 4}
!10 = !{i32 35, i32 16} ; Offset 16
!11 = !{!10}
!12 = !{!"", !11, null, [0 x i32] poison, i32 4}
!13 = !{!"", !6, !9, !12}
!14 = !{null}
!15 = !{null, !"GLCompute", !"main", !14}
!16 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!17 = !{i32 0, i32 1} ; Logical GLSL450
!18 = !{!"Shader"}
!19 = !{!"local.id"}
!20 = !{!"region"}
!21 = !{!"check"}

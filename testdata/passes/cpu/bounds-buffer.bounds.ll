; the host's data layout and triple

%struct = type { i32 }
%struct.1 = type { [0 x i32] }

@spv.flag = internal addrspace(3) externally_initialized global i32 undef, align 4

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size, ptr addrspace(13) %push, i64 %push.size) #0 {
entry:
  %0 = call i64 @llvm.usub.sat.i64(i64 %push.size, i64 3)
  %1 = icmp uge i64 0, %0
  call void @spv2ir.check(i1 %1, i32 0, i64 0, i64 %push.size, i32 2, i32 0)
  %n = load i32, ptr addrspace(13) %push, align 4
  %2 = getelementptr %struct.1, ptr addrspace(11) %data, i32 0, i32 0, i32 %n
  %3 = sext i32 %n to i64
  %4 = mul i64 %3, 4
  %5 = call i64 @llvm.usub.sat.i64(i64 %data.size, i64 3)
  %6 = icmp uge i64 %4, %5
  call void @spv2ir.check(i1 %6, i32 0, i64 %4, i64 %data.size, i32 1, i32 0)
  %x = load i32, ptr addrspace(11) %2, align 4
  store i32 %x, ptr addrspace(3) @spv.flag, align 4
  store i32 7, ptr addrspace(11) %2, align 4
  ret void
}

declare !spirv.Op !16 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare !spirv.Op !16 ptr addrspace(13) @spv2ir.region.p13(ptr addrspace(13), i64, i32, i32) #1
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !17 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind }

!spirv.EntryPoints = !{!12}
!spirv.ExecutionMode = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 2} ; Block
!1 = !{!0}
!2 = !{i32 35, i32 0} ; Offset 0
!3 = !{!2}
!4 = !{!"", !3, null, i32 poison}
!5 = !{!"", !1, !4}
!6 = !{i32 34, i32 0} ; DescriptorSet 0
!7 = !{i32 33, i32 0} ; Binding 0
!8 = !{!6, !7}
!9 = !{!"", !3, null, [0 x i32] poison, i32 4}
!10 = !{!"", !1, !9}
!11 = !{}
!12 = !{null, !"GLCompute", !"main", !11}
!13 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader"}
!16 = !{!"region"}
!17 = !{!"check"}

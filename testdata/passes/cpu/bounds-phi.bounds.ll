; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size, ptr addrspace(11) %other, i64 %other.size) #0 {
entry:
  %i = call i32 @spv2ir.local.id.i32(i32 0)
  %first = icmp eq i32 %i, 0
  %0 = getelementptr %struct, ptr addrspace(11) %data, i32 0, i32 0, i32 2
  br i1 %first, label %then, label %done

then:
  %1 = getelementptr %struct, ptr addrspace(11) %other, i32 0, i32 0, i32 %i
  %2 = sext i32 %i to i64
  %3 = mul i64 %2, 4
  %4 = add i64 %3, 281474976710656
  %5 = icmp ugt i64 %4, 562949953421312
  br label %done

done:
  %6 = phi i32 [ 1, %entry ], [ 2, %then ]
  %7 = phi i64 [ %data.size, %entry ], [ %other.size, %then ]
  %8 = phi i64 [ 8, %entry ], [ %3, %then ]
  %9 = phi i1 [ false, %entry ], [ %5, %then ]
  %chosen = phi ptr addrspace(11) [ %0, %entry ], [ %1, %then ]
  %10 = call i64 @llvm.usub.sat.i64(i64 %7, i64 3)
  %11 = icmp uge i64 %8, %10
  %12 = icmp eq i32 %6, 0
  %13 = and i1 %11, %12
  call void @spv2ir.check(i1 %13, i32 0, i64 %8, i64 %7, i32 %6, i32 0)
  call void @spv2ir.check(i1 %11, i32 1, i64 %8, i64 %7, i32 %6, i32 0)
  call void @spv2ir.check(i1 %9, i32 2, i64 %8, i64 %7, i32 %6, i32 0)
  store i32 7, ptr addrspace(11) %chosen, align 4
  ret void
}

declare !spirv.Op !18 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !19 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !20 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind }

!spirv.EntryPoints = !{!14}
!spirv.ExecutionMode = !{!15}
!spirv.MemoryModel = !{!16}
!spirv.Capabilities = !{!17}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 2} ; Block
!6 = !{!5}
!7 = !{i32 35, i32 0} ; Offset 0
!8 = !{!7}
!9 = !{!"", !8, null, [0 x i32] poison, i32 4}
!10 = !{!"", !6, !9}
!11 = !{i32 33, i32 1} ; Binding 1
!12 = !{!2, !11}
!13 = !{null}
!14 = !{null, !"GLCompute", !"main", !13}
!15 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!16 = !{i32 0, i32 1} ; Logical GLSL450
!17 = !{!"Shader", !"VariablePointers"}
!18 = !{!"local.id"}
!19 = !{!"region"}
!20 = !{!"check"}

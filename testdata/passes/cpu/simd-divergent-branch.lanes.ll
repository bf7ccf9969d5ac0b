; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %turn) #0 {
entry:
  %0 = mul i32 %turn, 4
  %1 = call i32 @spv2ir.lane.i32()
  %2 = urem i32 %0, 4
  %i = add i32 %2, %1
  call void @spv2ir.barrier.subgroup()
  %small = icmp ult i32 %i, 2
  br i1 %small, label %then, label %done

then:
  %tripled = mul i32 %i, 3
  br label %done

done:
  %result = phi i32 [ 7, %entry ], [ %tripled, %then ]
  %3 = getelementptr %struct, ptr %data, i32 0, i32 0, i32 %i
  store i32 %result, ptr %3, align 4
  ret void
}

declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !19 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !20 i32 @spv2ir.lane.i32() #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!13}
!spirv.ExecutionMode = !{!14}
!spirv.MemoryModel = !{!15}
!spirv.Capabilities = !{!16}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 224} ; OpControlBarrier
!3 = !{i32 34, i32 0} ; DescriptorSet 0
!4 = !{i32 33, i32 0} ; Binding 0
!5 = !{!3, !4}
!6 = !{i32 2} ; Block
!7 = !{!6}
!8 = !{i32 35, i32 0} ; Offset 0
!9 = !{!8}
!10 = !{!"", !9, null, [0 x i32] poison, i32 4}
!11 = !{!"", !7, !10}
!12 = !{null}
!13 = !{null, !"GLCompute", !"main", !12}
!14 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"barrier.subgroup"}
!20 = !{!"lane"}

; the host's data layout and triple

%struct = type { [0 x i32] }

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, i32 %local.x, i32 %local.y, i32 %local.z, i32 %group.id) #0 {
entry:
  %0 = mul i32 %local.y, 2
  %i = add i32 %0, %local.x
  %1 = mul i32 %group.id, 3
  %y = add i32 %1, %local.y
  %2 = getelementptr %struct, ptr %data, i32 0, i32 0, i32 %i
  store i32 %y, ptr %2, align 4
  ret void
}

declare !spirv.Op !18 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !19 i32 @spv2ir.group.id.i32(i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!14}
!spirv.ExecutionMode = !{!15}
!spirv.MemoryModel = !{!16}
!spirv.Capabilities = !{!17}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 11, i32 28} ; BuiltIn GlobalInvocationId
!3 = !{!2}
!4 = !{i32 34, i32 0} ; DescriptorSet 0
!5 = !{i32 33, i32 0} ; Binding 0
!6 = !{!4, !5}
!7 = !{i32 2} ; Block
!8 = !{!7}
!9 = !{i32 35, i32 0} ; Offset 0
!10 = !{!9}
!11 = !{!"", !10, null, [0 x i32] poison, i32 4}
!12 = !{!"", !8, !11}
!13 = !{null, null}
!14 = !{null, !"GLCompute", !"main", !13}
!15 = !{null, i32 17, i32 2, i32 3, i32 1} ; LocalSize 2 3 1
!16 = !{i32 0, i32 1} ; Logical GLSL450
!17 = !{!"Shader"}
!18 = !{!"local.id"}
!19 = !{!"group.id"}
!20 = !{!"region"}

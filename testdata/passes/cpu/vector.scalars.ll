; the host's data layout and triple

%struct = type { <2 x i32> }

define internal void @spv2ir.invocation(ptr %both, i64 %both.size) #0 {
entry:
  %x = load i32, ptr %both, align 4
  %0 = getelementptr i8, ptr %both, i64 4
  %x.1 = load i32, ptr %0, align 4
  %sum = add i32 %x, 1
  %sum.1 = add i32 %x.1, 2
  store i32 %sum, ptr %both, align 4
  %1 = getelementptr i8, ptr %both, i64 4
  store i32 %sum.1, ptr %1, align 4
  ret void
}

attributes #0 = { convergent nounwind }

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
!7 = !{!"", !6, null, <2 x i32> poison}
!8 = !{!"", !4, !7}
!9 = !{}
!10 = !{null, !"GLCompute", !"main", !9}
!11 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader"}
!14 = !{!"region"}

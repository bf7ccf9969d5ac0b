; the host's data layout and triple

%struct = type { i32 }

define internal void @spv2ir.invocation(ptr %word, i64 %word.size, ptr %shared) #0 {
entry:
  %tile = getelementptr i8, ptr %shared, i64 4
  br label %0

0:
  %x = load i32, ptr %word, align 4
  store i32 %x, ptr %shared, align 4
  %1 = getelementptr [4 x i32], ptr %tile, i32 0, i32 %x
  store i32 1, ptr %1, align 4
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
!7 = !{!"", !6, null, i32 poison}
!8 = !{!"", !4, !7}
!9 = !{}
!10 = !{null, !"GLCompute", !"main", !9}
!11 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader"}
!14 = !{!"region"}

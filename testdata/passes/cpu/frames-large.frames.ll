; the host's data layout and triple

%struct = type { i32 }

define internal void @spv2ir.invocation(ptr %word, i64 %word.size, i32 %local.x, i32 %local.y, i32 %local.z, ptr %frame) #0 {
entry:
  %table = getelementptr i8, ptr %frame, i64 4
  br label %next

next:
  %0 = phi i64 [ 0, %entry ], [ %4, %2 ]
  %1 = icmp ult i64 %0, 20000
  br i1 %1, label %2, label %5

2:
  %3 = getelementptr [4 x i8], ptr %table, i64 %0
  store i32 0, ptr %3, align 1
  %4 = add nuw i64 %0, 1
  br label %next

5:
  %x = load i32, ptr %word, align 4
  %6 = getelementptr [20000 x i32], ptr %table, i32 0, i32 %x
  %found = load i32, ptr %6, align 4
  store i32 %found, ptr %word, align 4
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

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

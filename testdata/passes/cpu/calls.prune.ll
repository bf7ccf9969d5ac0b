; the host's data layout and triple

%struct = type { i32 }

@word = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !8

define internal void @spv2ir.invocation() #0 {
entry:
  %x = load i32, ptr addrspace(11) @word, align 4
  %small = icmp ult i32 %x, 2
  br i1 %small, label %keep, label %large

keep:
  br label %0

large:
  %half = lshr i32 %x, 1
  br label %0

0:
  %a = phi i32 [ %x, %keep ], [ %half, %large ]
  %sum = add i32 %a, 2
  store i32 %sum, ptr addrspace(11) @word, align 4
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

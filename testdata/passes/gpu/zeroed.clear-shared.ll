target triple = "nvptx64-nvidia-cuda"

%struct = type { i32 }

@spv.count = internal addrspace(3) global i32 0, align 4

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size) #0 {
entry:
  %0 = call i32 @spv2ir.local.id.i32(i32 0)
  br label %next

1:
  %2 = atomicrmw add ptr addrspace(3) @spv.count, i32 1 syncscope("workgroup") acq_rel
  store i32 %2, ptr addrspace(11) %data, align 4
  ret void

next:
  %3 = phi i32 [ %0, %entry ], [ %7, %5 ]
  %4 = icmp ult i32 %3, 1
  br i1 %4, label %5, label %8

5:
  %6 = getelementptr [4 x i8], ptr addrspace(3) @spv.count, i32 %3
  store i32 0, ptr addrspace(3) %6
  %7 = add nuw i32 %3, 2
  br label %next

8:
  fence syncscope("workgroup") release
  call void @spv2ir.barrier.workgroup()
  fence syncscope("workgroup") acquire
  br label %1
}

declare !spirv.Op !14 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare !spirv.Op !15 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !16 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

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
!11 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader"}
!14 = !{!"region"}
!15 = !{!"local.id"}
!16 = !{!"barrier.workgroup"}

target triple = "nvptx64-nvidia-cuda"

%struct = type { i32 }

@spv.count = internal addrspace(3) global i32 undef, align 4

define ptx_kernel void @main(ptr addrspace(11) align 16 %data, i64 %buffer.size) #0 {
entry:
  br label %0

0:
  %1 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %next

next:
  %2 = phi i32 [ %1, %0 ], [ %6, %4 ]
  %3 = icmp ult i32 %2, 1
  br i1 %3, label %4, label %7

4:
  %5 = getelementptr [4 x i8], ptr addrspace(3) @spv.count, i32 %2
  store i32 0, ptr addrspace(3) %5
  %6 = add nuw i32 %2, 2
  br label %next

7:
  fence syncscope("block") release
  call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  fence syncscope("block") acquire
  fence syncscope("block") acq_rel
  %8 = atomicrmw add ptr addrspace(3) @spv.count, i32 1 syncscope("block") monotonic
  fence syncscope("block") acq_rel
  store i32 %8, ptr addrspace(11) %data, align 4
  ret void
}

declare !spirv.Op !14 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare !spirv.Op !15 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !16 void @spv2ir.barrier.workgroup() #2
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier.cta.sync.all(i32)

attributes #0 = { convergent nounwind "target-cpu"="sm_80" "nvvm.reqntid"="2,1,1" }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { convergent nounwind }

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

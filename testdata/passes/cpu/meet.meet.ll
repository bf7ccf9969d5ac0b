; the host's data layout and triple

define internal void @spv2ir.invocation(ptr addrspace(1) %out, i64 %out.size) #0 {
entry:
  br label %meet

meet:
  %next = phi i32 [ 0, %entry ], [ 1, %6 ]
  %0 = phi i32 [ 0, %entry ], [ %4, %6 ]
  switch i32 %next, label %start [
    i32 1, label %resume
  ]

start:
  %1 = call i32 @spv2ir.local.id.i32(i32 0)
  %2 = and i32 %1, 7
  br label %again

resume:
  call void @spv2ir.barrier.subgroup()
  %sum = call i32 @spv2ir.fold.i32(i32 %0, i32 264, i32 0, i32 8)
  %3 = icmp ult i32 %sum, 1000
  br i1 %3, label %again, label %7

again:
  %x = phi i32 [ %2, %start ], [ %sum, %resume ], [ %4, %again ]
  %4 = add i32 %x, 1
  %5 = icmp ult i32 %4, 8
  br i1 %5, label %again, label %6

6:
  br label %meet

7:
  store i32 %sum, ptr addrspace(1) %out, align 4
  ret void
}

declare !spirv.Op !14 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !15 ptr addrspace(1) @spv2ir.region.p1(ptr addrspace(1), i64, i32, i32) #1
declare !spirv.Op !16 void @spv2ir.barrier.subgroup() #0
declare !spirv.Op !17 i32 @spv2ir.fold.i32(i32, i32, i32, i32) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { convergent nounwind willreturn }

!spirv.EntryPoints = !{!10}
!spirv.ExecutionMode = !{!11}
!spirv.MemoryModel = !{!12}
!spirv.Capabilities = !{!13}

!0 = !{i32 11, i32 41} ; BuiltIn SubgroupLocalInvocationId
!1 = !{!0}
!2 = !{!"builtin"}
!3 = !{i32 264} ; OpGroupIAdd
!4 = !{i32 1}
!5 = !{!"none"}
!6 = !{!"int*"}
!7 = !{!""}
!8 = !{i32 8, i32 1, i32 1}
!9 = !{null}
!10 = !{null, !"Kernel", !"main", !9}
!11 = !{null, i32 17, i32 8, i32 1, i32 1} ; LocalSize 8 1 1
!12 = !{i32 2, i32 2} ; Physical64 OpenCL
!13 = !{!"Addresses", !"Kernel", !"Groups"}
!14 = !{!"local.id"}
!15 = !{!"region"}
!16 = !{!"barrier.subgroup"}
!17 = !{!"fold"}

; the host's data layout and triple

define internal void @spv2ir.invocation(i32 %local.x, i32 %local.y, i32 %local.z, ptr %frame) #0 {
entry:
  %0 = load i32, ptr %frame
  switch i32 %0, label %start [
    i32 1, label %resume
  ]

1:
  br label %head

head:
  %k = phi i32 [ 0, %1 ], [ %next, %resume ]
  %2 = getelementptr i8, ptr %frame, i64 4
  store i32 %k, ptr %2, align 4
  %more = icmp ult i32 %k, 3
  br i1 %more, label %body, label %done, !spirv.loop.header !1

body:
  store i32 1, ptr %frame
  ret void

resume:
  %3 = getelementptr i8, ptr %frame, i64 4
  %4 = load i32, ptr %3, align 4
  %next = add i32 %4, 1
  br label %head, !spirv.loop.continue !1, !llvm.loop !1

done:
  store i32 -1, ptr %frame
  ret void

start:
  br label %1
}

declare !spirv.Op !7 void @spv2ir.barrier.workgroup() #0

attributes #0 = { convergent nounwind }

!spirv.EntryPoints = !{!3}
!spirv.ExecutionMode = !{!4}
!spirv.MemoryModel = !{!5}
!spirv.Capabilities = !{!6}

!0 = !{i32 224} ; OpControlBarrier
!1 = distinct !{!1}
!2 = !{}
!3 = !{null, !"GLCompute", !"main", !2}
!4 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!5 = !{i32 0, i32 1} ; Logical GLSL450
!6 = !{!"Shader"}
!7 = !{!"barrier.workgroup"}

; the host's data layout and triple

%struct = type { ptr addrspace(5349) }

define internal void @spv2ir.invocation(ptr addrspace(13) %push, i64 %push.size, ptr addrspace(5349) %buffers, i64 %buffers.size) #0 {
entry:
  %0 = call i64 @llvm.usub.sat.i64(i64 %push.size, i64 7)
  %1 = icmp uge i64 0, %0
  call void @spv2ir.check(i1 %1, i32 0, i64 0, i64 %push.size, i32 1, i32 0)
  %address = load ptr addrspace(5349), ptr addrspace(13) %push, align 8
  %2 = ptrtoint ptr addrspace(5349) %address to i64
  %3 = call { i32, i64, i64 } @spv2ir.search(ptr addrspace(5349) %buffers, i64 %buffers.size, i64 %2)
  %4 = extractvalue { i32, i64, i64 } %3, 0
  %5 = extractvalue { i32, i64, i64 } %3, 1
  %6 = inttoptr i64 %5 to ptr addrspace(5349)
  %7 = extractvalue { i32, i64, i64 } %3, 2
  %8 = ptrtoint ptr addrspace(5349) %6 to i64
  %9 = sub i64 %2, %8
  %10 = sub i64 %7, %9
  %11 = icmp ule i64 %9, %7
  %12 = icmp sgt i64 %10, -1
  %13 = and i1 %11, %12
  %14 = select i1 %13, i32 2, i32 0
  %15 = select i1 %13, i32 %4, i32 0
  %16 = select i1 %13, i64 %7, i64 0
  %17 = select i1 %13, i64 %9, i64 0
  %18 = call i64 @llvm.usub.sat.i64(i64 %16, i64 3)
  %19 = icmp uge i64 %17, %18
  br i1 %19, label %20, label %38

20:
  %21 = ptrtoint ptr addrspace(5349) %address to i64
  %22 = call { i32, i64, i64 } @spv2ir.search(ptr addrspace(5349) %buffers, i64 %buffers.size, i64 %21)
  %23 = extractvalue { i32, i64, i64 } %22, 1
  %24 = inttoptr i64 %23 to ptr addrspace(5349)
  %25 = extractvalue { i32, i64, i64 } %22, 2
  %26 = ptrtoint ptr addrspace(5349) %24 to i64
  %27 = sub i64 %21, %26
  %28 = sub i64 %25, %27
  %29 = icmp ule i64 %27, %25
  %30 = icmp sgt i64 %28, -1
  %31 = and i1 %29, %30
  %32 = select i1 %31, i64 %25, i64 0
  %33 = select i1 %31, i64 %27, i64 0
  %34 = call i64 @llvm.usub.sat.i64(i64 %32, i64 3)
  %35 = icmp uge i64 %33, %34
  %36 = icmp eq i32 %14, 0
  %37 = and i1 %35, %36
  call void @spv2ir.check(i1 %37, i32 1, i64 %17, i64 %16, i32 %14, i32 %15)
  call void @spv2ir.check(i1 %35, i32 2, i64 %17, i64 %16, i32 %14, i32 %15)
  br label %38

38:
  store i32 7, ptr addrspace(5349) %address, align 4
  ret void
}

define internal { i32, i64, i64 } @spv2ir.search(ptr addrspace(5349) %table, i64 %count, i64 %address) #1 {
entry:
  %0 = alloca { i32, i64, i64 }
  %1 = alloca i64
  store { i32, i64, i64 } { i32 0, i64 -1, i64 0 }, ptr %0
  store i64 -1, ptr %1
  br label %next

next:
  %2 = phi i64 [ 0, %entry ], [ %23, %22 ]
  %3 = icmp ult i64 %2, %count
  br i1 %3, label %4, label %24

4:
  %5 = getelementptr [24 x i8], ptr addrspace(5349) %table, i64 %2
  %6 = getelementptr i8, ptr addrspace(5349) %5, i64 8
  %7 = load i64, ptr addrspace(5349) %6, align 8
  %8 = getelementptr [24 x i8], ptr addrspace(5349) %table, i64 %2
  %9 = getelementptr i8, ptr addrspace(5349) %8, i64 16
  %10 = load i64, ptr addrspace(5349) %9, align 8
  %11 = sub i64 %address, %7
  %12 = sub i64 %10, %11
  %13 = icmp ule i64 %11, %10
  %14 = load i64, ptr %1
  %15 = icmp sgt i64 %12, %14
  %16 = and i1 %13, %15
  br i1 %16, label %17, label %22

17:
  %18 = trunc i64 %2 to i32
  %19 = insertvalue { i32, i64, i64 } poison, i32 %18, 0
  %20 = insertvalue { i32, i64, i64 } %19, i64 %7, 1
  %21 = insertvalue { i32, i64, i64 } %20, i64 %10, 2
  store { i32, i64, i64 } %21, ptr %0
  store i64 %12, ptr %1
  br label %22

22:
  %23 = add nuw i64 %2, 1
  br label %next, !llvm.loop !12

24:
  %25 = load { i32, i64, i64 }, ptr %0
  ret { i32, i64, i64 } %25
}

declare !spirv.Op !11 ptr addrspace(13) @spv2ir.region.p13(ptr addrspace(13), i64, i32, i32) #2
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !14 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #3

attributes #0 = { convergent nounwind }
attributes #1 = { noinline nounwind willreturn memory(none) }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { nounwind }

!spirv.EntryPoints = !{!7}
!spirv.ExecutionMode = !{!8}
!spirv.MemoryModel = !{!9}
!spirv.Capabilities = !{!10}

!0 = !{i32 2} ; Block
!1 = !{!0}
!2 = !{i32 35, i32 0} ; Offset 0
!3 = !{!2}
!4 = !{!"", !3, null, ptr addrspace(5349) poison}
!5 = !{!"", !1, !4}
!6 = !{null}
!7 = !{null, !"GLCompute", !"main", !6}
!8 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!9 = !{i32 5348, i32 1} ; PhysicalStorageBuffer64 GLSL450
!10 = !{!"Shader", !"PhysicalStorageBufferAddresses"}
!11 = !{!"region"}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.unroll.disable"}
!14 = !{!"check"}

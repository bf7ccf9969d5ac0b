; the host's data layout and triple

@spv2ir.text = private unnamed_addr constant [43 x i8] c"%llu buffers are more than the limit of %u\00"
@spv2ir.text.1 = private unnamed_addr constant [50 x i8] c"buffer %u:%u is larger than the limit of %u bytes\00"
@spv2ir.text.2 = private unnamed_addr constant [53 x i8] c"there is no memory for the %llu bytes of a workgroup\00"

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

define internal void @spv2ir.workgroup(ptr noalias readonly align 8 dereferenceable(80) %group, ptr noalias %shared, ptr noalias %frames) #1 {
entry:
  %0 = alloca i1
  br label %next

next:
  %1 = phi i32 [ 0, %entry ], [ %5, %3 ]
  %2 = icmp ult i32 %1, 2
  br i1 %2, label %3, label %6

3:
  %4 = getelementptr [128 x i8], ptr %frames, i32 %1
  store i32 0, ptr %4
  %5 = add nuw i32 %1, 1
  br label %next, !llvm.loop !8

6:
  br label %again

again:
  store i1 true, ptr %0
  br label %next.1

next.1:
  %7 = phi i32 [ 0, %again ], [ %20, %19 ]
  %8 = icmp ult i32 %7, 2
  br i1 %8, label %9, label %21

9:
  %10 = getelementptr [128 x i8], ptr %frames, i32 %7
  %11 = load i32, ptr %10
  %12 = icmp eq i32 %11, -1
  %13 = xor i1 %12, true
  br i1 %13, label %14, label %19

14:
  call void @spv2ir.invocation(i32 %7, i32 0, i32 0, ptr %10)
  %15 = load i1, ptr %0
  %16 = load i32, ptr %10
  %17 = icmp eq i32 %16, -1
  %18 = and i1 %15, %17
  store i1 %18, ptr %0
  br label %19

19:
  %20 = add nuw i32 %7, 1
  br label %next.1, !llvm.loop !10

21:
  %22 = load i1, ptr %0
  br i1 %22, label %23, label %again

23:
  ret void
}

define i32 @spv2ir_dispatch(ptr %job, i64 %first, i64 %count, ptr %error) #2 {
entry:
  %group = alloca [80 x i8], align 8
  store ptr %error, ptr %group
  %0 = getelementptr i8, ptr %job, i64 12
  %1 = load i32, ptr %0
  %2 = getelementptr i8, ptr %group, i64 52
  store i32 %1, ptr %2
  %3 = zext i32 %1 to i64
  %4 = getelementptr i8, ptr %group, i64 64
  store i32 2, ptr %4
  %5 = getelementptr i8, ptr %group, i64 16
  store i64 0, ptr %5
  %6 = getelementptr i8, ptr %job, i64 16
  %7 = load i32, ptr %6
  %8 = getelementptr i8, ptr %group, i64 56
  store i32 %7, ptr %8
  %9 = zext i32 %7 to i64
  %10 = getelementptr i8, ptr %group, i64 68
  store i32 1, ptr %10
  %11 = getelementptr i8, ptr %group, i64 24
  store i64 0, ptr %11
  %12 = getelementptr i8, ptr %job, i64 20
  %13 = load i32, ptr %12
  %14 = getelementptr i8, ptr %group, i64 60
  store i32 %13, ptr %14
  %15 = zext i32 %13 to i64
  %16 = getelementptr i8, ptr %group, i64 72
  store i32 1, ptr %16
  %17 = getelementptr i8, ptr %group, i64 32
  store i64 0, ptr %17
  %18 = mul i64 %3, %9
  %19 = mul i64 %18, %15
  %20 = call i64 @llvm.usub.sat.i64(i64 %19, i64 %first)
  %21 = call i64 @llvm.umin.i64(i64 %count, i64 %20)
  %22 = load ptr, ptr %job
  %23 = getelementptr i8, ptr %job, i64 8
  %24 = load i32, ptr %23
  %25 = zext i32 %24 to i64
  %26 = icmp ugt i64 %25, 65535
  br i1 %26, label %27, label %29

27:
  %28 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %error, i64 512, ptr @spv2ir.text, i64 %25, i32 65535)
  ret i32 3

29:
  br label %next

next:
  %30 = phi i64 [ 0, %29 ], [ %43, %42 ]
  %31 = icmp ult i64 %30, %25
  br i1 %31, label %32, label %44

32:
  %33 = getelementptr [24 x i8], ptr %22, i64 %30
  %34 = getelementptr i8, ptr %33, i64 16
  %35 = load i64, ptr %34
  %36 = icmp ugt i64 %35, 2147479552
  %37 = load i32, ptr %33
  %38 = getelementptr i8, ptr %33, i64 4
  %39 = load i32, ptr %38
  br i1 %36, label %40, label %42

40:
  %41 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %error, i64 512, ptr @spv2ir.text.1, i32 %37, i32 %39, i32 2147479552)
  ret i32 3

42:
  %43 = add nuw i64 %30, 1
  br label %next, !llvm.loop !11

44:
  %45 = call ptr @aligned_alloc(i64 128, i64 256)
  %46 = icmp eq ptr %45, null
  br i1 %46, label %47, label %49

47:
  %48 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %error, i64 512, ptr @spv2ir.text.2, i64 256)
  ret i32 3

49:
  br label %next.1

next.1:
  %50 = phi i64 [ 0, %49 ], [ %66, %52 ]
  %51 = icmp ult i64 %50, %21
  br i1 %51, label %52, label %67

52:
  %53 = add i64 %first, %50
  %54 = urem i64 %53, %3
  %55 = trunc i64 %54 to i32
  %56 = getelementptr i8, ptr %group, i64 40
  store i32 %55, ptr %56
  %57 = udiv i64 %53, %3
  %58 = urem i64 %57, %9
  %59 = trunc i64 %58 to i32
  %60 = getelementptr i8, ptr %group, i64 44
  store i32 %59, ptr %60
  %61 = udiv i64 %57, %9
  %62 = urem i64 %61, %15
  %63 = trunc i64 %62 to i32
  %64 = getelementptr i8, ptr %group, i64 48
  store i32 %63, ptr %64
  %65 = getelementptr i8, ptr %45, i64 0
  call void @spv2ir.workgroup(ptr noalias readonly align 8 dereferenceable(80) %group, ptr noalias %45, ptr noalias %65)
  %66 = add nuw i64 %50, 1
  br label %next.1, !llvm.loop !12

67:
  call void @free(ptr %45)
  ret i32 0
}

declare !spirv.Op !7 void @spv2ir.barrier.workgroup() #3
declare i64 @llvm.usub.sat.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare ptr @aligned_alloc(i64, i64)
declare void @free(ptr)

attributes #0 = { nounwind "probe-stack"="inline-asm" alwaysinline }
attributes #1 = { noinline nounwind "probe-stack"="inline-asm" }
attributes #2 = { nounwind }
attributes #3 = { convergent nounwind }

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
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
!10 = distinct !{!10, !9}
!11 = distinct !{!11, !9}
!12 = distinct !{!12, !9}

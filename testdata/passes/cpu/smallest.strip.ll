; the host's data layout and triple

%struct = type { i32 }

@spv2ir.text = private unnamed_addr constant [43 x i8] c"%llu buffers are more than the limit of %u\00"
@spv2ir.text.1 = private unnamed_addr constant [50 x i8] c"buffer %u:%u is larger than the limit of %u bytes\00"
@spv2ir.text.2 = private unnamed_addr constant [54 x i8] c"the shader uses buffer 0:0 (word), which is not bound\00"

define internal void @spv2ir.invocation(ptr %word, i64 %word.size, i32 %local.x, i32 %local.y, i32 %local.z) #0 {
entry:
  store i32 7, ptr %word, align 4
  ret void
}

define internal void @spv2ir.workgroup(ptr noalias readonly align 8 dereferenceable(96) %group, ptr noalias %shared, ptr noalias %frames) #1 {
entry:
  %0 = getelementptr i8, ptr %group, i64 80
  %1 = load ptr, ptr %0
  %2 = getelementptr i8, ptr %group, i64 88
  %3 = load i64, ptr %2
  call void @spv2ir.invocation(ptr %1, i64 %3, i32 0, i32 0, i32 0)
  ret void
}

define i32 @spv2ir_dispatch(ptr %job, i64 %first, i64 %count, ptr %error) #2 {
entry:
  %group = alloca [96 x i8], align 8
  store ptr %error, ptr %group
  %0 = getelementptr i8, ptr %job, i64 12
  %1 = load i32, ptr %0
  %2 = getelementptr i8, ptr %group, i64 52
  store i32 %1, ptr %2
  %3 = zext i32 %1 to i64
  %4 = getelementptr i8, ptr %group, i64 64
  store i32 1, ptr %4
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
  br label %next, !llvm.loop !0

44:
  %45 = call { ptr, i64 } @spv2ir.find(ptr %22, i64 %25, i64 24, i64 0)
  %46 = extractvalue { ptr, i64 } %45, 0
  %47 = extractvalue { ptr, i64 } %45, 1
  %48 = icmp eq i64 %47, 0
  br i1 %48, label %49, label %51

49:
  %50 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %error, i64 512, ptr @spv2ir.text.2)
  ret i32 1

51:
  %52 = getelementptr i8, ptr %46, i64 8
  %53 = load ptr, ptr %52
  %54 = getelementptr i8, ptr %46, i64 16
  %55 = load i64, ptr %54
  %56 = getelementptr i8, ptr %group, i64 80
  store ptr %53, ptr %56
  %57 = getelementptr i8, ptr %group, i64 88
  store i64 %55, ptr %57
  br label %next.1

next.1:
  %58 = phi i64 [ 0, %51 ], [ %74, %60 ]
  %59 = icmp ult i64 %58, %21
  br i1 %59, label %60, label %75

60:
  %61 = add i64 %first, %58
  %62 = urem i64 %61, %3
  %63 = trunc i64 %62 to i32
  %64 = getelementptr i8, ptr %group, i64 40
  store i32 %63, ptr %64
  %65 = udiv i64 %61, %3
  %66 = urem i64 %65, %9
  %67 = trunc i64 %66 to i32
  %68 = getelementptr i8, ptr %group, i64 44
  store i32 %67, ptr %68
  %69 = udiv i64 %65, %9
  %70 = urem i64 %69, %15
  %71 = trunc i64 %70 to i32
  %72 = getelementptr i8, ptr %group, i64 48
  store i32 %71, ptr %72
  %73 = getelementptr i8, ptr null, i64 0
  call void @spv2ir.workgroup(ptr noalias readonly align 8 dereferenceable(96) %group, ptr noalias null, ptr noalias %73)
  %74 = add nuw i64 %58, 1
  br label %next.1, !llvm.loop !3

75:
  ret i32 0
}

define internal { ptr, i64 } @spv2ir.find(ptr %list, i64 %count, i64 %stride, i64 %key) #3 {
entry:
  %0 = alloca ptr
  %1 = alloca i64
  store ptr %list, ptr %0
  store i64 0, ptr %1
  br label %next

next:
  %2 = phi i64 [ 0, %entry ], [ %24, %18 ]
  %3 = icmp ult i64 %2, %count
  br i1 %3, label %4, label %25

4:
  %5 = mul i64 %2, %stride
  %6 = getelementptr i8, ptr %list, i64 %5
  %7 = load i64, ptr %6, align 4
  %8 = icmp eq i64 %7, %key
  %9 = load i64, ptr %1
  %10 = icmp ne i64 %9, 0
  %11 = xor i1 %8, true
  %12 = and i1 %10, %11
  br i1 %12, label %13, label %18

13:
  %14 = load ptr, ptr %0
  %15 = load i64, ptr %1
  %16 = insertvalue { ptr, i64 } poison, ptr %14, 0
  %17 = insertvalue { ptr, i64 } %16, i64 %15, 1
  ret { ptr, i64 } %17

18:
  %19 = load ptr, ptr %0
  %20 = select i1 %10, ptr %19, ptr %6
  store ptr %20, ptr %0
  %21 = load i64, ptr %1
  %22 = zext i1 %8 to i64
  %23 = add i64 %21, %22
  store i64 %23, ptr %1
  %24 = add nuw i64 %2, 1
  br label %next, !llvm.loop !2

25:
  %26 = load ptr, ptr %0
  %27 = load i64, ptr %1
  %28 = insertvalue { ptr, i64 } poison, ptr %26, 0
  %29 = insertvalue { ptr, i64 } %28, i64 %27, 1
  ret { ptr, i64 } %29
}

declare i64 @llvm.usub.sat.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
declare i32 @snprintf(ptr, i64, ptr, ...)

attributes #0 = { nounwind "probe-stack"="inline-asm" alwaysinline }
attributes #1 = { noinline nounwind "probe-stack"="inline-asm" }
attributes #2 = { nounwind }
attributes #3 = { noinline nounwind }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !1}
!3 = distinct !{!3, !1}

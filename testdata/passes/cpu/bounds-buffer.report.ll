; the host's data layout and triple

%struct = type { i32 }
%struct.1 = type { [0 x i32] }

@spv2ir.text = private unnamed_addr constant [10 x i8] c"no buffer\00"
@spv2ir.text.1 = private unnamed_addr constant [18 x i8] c"buffer 0:0 (data)\00"
@spv2ir.text.2 = private unnamed_addr constant [19 x i8] c"the push constants\00"
@spv2ir.text.3 = private unnamed_addr constant [28 x i8] c"a Workgroup variable (flag)\00"
@spv2ir.regions = private constant [4 x ptr] [ptr @spv2ir.text, ptr @spv2ir.text.1, ptr @spv2ir.text.2, ptr @spv2ir.text.3]
@spv2ir.text.4 = private unnamed_addr constant [107 x i8] c"out of bounds: invocation (%llu, %llu, %llu) accesses 4 bytes at offset %lld, outside the %llu bytes of %s\00"

define internal void @spv2ir.invocation(ptr %data, i64 %data.size, ptr %push, i64 %push.size, ptr %shared, i32 %local.x, i32 %local.y, i32 %local.z, ptr %group) #0 {
entry:
  %0 = call i64 @llvm.usub.sat.i64(i64 %push.size, i64 3)
  %1 = icmp uge i64 0, %0
  br i1 %1, label %2, label %3

2:
  call void @spv2ir.report(ptr %group, ptr @spv2ir.text.4, i64 0, i64 %push.size, i32 2, i32 0, i32 %local.x, i32 %local.y, i32 %local.z)
  unreachable

3:
  %n = load i32, ptr %push, align 4
  %4 = getelementptr %struct.1, ptr %data, i32 0, i32 0, i32 %n
  %5 = sext i32 %n to i64
  %6 = mul i64 %5, 4
  %7 = call i64 @llvm.usub.sat.i64(i64 %data.size, i64 3)
  %8 = icmp uge i64 %6, %7
  br i1 %8, label %9, label %10

9:
  call void @spv2ir.report(ptr %group, ptr @spv2ir.text.4, i64 %6, i64 %data.size, i32 1, i32 0, i32 %local.x, i32 %local.y, i32 %local.z)
  unreachable

10:
  %x = load i32, ptr %4, align 4
  store i32 %x, ptr %shared, align 4
  store i32 7, ptr %4, align 4
  ret void
}

define internal void @spv2ir.report(ptr %group, ptr %format, i64 %value, i64 %limit, i32 %region, i32 %element, i32 %x, i32 %y, i32 %z) #1 {
entry:
  %0 = alloca [512 x i8], align 1
  %1 = getelementptr [8 x i8], ptr @spv2ir.regions, i32 %region
  %2 = load ptr, ptr %1
  %3 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %0, i64 512, ptr %2, i32 %element)
  %4 = getelementptr i8, ptr %group, i64 40
  %5 = load i32, ptr %4
  %6 = zext i32 %5 to i64
  %7 = getelementptr i8, ptr %group, i64 64
  %8 = load i32, ptr %7
  %9 = zext i32 %8 to i64
  %10 = mul i64 %6, %9
  %11 = getelementptr i8, ptr %group, i64 16
  %12 = load i64, ptr %11
  %13 = add i64 %10, %12
  %14 = zext i32 %x to i64
  %15 = add i64 %13, %14
  %16 = getelementptr i8, ptr %group, i64 44
  %17 = load i32, ptr %16
  %18 = zext i32 %17 to i64
  %19 = getelementptr i8, ptr %group, i64 68
  %20 = load i32, ptr %19
  %21 = zext i32 %20 to i64
  %22 = mul i64 %18, %21
  %23 = getelementptr i8, ptr %group, i64 24
  %24 = load i64, ptr %23
  %25 = add i64 %22, %24
  %26 = zext i32 %y to i64
  %27 = add i64 %25, %26
  %28 = getelementptr i8, ptr %group, i64 48
  %29 = load i32, ptr %28
  %30 = zext i32 %29 to i64
  %31 = getelementptr i8, ptr %group, i64 72
  %32 = load i32, ptr %31
  %33 = zext i32 %32 to i64
  %34 = mul i64 %30, %33
  %35 = getelementptr i8, ptr %group, i64 32
  %36 = load i64, ptr %35
  %37 = add i64 %34, %36
  %38 = zext i32 %z to i64
  %39 = add i64 %37, %38
  %40 = load ptr, ptr %group
  %41 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %40, i64 512, ptr %format, i64 %15, i64 %27, i64 %39, i64 %value, i64 %limit, ptr %0)
  %42 = getelementptr i8, ptr %group, i64 8
  %43 = load ptr, ptr %42
  call void @_longjmp(ptr %43, i32 1)
  unreachable
}

declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !17 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2
declare !spirv.Op !18 void @spv2ir.guard(i1, i32, i64, i64, i32, i32, i32, i32, i32) #2
declare i32 @snprintf(ptr, i64, ptr, ...)
declare void @_longjmp(ptr, i32) #3

attributes #0 = { convergent nounwind }
attributes #1 = { cold noinline noreturn nounwind }
attributes #2 = { nounwind }
attributes #3 = { noreturn }

!spirv.EntryPoints = !{!12}
!spirv.ExecutionMode = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 2} ; Block
!1 = !{!0}
!2 = !{i32 35, i32 0} ; Offset 0
!3 = !{!2}
!4 = !{!"", !3, null, i32 poison}
!5 = !{!"", !1, !4}
!6 = !{i32 34, i32 0} ; DescriptorSet 0
!7 = !{i32 33, i32 0} ; Binding 0
!8 = !{!6, !7}
!9 = !{!"", !3, null, [0 x i32] poison, i32 4}
!10 = !{!"", !1, !9}
!11 = !{}
!12 = !{null, !"GLCompute", !"main", !11}
!13 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader"}
!16 = !{!"region"}
!17 = !{!"check"}
!18 = !{!"guard"}

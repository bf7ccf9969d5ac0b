; the host's data layout and triple

@spv.string = internal unnamed_addr addrspace(2) constant [21 x i8] c"%d is 50%% of %.1v2f\00"
@spv2ir.text = private unnamed_addr constant [3 x i8] c"%s\00"
@spv2ir.text.1 = private unnamed_addr constant [59 x i8] c"invocation (%llu, %llu, %llu): %lld is 50%% of %.1f, %.1f\0A\00"

define internal void @spv2ir.invocation() #0 {
entry:
  %0 = call i32 @spv2ir.group.id.i32(i32 0)
  %1 = call i32 @spv2ir.group.id.i32(i32 1)
  %2 = call i32 @spv2ir.group.id.i32(i32 2)
  %3 = zext i32 %0 to i64
  %4 = zext i32 %1 to i64
  %5 = zext i32 %2 to i64
  %6 = fpext float -2.0 to double
  %7 = fpext float -2.0 to double
  %8 = call i32 @spv2ir.group.id.i32(i32 2)
  %9 = zext i32 %8 to i64
  %10 = call i32 @spv2ir.group.count.i32(i32 1)
  %11 = zext i32 %10 to i64
  %12 = mul i64 %9, %11
  %13 = call i32 @spv2ir.group.id.i32(i32 1)
  %14 = zext i32 %13 to i64
  %15 = add i64 %12, %14
  %16 = call i32 @spv2ir.group.count.i32(i32 0)
  %17 = zext i32 %16 to i64
  %18 = mul i64 %15, %17
  %19 = call i32 @spv2ir.group.id.i32(i32 0)
  %20 = zext i32 %19 to i64
  %21 = add i64 %18, %20
  %22 = call i32 @spv2ir.message(i64 %21, i64 0, i64 %3, i64 %4, i64 %5, i64 -1, double %6, double %7)
  ret void
}

define weak i32 @spv2ir_print(i64 %workgroup, i64 %index, ptr %text) #1 {
entry:
  %0 = call i32 (ptr, ...) @printf(ptr @spv2ir.text, ptr %text)
  %1 = icmp slt i32 %0, 0
  %2 = sext i1 %1 to i32
  ret i32 %2
}

define internal i32 @spv2ir.message(i64 %workgroup, i64 %index, i64 %0, i64 %1, i64 %2, i64 %3, double %4, double %5) #2 {
entry:
  %6 = alloca [784 x i8], align 1
  %7 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %6, i64 784, ptr @spv2ir.text.1, i64 %0, i64 %1, i64 %2, i64 %3, double %4, double %5)
  %8 = call i32 @spv2ir_print(i64 %workgroup, i64 %index, ptr %6)
  %9 = icmp ne i32 %8, 0
  %10 = sext i1 %9 to i32
  ret i32 %10
}

declare !spirv.Op !0 spir_func void @_Z19__spirv_DebugPrintfPU3AS2ciDv2_f(ptr addrspace(2), i32, <2 x float>) #3
declare !spirv.Op !6 i32 @spv2ir.group.id.i32(i32) #4
declare i32 @printf(ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare !spirv.Op !7 i32 @spv2ir.group.count.i32(i32) #4

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind }
attributes #2 = { cold noinline nounwind "probe-stack"="inline-asm" }
attributes #3 = { nounwind willreturn memory(argmem: read, inaccessiblemem: readwrite) }
attributes #4 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!2}
!spirv.ExecutionMode = !{!3}
!spirv.MemoryModel = !{!4}
!spirv.Capabilities = !{!5}

!0 = !{i32 12, !"NonSemantic.DebugPrintf", i32 1} ; DebugPrintf
!1 = !{}
!2 = !{null, !"GLCompute", !"main", !1}
!3 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!4 = !{i32 0, i32 1} ; Logical GLSL450
!5 = !{!"Shader"}
!6 = !{!"group.id"}
!7 = !{!"group.count"}

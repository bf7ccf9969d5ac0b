target triple = "amdgcn-amd-amdhsa"

%struct = type { i32 }

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size, ptr addrspace(1) %fault) #0 {
entry:
  %0 = call i32 @spv2ir.local.id.i32(i32 0)
  %1 = call i64 @llvm.usub.sat.i64(i64 %data.size, i64 3)
  %2 = icmp uge i64 0, %1
  br i1 %2, label %fault.1, label %23

fault.1:
  %3 = cmpxchg ptr addrspace(1) %fault, i32 0, i32 1 syncscope("device") monotonic monotonic
  %4 = extractvalue { i32, i1 } %3, 1
  br i1 %4, label %5, label %22

5:
  %6 = getelementptr i8, ptr addrspace(1) %fault, i64 4
  store i32 1, ptr addrspace(1) %6
  %7 = getelementptr i8, ptr addrspace(1) %fault, i64 8
  store i32 0, ptr addrspace(1) %7
  %8 = call i32 @spv2ir.group.id.i32(i32 0)
  %9 = mul i32 %8, 64
  %10 = call i32 @spv2ir.local.id.i32(i32 0)
  %11 = add i32 %9, %10
  %12 = zext i32 %11 to i64
  %13 = getelementptr i8, ptr addrspace(1) %fault, i64 16
  store i64 %12, ptr addrspace(1) %13
  %14 = call i32 @spv2ir.group.id.i32(i32 1)
  %15 = zext i32 %14 to i64
  %16 = getelementptr i8, ptr addrspace(1) %fault, i64 24
  store i64 %15, ptr addrspace(1) %16
  %17 = call i32 @spv2ir.group.id.i32(i32 2)
  %18 = zext i32 %17 to i64
  %19 = getelementptr i8, ptr addrspace(1) %fault, i64 32
  store i64 %18, ptr addrspace(1) %19
  %20 = getelementptr i8, ptr addrspace(1) %fault, i64 40
  store i64 0, ptr addrspace(1) %20
  %21 = getelementptr i8, ptr addrspace(1) %fault, i64 48
  store i64 %data.size, ptr addrspace(1) %21
  br label %22

22:
  ret void

23:
  store i32 %0, ptr addrspace(11) %data, align 4
  ret void
}

declare !spirv.Op !16 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !17 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !18 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2
declare !spirv.Op !19 i32 @spv2ir.group.id.i32(i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind }

!spirv.EntryPoints = !{!12}
!spirv.ExecutionMode = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 2} ; Block
!6 = !{!5}
!7 = !{i32 35, i32 0} ; Offset 0
!8 = !{!7}
!9 = !{!"", !8, null, i32 poison}
!10 = !{!"", !6, !9}
!11 = !{null}
!12 = !{null, !"GLCompute", !"main", !11}
!13 = !{null, i32 17, i32 64, i32 1, i32 1} ; LocalSize 64 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader"}
!16 = !{!"local.id"}
!17 = !{!"region"}
!18 = !{!"check"}
!19 = !{!"group.id"}

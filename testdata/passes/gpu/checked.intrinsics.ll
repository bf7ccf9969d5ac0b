target triple = "amdgcn-amd-amdhsa"

%struct = type { i32 }

define amdgpu_kernel void @main(ptr addrspace(11) align 16 %data, i64 %buffer.size, ptr addrspace(1) %fault) #0 !reqd_work_group_size !20 {
entry:
  br label %0

0:
  %1 = call i32 @llvm.amdgcn.workitem.id.x()
  %2 = call i64 @llvm.usub.sat.i64(i64 %buffer.size, i64 3)
  %3 = icmp uge i64 0, %2
  br i1 %3, label %fault.1, label %24

fault.1:
  %4 = cmpxchg ptr addrspace(1) %fault, i32 0, i32 1 syncscope("agent") monotonic monotonic
  %5 = extractvalue { i32, i1 } %4, 1
  br i1 %5, label %6, label %23

6:
  %7 = getelementptr i8, ptr addrspace(1) %fault, i64 4
  store i32 1, ptr addrspace(1) %7
  %8 = getelementptr i8, ptr addrspace(1) %fault, i64 8
  store i32 0, ptr addrspace(1) %8
  %9 = call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = mul i32 %9, 64
  %11 = call i32 @llvm.amdgcn.workitem.id.x()
  %12 = add i32 %10, %11
  %13 = zext i32 %12 to i64
  %14 = getelementptr i8, ptr addrspace(1) %fault, i64 16
  store i64 %13, ptr addrspace(1) %14
  %15 = call i32 @llvm.amdgcn.workgroup.id.y()
  %16 = zext i32 %15 to i64
  %17 = getelementptr i8, ptr addrspace(1) %fault, i64 24
  store i64 %16, ptr addrspace(1) %17
  %18 = call i32 @llvm.amdgcn.workgroup.id.z()
  %19 = zext i32 %18 to i64
  %20 = getelementptr i8, ptr addrspace(1) %fault, i64 32
  store i64 %19, ptr addrspace(1) %20
  %21 = getelementptr i8, ptr addrspace(1) %fault, i64 40
  store i64 0, ptr addrspace(1) %21
  %22 = getelementptr i8, ptr addrspace(1) %fault, i64 48
  store i64 %buffer.size, ptr addrspace(1) %22
  br label %23

23:
  ret void

24:
  store i32 %1, ptr addrspace(11) %data, align 4
  ret void
}

declare !spirv.Op !16 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !17 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare i64 @llvm.usub.sat.i64(i64, i64)
declare !spirv.Op !18 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2
declare !spirv.Op !19 i32 @spv2ir.group.id.i32(i32) #1
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workgroup.id.y()
declare i32 @llvm.amdgcn.workgroup.id.z()

attributes #0 = { convergent nounwind "target-cpu"="gfx942" "amdgpu-flat-work-group-size"="64,64" "uniform-work-group-size"="true" }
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
!20 = !{i32 64, i32 1, i32 1}

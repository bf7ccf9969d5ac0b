; the host's data layout and triple

@LocalInvocationIndex = external addrspace(7) constant i32, align 4, !spirv.Decorations !1
@spv.Workgroup = internal addrspace(3) externally_initialized global i32 undef, align 4

define internal void @spv2ir.invocation() #0 {
entry:
  %0 = alloca i32
  %1 = alloca i32
  %2 = alloca i32
  %3 = alloca i32
  %4 = call i32 @spv2ir.local.id.i32(i32 0)
  %5 = call i32 @spv2ir.local.id.i32(i32 0)
  %6 = and i32 %5, 7
  %7 = shl i32 1, %6
  %8 = sub i32 %7, 1
  store i32 %7, ptr %0
  %9 = call i32 @spv2ir.ballot.i32(i1 true)
  store i32 %9, ptr %1
  br label %again

again:
  %10 = load i32, ptr %1
  %11 = call i32 @llvm.cttz.i32(i32 %10, i1 false)
  %12 = sub i32 %10, 1
  %13 = and i32 %10, %12
  %14 = load i32, ptr %0
  %15 = and i32 %11, 7
  %16 = call i32 @spv2ir.shuffle.i32(i32 %4, i32 %15)
  %17 = xor i32 %10, %13
  %18 = icmp eq i32 %4, %16
  %19 = or i32 %14, %17
  %20 = select i1 %18, i32 %19, i32 %14
  store i32 %20, ptr %0
  store i32 %13, ptr %1
  %21 = icmp eq i32 %13, 0
  br i1 %21, label %22, label %again

22:
  %23 = load i32, ptr %0
  %24 = insertelement <4 x i32> poison, i32 %23, i32 0
  %25 = insertelement <4 x i32> %24, i32 0, i32 1
  %26 = insertelement <4 x i32> %25, i32 0, i32 2
  %27 = insertelement <4 x i32> %26, i32 0, i32 3
  %28 = and i32 %23, 255
  store i32 0, ptr %2
  %29 = call i32 @spv2ir.ballot.i32(i1 true)
  store i32 %29, ptr %3
  br label %again.1

again.1:
  %30 = load i32, ptr %3
  %31 = call i32 @llvm.cttz.i32(i32 %30, i1 false)
  %32 = sub i32 %30, 1
  %33 = and i32 %30, %32
  %34 = load i32, ptr %2
  %35 = and i32 %31, 7
  %36 = call i32 @spv2ir.shuffle.i32(i32 %4, i32 %35)
  %37 = xor i32 %30, %33
  %38 = and i32 %28, %37
  %39 = icmp ne i32 %38, 0
  %40 = add i32 %34, %36
  %41 = select i1 %39, i32 %40, i32 %34
  store i32 %41, ptr %2
  store i32 %33, ptr %3
  %42 = icmp eq i32 %33, 0
  br i1 %42, label %43, label %again.1

43:
  %44 = load i32, ptr %2
  store i32 %44, ptr addrspace(3) @spv.Workgroup, align 4
  ret void
}

declare !spirv.Op !2 spir_func <4 x i32> @_Z35__spirv_GroupNonUniformPartitionEXTi(i32) #1
declare !spirv.Op !3 spir_func i32 @_Z27__spirv_GroupNonUniformIAddiiiDv4_j(i32, i32, i32, <4 x i32>) #1
declare !spirv.Op !10 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !11 i32 @spv2ir.ballot.i32(i1) #3
declare i32 @llvm.cttz.i32(i32, i1)
declare !spirv.Op !12 i32 @spv2ir.shuffle.i32(i32, i32) #3

attributes #0 = { convergent nounwind }
attributes #1 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { convergent nounwind willreturn }

!spirv.EntryPoints = !{!5}
!spirv.ExecutionMode = !{!6}
!spirv.MemoryModel = !{!7}
!spirv.Capabilities = !{!8}
!spirv.Extensions = !{!9}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 5296} ; OpGroupNonUniformPartitionEXT
!3 = !{i32 349} ; OpGroupNonUniformIAdd
!4 = !{ptr addrspace(7) @LocalInvocationIndex}
!5 = !{null, !"GLCompute", !"main", !4}
!6 = !{null, i32 17, i32 8, i32 1, i32 1} ; LocalSize 8 1 1
!7 = !{i32 0, i32 1} ; Logical GLSL450
!8 = !{!"Shader", !"GroupNonUniformPartitionedEXT"}
!9 = !{!"SPV_EXT_shader_subgroup_partitioned"}
!10 = !{!"local.id"}
!11 = !{!"ballot"}
!12 = !{!"shuffle"}

; the host's data layout and triple

%struct = type { [0 x float] }

@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !8
@spv2ir.tile = internal addrspace(3) global [32 x i8] undef, align 8

define internal void @spv2ir.invocation() #0 {
entry:
  %components = alloca [2 x float]
  %components.1 = alloca [2 x float]
  %components.2 = alloca [2 x float]
  %components.3 = alloca [2 x float]
  br label %next

next:
  %0 = phi i32 [ 0, %entry ], [ %16, %2 ]
  %1 = icmp ult i32 %0, 2
  br i1 %1, label %2, label %17

2:
  %3 = call i32 @spv2ir.local.id.i32(i32 0)
  %4 = mul i32 %0, 2
  %5 = add i32 %4, %3
  %6 = udiv i32 %5, 2
  %7 = urem i32 %5, 2
  %8 = zext i32 %6 to i64
  %9 = mul i64 %8, 8
  %10 = zext i32 %7 to i64
  %11 = mul i64 %10, 4
  %12 = add i64 %9, %11
  %13 = getelementptr i8, ptr addrspace(11) @data, i64 %12
  %14 = load float, ptr addrspace(11) %13, align 4
  %15 = getelementptr float, ptr %components, i32 %0
  store float %14, ptr %15, !spv2ir.trusted !21
  %16 = add nuw i32 %0, 1
  br label %next

17:
  %18 = load [2 x float], ptr %components
  %19 = getelementptr i8, ptr addrspace(3) @spv2ir.tile, i64 16
  store [2 x float] %18, ptr %components.1
  br label %next.1

next.1:
  %20 = phi i32 [ 0, %17 ], [ %29, %22 ]
  %21 = icmp ult i32 %20, 2
  br i1 %21, label %22, label %30

22:
  %23 = call i32 @spv2ir.local.id.i32(i32 0)
  %24 = mul i32 %20, 2
  %25 = add i32 %24, %23
  %26 = getelementptr float, ptr %components.1, i32 %20
  %27 = load float, ptr %26, !spv2ir.trusted !21
  %28 = getelementptr float, ptr addrspace(3) @spv2ir.tile, i32 %25
  store float %27, ptr addrspace(3) %28, !spv2ir.trusted !21
  %29 = add nuw i32 %20, 1
  br label %next.1

30:
  store [2 x float] [float 0.5, float 0.5], ptr %components.2
  br label %next.2

next.2:
  %31 = phi i32 [ 0, %30 ], [ %40, %33 ]
  %32 = icmp ult i32 %31, 2
  br i1 %32, label %33, label %41

33:
  %34 = call i32 @spv2ir.local.id.i32(i32 0)
  %35 = mul i32 %31, 2
  %36 = add i32 %35, %34
  %37 = getelementptr float, ptr %components.2, i32 %31
  %38 = load float, ptr %37, !spv2ir.trusted !21
  %39 = getelementptr float, ptr addrspace(3) %19, i32 %36
  store float %38, ptr addrspace(3) %39, !spv2ir.trusted !21
  %40 = add nuw i32 %31, 1
  br label %next.2

41:
  fence syncscope("subgroup") release
  call void @spv2ir.barrier.subgroup()
  fence syncscope("subgroup") acquire
  store [2 x float] zeroinitializer, ptr %components.3
  br label %next.3

next.3:
  %42 = phi i32 [ 0, %41 ], [ %70, %65 ]
  %43 = icmp ult i32 %42, 2
  br i1 %43, label %44, label %71

44:
  %45 = call i32 @spv2ir.local.id.i32(i32 0)
  %46 = mul i32 %42, 2
  %47 = add i32 %46, %45
  %48 = udiv i32 %47, 2
  %49 = urem i32 %47, 2
  br label %next.4

next.4:
  %50 = phi float [ 0.0, %44 ], [ %63, %53 ]
  %51 = phi i32 [ 0, %44 ], [ %64, %53 ]
  %52 = icmp ult i32 %51, 2
  br i1 %52, label %53, label %65

53:
  %54 = mul i32 %48, 2
  %55 = add i32 %54, %51
  %56 = getelementptr float, ptr addrspace(3) @spv2ir.tile, i32 %55
  %57 = load float, ptr addrspace(3) %56, !spv2ir.trusted !21
  %58 = mul i32 %51, 2
  %59 = add i32 %58, %49
  %60 = getelementptr float, ptr addrspace(3) %19, i32 %59
  %61 = load float, ptr addrspace(3) %60, !spv2ir.trusted !21
  %62 = fmul float %57, %61
  %63 = fadd float %50, %62
  %64 = add nuw i32 %51, 1
  br label %next.4

65:
  %66 = getelementptr float, ptr %components.3, i32 %42
  %67 = load float, ptr %66, !spv2ir.trusted !21
  %68 = fadd float %50, %67
  %69 = getelementptr float, ptr %components, i32 %42
  store float %68, ptr %69, !spv2ir.trusted !21
  %70 = add nuw i32 %42, 1
  br label %next.3

71:
  %72 = load [2 x float], ptr %components
  fence syncscope("subgroup") release
  call void @spv2ir.barrier.subgroup()
  fence syncscope("subgroup") acquire
  fence syncscope("subgroup") release
  call void @spv2ir.barrier.subgroup()
  fence syncscope("subgroup") acquire
  store [2 x float] %72, ptr %components.2
  br label %next.5

next.5:
  %73 = phi i32 [ 0, %71 ], [ %89, %75 ]
  %74 = icmp ult i32 %73, 2
  br i1 %74, label %75, label %90

75:
  %76 = call i32 @spv2ir.local.id.i32(i32 0)
  %77 = mul i32 %73, 2
  %78 = add i32 %77, %76
  %79 = getelementptr float, ptr %components.2, i32 %73
  %80 = load float, ptr %79, !spv2ir.trusted !21
  %81 = udiv i32 %78, 2
  %82 = urem i32 %78, 2
  %83 = zext i32 %81 to i64
  %84 = mul i64 %83, 4
  %85 = zext i32 %82 to i64
  %86 = mul i64 %85, 8
  %87 = add i64 %84, %86
  %88 = getelementptr i8, ptr addrspace(11) @data, i64 %87
  store float %80, ptr addrspace(11) %88, align 4
  %89 = add nuw i32 %73, 1
  br label %next.5

90:
  fence syncscope("subgroup") release
  call void @spv2ir.barrier.subgroup()
  fence syncscope("subgroup") acquire
  ret void
}

declare !spirv.Op !9 !spirv.Element !10 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 0) @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_2_2_0PU4AS11fii(ptr addrspace(11), i32, i32) #1
declare !spirv.Op !11 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 1) @spv2ir.splat.CooperativeMatrixKHR_float_3_2_2_1.float(float) #2
declare !spirv.Op !12 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 2) @_Z34__spirv_CooperativeMatrixMulAddKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_2_2_0PU3AS143__spirv_CooperativeMatrixKHR__float_3_2_2_1PU3AS143__spirv_CooperativeMatrixKHR__float_3_2_2_2(target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 0), target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 1), target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 2)) #3
declare !spirv.Op !13 !spirv.Element !10 spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU4AS11fPU3AS143__spirv_CooperativeMatrixKHR__float_3_2_2_2ii(ptr addrspace(11), target("spirv.CooperativeMatrixKHR", float, 3, 2, 2, 2), i32, i32) #4
declare !spirv.Op !20 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !22 void @spv2ir.barrier.subgroup() #0

attributes #0 = { convergent nounwind }
attributes #1 = { convergent nounwind willreturn memory(read, inaccessiblemem: readwrite) }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { convergent nounwind willreturn memory(none) }
attributes #4 = { convergent nounwind willreturn }

!spirv.EntryPoints = !{!15}
!spirv.ExecutionMode = !{!16}
!spirv.MemoryModel = !{!17}
!spirv.Capabilities = !{!18}
!spirv.Extensions = !{!19}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, [0 x float] poison, i32 4}
!8 = !{!"", !4, !7}
!9 = !{i32 4457} ; OpCooperativeMatrixLoadKHR
!10 = !{float poison}
!11 = !{!"splat"}
!12 = !{i32 4459} ; OpCooperativeMatrixMulAddKHR
!13 = !{i32 4458} ; OpCooperativeMatrixStoreKHR
!14 = !{ptr addrspace(11) @data}
!15 = !{null, !"GLCompute", !"main", !14}
!16 = !{null, i32 17, i32 2, i32 1, i32 1} ; LocalSize 2 1 1
!17 = !{i32 0, i32 3} ; Logical Vulkan
!18 = !{!"Shader", !"VulkanMemoryModel", !"CooperativeMatrixKHR"}
!19 = !{!"SPV_KHR_cooperative_matrix"}
!20 = !{!"local.id"}
!21 = !{}
!22 = !{!"barrier.subgroup"}

target datalayout = "e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv32-unknown-unknown"

%ndrange_t = type { i32, [3 x i32], [3 x i32], [3 x i32] }

@pipe = private addrspace(1) global [3 x i32] [i32 4, i32 4, i32 16]
@pipe.1 = private addrspace(1) global [3 x i32] [i32 4, i32 4, i32 16]

define internal spir_func void @child.body(ptr addrspace(4) %0) #0 {
entry:
  %1 = call spir_func target("spirv.PipeStorage") @spv2ir.pipe.storage.PipeStorage.p1(ptr addrspace(1) @pipe)
  %2 = call spir_func target("spirv.PipeStorage") @spv2ir.pipe.storage.PipeStorage.p1(ptr addrspace(1) @pipe.1)
  %3 = call spir_func target("spirv.Pipe", 0) @_Z33__spirv_CreatePipeFromPipeStoragePU3AS119__spirv_PipeStorage(target("spirv.PipeStorage") %1)
  %4 = call spir_func target("spirv.Pipe", 0) @_Z33__spirv_CreatePipeFromPipeStoragePU3AS119__spirv_PipeStorage(target("spirv.PipeStorage") %2)
  ret void
}

define internal spir_func void @parent.body(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, target("spirv.Pipe", 0) %2, ptr addrspace(4) %3) #1 {
entry:
  %4 = alloca [2 x i32], align 4
  %5 = alloca [2 x i32], align 4
  %6 = alloca [2 x i32], align 4
  %7 = alloca %ndrange_t, align 4
  %8 = alloca %ndrange_t, align 4
  %9 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 36)
  %10 = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Sampler") %9)
  %11 = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_iif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %10, <2 x i32> zeroinitializer, i32 2, float 0.0)
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, <2 x i32> zeroinitializer, <4 x float> %11)
  %12 = call spir_func i32 @_Z16__spirv_ReadPipePU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0) %2, ptr addrspace(4) %3, i32 4, i32 4)
  %13 = call spir_func target("spirv.Queue") @_Z23__spirv_GetDefaultQueuev()
  store [2 x i32] [i32 4, i32 4], ptr %4, align 4
  store [2 x i32] [i32 4, i32 4], ptr %5, align 4
  store [2 x i32] [i32 4, i32 4], ptr %6, align 4
  call spir_func void @_Z23__spirv_BuildNDRange_2DPiS_S_(ptr sret(%ndrange_t) %7, ptr %4, ptr %5, ptr %6)
  %14 = load %ndrange_t, ptr %7, align 4
  store %ndrange_t %14, ptr %8, align 4
  %15 = call spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4cii(target("spirv.Queue") %13, i32 0, ptr %8, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @child, ptr addrspace(4) %3, i32 4, i32 4)
  %16 = call spir_func i32 @_Z30__spirv_GetKernelWorkGroupSizeU13block_pointerFvvEPU3AS4cii(ptr @child, ptr addrspace(4) %3, i32 4, i32 4)
  ret void
}

define spir_kernel void @child(ptr addrspace(4) %0) #2 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
entry:
  call spir_func void @child.body(ptr addrspace(4) %0)
  ret void
}

define spir_kernel void @parent(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, target("spirv.Pipe", 0) %2, ptr addrspace(4) %3) #3 !kernel_arg_addr_space !10 !kernel_arg_access_qual !11 !kernel_arg_type !12 !kernel_arg_base_type !12 !kernel_arg_type_qual !13 {
entry:
  call spir_func void @parent.body(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, target("spirv.Pipe", 0) %2, ptr addrspace(4) %3)
  ret void
}

declare !spirv.Op !0 spir_func target("spirv.PipeStorage") @spv2ir.pipe.storage.PipeStorage.p1(ptr addrspace(1)) #4
declare !spirv.Op !1 spir_func target("spirv.Pipe", 0) @_Z33__spirv_CreatePipeFromPipeStoragePU3AS119__spirv_PipeStorage(target("spirv.PipeStorage")) #0
declare target("spirv.Sampler") @__translate_sampler_initializer(i32) #4
declare !spirv.Op !2 spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler")) #4
declare !spirv.Op !3 spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_iif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>, i32, float) #5
declare !spirv.Op !4 spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x float>) #6
declare !spirv.Op !5 spir_func i32 @_Z16__spirv_ReadPipePU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32) #0
declare !spirv.Op !6 spir_func target("spirv.Queue") @_Z23__spirv_GetDefaultQueuev() #7
declare !spirv.Op !7 spir_func void @_Z23__spirv_BuildNDRange_2DPiS_S_(ptr sret(%ndrange_t), ptr, ptr, ptr) #8
declare !spirv.Op !8 spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4cii(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32) #7
declare !spirv.Op !9 spir_func i32 @_Z30__spirv_GetKernelWorkGroupSizeU13block_pointerFvvEPU3AS4cii(ptr, ptr addrspace(4), i32, i32) #7

attributes #0 = { nounwind }
attributes #1 = { nounwind convergent }
attributes #2 = { nounwind nobuiltin }
attributes #3 = { nounwind nobuiltin convergent }
attributes #4 = { nounwind willreturn memory(none) }
attributes #5 = { nounwind willreturn memory(read) }
attributes #6 = { nounwind willreturn }
attributes #7 = { convergent nounwind }
attributes #8 = { nounwind willreturn memory(argmem: readwrite) }

!spirv.EntryPoints = !{!15, !20}
!spirv.MemoryModel = !{!21}
!spirv.Capabilities = !{!22}

!0 = !{!"pipe.storage"}
!1 = !{i32 324} ; OpCreatePipeFromPipeStorage
!2 = !{i32 86} ; OpSampledImage
!3 = !{i32 88} ; OpImageSampleExplicitLod
!4 = !{i32 99} ; OpImageWrite
!5 = !{i32 274} ; OpReadPipe
!6 = !{i32 303} ; OpGetDefaultQueue
!7 = !{i32 304} ; OpBuildNDRange
!8 = !{i32 292} ; OpEnqueueKernel
!9 = !{i32 295} ; OpGetKernelWorkGroupSize
!10 = !{i32 1, i32 1, i32 1, i32 4}
!11 = !{!"read_only", !"write_only", !"read_only", !"none"}
!12 = !{!"image2d_t", !"image2d_t", !"pipe", !"char*"}
!13 = !{!"", !"", !"pipe", !""}
!14 = !{}
!15 = !{ptr @parent, !"Kernel", !"parent", !14}
!16 = !{i32 4}
!17 = !{!"none"}
!18 = !{!"char*"}
!19 = !{!""}
!20 = !{ptr @child, !"Kernel", !"child", !14}
!21 = !{i32 1, i32 2} ; Physical32 OpenCL
!22 = !{!"Addresses", !"Kernel", !"Int8", !"GenericPointer", !"ImageBasic", !"LiteralSampler", !"Pipes", !"PipeStorage", !"DeviceEnqueue"}

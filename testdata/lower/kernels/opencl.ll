target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

@GlobalInvocationId = external addrspace(7) constant <3 x i64>, align 32, !spirv.Decorations !10
@WorkDim = external addrspace(7) constant i32, align 4, !spirv.Decorations !12
@format = internal addrspace(2) constant [3 x i8] c"%d\00", align 1

define spir_func void @work.body(ptr addrspace(1) noalias align 16 %data, ptr addrspace(1) nocapture %halves, i8 signext %tag) #0 !spirv.ParameterDecorations !8 {
entry:
  %0 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  %1 = insertelement <3 x i64> poison, i64 %0, i32 0
  %2 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1)
  %3 = insertelement <3 x i64> %1, i64 %2, i32 1
  %4 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 2)
  %5 = insertelement <3 x i64> %3, i64 %4, i32 2
  %6 = extractelement <3 x i64> %5, i32 0
  %7 = getelementptr <3 x i64>, ptr addrspace(7) @GlobalInvocationId, i32 0, i32 1
  %8 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1)
  %9 = call spir_func i32 @_Z22__spirv_BuiltInWorkDimv()
  %10 = getelementptr [3 x float], ptr addrspace(1) %data, i64 %6
  %11 = load <3 x float>, ptr addrspace(1) %10, align 4
  %12 = call nnan spir_func <3 x float> @_Z15__spirv_ocl_sinDv3_f(<3 x float> %11)
  %13 = getelementptr [4 x half], ptr addrspace(1) %halves, i64 %8
  %14 = load <3 x half>, ptr addrspace(1) %13, align 8
  %15 = fpext <3 x half> %14 to <3 x float>
  %16 = call <3 x float> @llvm.maxnum.v3f32(<3 x float> %12, <3 x float> %15)
  %17 = getelementptr [3 x half], ptr addrspace(1) %halves, i64 %6
  %18 = fptrunc <3 x float> %16 to <3 x half>
  %19 = fpext <3 x half> %18 to <3 x float>
  %20 = fcmp olt <3 x float> %19, %16
  %21 = fcmp ogt <3 x float> %19, %16
  %22 = bitcast <3 x half> %18 to <3 x i16>
  %23 = icmp slt <3 x i16> %22, zeroinitializer
  %24 = select <3 x i1> %23, <3 x i1> %20, <3 x i1> %21
  %25 = add <3 x i16> %22, splat (i16 -1)
  %26 = select <3 x i1> %24, <3 x i16> %25, <3 x i16> %22
  %27 = bitcast <3 x i16> %26 to <3 x half>
  store <3 x half> %27, ptr addrspace(1) %17, align 2
  %28 = extractelement <3 x float> %16, i32 2
  %29 = addrspacecast ptr addrspace(1) %data to ptr addrspace(4)
  %30 = call spir_func float @_Z17__spirv_ocl_fractfPU3AS4f(float %28, ptr addrspace(4) %29)
  %31 = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4fi(ptr addrspace(4) %29, i32 5)
  store float %30, ptr addrspace(1) %31, align 4
  %32 = call spir_func i32 @_Z21__spirv_ocl_u_mad_satjjj(i32 %9, i32 %9, i32 %9)
  %33 = call spir_func i32 @_Z17__spirv_GroupUMiniij(i32 2, i32 0, i32 %32)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  %printed = call spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2) @format, i32 %33)
  ret void
}

define internal spir_func void @work.body.1(ptr addrspace(1) noalias %0, ptr addrspace(1) %1, i8 %2) #1 {
entry:
  call spir_func void @work.body(ptr addrspace(1) noalias align 16 %0, ptr addrspace(1) nocapture %1, i8 signext %2)
  ret void
}

define spir_kernel void @work(ptr addrspace(1) noalias %0, ptr addrspace(1) %1, i8 %2) #0 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !15 !kernel_arg_base_type !15 !kernel_arg_type_qual !16 !reqd_work_group_size !17 {
entry:
  call spir_func void @work.body.1(ptr addrspace(1) noalias %0, ptr addrspace(1) %1, i8 %2)
  ret void
}

declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #2
declare spir_func i32 @_Z22__spirv_BuiltInWorkDimv() #2
declare spir_func <3 x float> @_Z15__spirv_ocl_sinDv3_f(<3 x float>) #2
declare <3 x float> @llvm.maxnum.v3f32(<3 x float>, <3 x float>)
declare spir_func float @_Z17__spirv_ocl_fractfPU3AS4f(float, ptr addrspace(4)) #3
declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4fi(ptr addrspace(4), i32) #2
declare spir_func i32 @_Z21__spirv_ocl_u_mad_satjjj(i32, i32, i32) #2
declare spir_func i32 @_Z17__spirv_GroupUMiniij(i32, i32, i32) #4
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) #5
declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2), i32) #6

attributes #0 = { nounwind nobuiltin convergent }
attributes #1 = { nounwind convergent }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #5 = { convergent nounwind }
attributes #6 = { nounwind willreturn }

!spirv.EntryPoints = !{!19}
!spirv.ExecutionMode = !{!20}
!spirv.MemoryModel = !{!21}
!spirv.Capabilities = !{!22}

!0 = !{i32 38, i32 4}
!1 = !{i32 44, i32 16}
!2 = !{!0, !1}
!3 = !{i32 38, i32 5}
!4 = !{i32 21}
!5 = !{!3, !4}
!6 = !{i32 38, i32 1}
!7 = !{!6}
!8 = !{!2, !5, !7}
!9 = !{i32 11, i32 28}
!10 = !{!9}
!11 = !{i32 11, i32 30}
!12 = !{!11}
!13 = !{i32 1, i32 1, i32 0}
!14 = !{!"none", !"none", !"none"}
!15 = !{!"float*", !"half*", !"char"}
!16 = !{!"restrict", !"", !""}
!17 = !{i32 8, i32 4, i32 1}
!18 = !{ptr addrspace(7) @GlobalInvocationId, ptr addrspace(7) @WorkDim}
!19 = !{ptr @work, !"Kernel", !"work", !18}
!20 = !{ptr @work, i32 17, i32 8, i32 4, i32 1}
!21 = !{i32 2, i32 2}
!22 = !{!"Addresses", !"Kernel", !"Linkage", !"Int64", !"Int8", !"Float16Buffer", !"GenericPointer", !"Groups"}

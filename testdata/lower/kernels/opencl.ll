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
  %6 = getelementptr <3 x i64>, ptr addrspace(7) @GlobalInvocationId, i32 0, i32 1
  %7 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1)
  %8 = call spir_func i32 @_Z22__spirv_BuiltInWorkDimv()
  %9 = getelementptr [3 x float], ptr addrspace(1) %data, i64 %0
  %10 = load <3 x float>, ptr addrspace(1) %9, align 4
  %11 = call nnan spir_func <3 x float> @_Z15__spirv_ocl_sinDv3_f(<3 x float> %10)
  %12 = getelementptr [4 x half], ptr addrspace(1) %halves, i64 %7
  %13 = load volatile <3 x half>, ptr addrspace(1) %12, align 8
  %14 = fpext <3 x half> %13 to <3 x float>
  %15 = call <3 x float> @llvm.maxnum.v3f32(<3 x float> %11, <3 x float> %14)
  %16 = getelementptr [3 x half], ptr addrspace(1) %halves, i64 %0
  %17 = fptrunc <3 x float> %15 to <3 x half>
  %18 = fpext <3 x half> %17 to <3 x float>
  %19 = call <3 x float> @llvm.fabs.v3f32(<3 x float> %18)
  %20 = call <3 x float> @llvm.fabs.v3f32(<3 x float> %15)
  %21 = fcmp ogt <3 x float> %19, %20
  %22 = sext <3 x i1> %21 to <3 x i16>
  %23 = bitcast <3 x half> %17 to <3 x i16>
  %24 = add <3 x i16> %23, %22
  %25 = bitcast <3 x i16> %24 to <3 x half>
  store volatile <3 x half> %25, ptr addrspace(1) %16, align 2
  %26 = extractelement <3 x float> %15, i32 2
  %27 = addrspacecast ptr addrspace(1) %data to ptr addrspace(4)
  %28 = call spir_func float @_Z17__spirv_ocl_fractfPU3AS4f(float %26, ptr addrspace(4) %27)
  %29 = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4fi(ptr addrspace(4) %27, i32 5)
  store float %28, ptr addrspace(1) %29, align 4
  %30 = call spir_func i32 @_Z21__spirv_ocl_u_mad_satjjj(i32 %8, i32 %8, i32 %8)
  %31 = call spir_func i32 @_Z17__spirv_GroupUMiniij(i32 2, i32 0, i32 %30)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  %printed = call spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2) @format, i32 %31)
  ret void
}

define internal spir_func void @work.body.1(ptr addrspace(1) noalias %0, ptr addrspace(1) %1, i8 %2) #1 {
entry:
  call spir_func void @work.body(ptr addrspace(1) noalias align 16 %0, ptr addrspace(1) nocapture %1, i8 signext %2)
  ret void
}

define spir_kernel void @work(ptr addrspace(1) noalias %0, ptr addrspace(1) %1, i8 %2) #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !22 !kernel_arg_type !23 !kernel_arg_base_type !23 !kernel_arg_type_qual !24 !reqd_work_group_size !25 {
entry:
  call spir_func void @work.body.1(ptr addrspace(1) noalias %0, ptr addrspace(1) %1, i8 %2)
  ret void
}

declare !spirv.Op !13 !spirv.Decorations !10 spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #2
declare !spirv.Op !13 !spirv.Decorations !12 spir_func i32 @_Z22__spirv_BuiltInWorkDimv() #2
declare !spirv.Op !14 spir_func <3 x float> @_Z15__spirv_ocl_sinDv3_f(<3 x float>) #2
declare <3 x float> @llvm.maxnum.v3f32(<3 x float>, <3 x float>)
declare <3 x float> @llvm.fabs.v3f32(<3 x float>)
declare !spirv.Op !15 spir_func float @_Z17__spirv_ocl_fractfPU3AS4f(float, ptr addrspace(4)) #3
declare !spirv.Op !16 spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4fi(ptr addrspace(4), i32) #2
declare !spirv.Op !17 spir_func i32 @_Z21__spirv_ocl_u_mad_satjjj(i32, i32, i32) #2
declare !spirv.Op !18 spir_func i32 @_Z17__spirv_GroupUMiniij(i32, i32, i32) #4
declare !spirv.Op !19 spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) #5
declare !spirv.Op !20 spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2), i32) #6

attributes #0 = { nounwind nobuiltin convergent }
attributes #1 = { nounwind convergent }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #5 = { convergent nounwind }
attributes #6 = { nounwind willreturn }

!spirv.EntryPoints = !{!27}
!spirv.ExecutionMode = !{!28}
!spirv.MemoryModel = !{!29}
!spirv.Capabilities = !{!30}

!0 = !{i32 38, i32 4} ; FuncParamAttr NoAlias
!1 = !{i32 44, i32 16} ; Alignment 16
!2 = !{!0, !1}
!3 = !{i32 38, i32 5} ; FuncParamAttr NoCapture
!4 = !{i32 21} ; Volatile
!5 = !{!3, !4}
!6 = !{i32 38, i32 1} ; FuncParamAttr Sext
!7 = !{!6}
!8 = !{!2, !5, !7}
!9 = !{i32 11, i32 28} ; BuiltIn GlobalInvocationId
!10 = !{!9}
!11 = !{i32 11, i32 30} ; BuiltIn WorkDim
!12 = !{!11}
!13 = !{!"builtin"}
!14 = !{i32 12, !"OpenCL.std", i32 57} ; sin
!15 = !{i32 12, !"OpenCL.std", i32 30} ; fract
!16 = !{i32 123} ; OpGenericCastToPtrExplicit
!17 = !{i32 12, !"OpenCL.std", i32 154} ; u_mad_sat
!18 = !{i32 267} ; OpGroupUMin
!19 = !{i32 224} ; OpControlBarrier
!20 = !{i32 12, !"OpenCL.std", i32 184} ; printf
!21 = !{i32 1, i32 1, i32 0}
!22 = !{!"none", !"none", !"none"}
!23 = !{!"float*", !"half*", !"char"}
!24 = !{!"restrict", !"", !""}
!25 = !{i32 8, i32 4, i32 1}
!26 = !{ptr addrspace(7) @GlobalInvocationId, ptr addrspace(7) @WorkDim}
!27 = !{ptr @work, !"Kernel", !"work", !26}
!28 = !{ptr @work, i32 17, i32 8, i32 4, i32 1} ; LocalSize 8 4 1
!29 = !{i32 2, i32 2} ; Physical64 OpenCL
!30 = !{!"Addresses", !"Kernel", !"Linkage", !"Int64", !"Int8", !"Float16Buffer", !"GenericPointer", !"Groups"}

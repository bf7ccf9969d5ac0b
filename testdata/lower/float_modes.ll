target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { float, half, half }

@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !14

define internal spir_func void @spv.work() #0 {
entry:
  %0 = fptrunc float 0x3FF00F0000000000 to half
  %1 = load float, ptr addrspace(11) @data, align 4
  %square = fmul float %1, %1
  store float %square, ptr addrspace(11) @data, align 4
  %2 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 1
  store half %0, ptr addrspace(11) %2, align 2
  %3 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 2
  %nearest = fptrunc float 0x3FF00F0000000000 to half, !spirv.Decorations !17
  store half %nearest, ptr addrspace(11) %3, align 2
  ret void
}

define spir_func void @plain() #1 {
entry:
  call spir_func void @spv.work()
  ret void
}

define spir_func void @truncating() #1 {
entry:
  call spir_func void @spv.work.1()
  ret void
}

define spir_func void @flushing() #1 {
entry:
  call spir_func void @spv.work.2()
  ret void
}

define internal spir_func void @spv.work.1() #0 {
entry:
  %0 = fptrunc float 0x3FF00F0000000000 to half
  %1 = fpext half %0 to float
  %2 = call float @llvm.fabs.f32(float %1)
  %3 = call float @llvm.fabs.f32(float 0x3FF00F0000000000)
  %4 = fcmp ogt float %2, %3
  %5 = sext i1 %4 to i16
  %6 = bitcast half %0 to i16
  %7 = add i16 %6, %5
  %8 = bitcast i16 %7 to half
  %9 = load float, ptr addrspace(11) @data, align 4
  %square = fmul float %9, %9
  %10 = call float @llvm.fabs.f32(float %9)
  %11 = call float @llvm.fabs.f32(float %9)
  %12 = call float @llvm.fabs.f32(float %square)
  %13 = fneg float %12
  %14 = call float @llvm.fma.f32(float %10, float %11, float %13)
  %15 = bitcast float %14 to i32
  %16 = icmp slt i32 %15, 0
  %17 = fcmp ord float %14, %14
  %18 = and i1 %16, %17
  %19 = sext i1 %18 to i32
  %20 = bitcast float %square to i32
  %21 = add i32 %20, %19
  %square.1 = bitcast i32 %21 to float
  store float %square.1, ptr addrspace(11) @data, align 4
  %22 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 1
  store half %8, ptr addrspace(11) %22, align 2
  %23 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 2
  %nearest = fptrunc float 0x3FF00F0000000000 to half, !spirv.Decorations !17
  store half %nearest, ptr addrspace(11) %23, align 2
  ret void
}

define internal spir_func void @spv.work.2() #0 {
entry:
  %0 = fptrunc float 0x3FF00F0000000000 to half
  %1 = load float, ptr addrspace(11) @data, align 4
  %2 = call float @llvm.fabs.f32(float %1)
  %3 = fcmp olt float %2, 0x3810000000000000
  %4 = call float @llvm.copysign.f32(float 0.0, float %1)
  %5 = select i1 %3, float %4, float %1
  %6 = call float @llvm.fabs.f32(float %1)
  %7 = fcmp olt float %6, 0x3810000000000000
  %8 = call float @llvm.copysign.f32(float 0.0, float %1)
  %9 = select i1 %7, float %8, float %1
  %square = fmul float %5, %9
  %10 = call float @llvm.fabs.f32(float %square)
  %11 = fcmp olt float %10, 0x3810000000000000
  %12 = call float @llvm.copysign.f32(float 0.0, float %square)
  %square.1 = select i1 %11, float %12, float %square
  store float %square.1, ptr addrspace(11) @data, align 4
  %13 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 1
  store half %0, ptr addrspace(11) %13, align 2
  %14 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 2
  %nearest = fptrunc float 0x3FF00F0000000000 to half, !spirv.Decorations !17
  store half %nearest, ptr addrspace(11) %14, align 2
  ret void
}

declare float @llvm.fabs.f32(float)
declare float @llvm.fma.f32(float, float, float)
declare float @llvm.copysign.f32(float, float)

attributes #0 = { nounwind }
attributes #1 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!spirv.EntryPoints = !{!19, !21, !25}
!spirv.ExecutionMode = !{!20, !22, !23, !24, !26, !27}
!spirv.MemoryModel = !{!28}
!spirv.Capabilities = !{!29}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, float poison}
!8 = !{i32 35, i32 4} ; Offset 4
!9 = !{!8}
!10 = !{!"", !9, null, half poison}
!11 = !{i32 35, i32 6} ; Offset 6
!12 = !{!11}
!13 = !{!"", !12, null, half poison}
!14 = !{!"", !4, !7, !10, !13}
!15 = !{i32 0}
!16 = !{i32 39, i32 0} ; FPRoundingMode RTE
!17 = !{!16}
!18 = !{ptr addrspace(11) @data}
!19 = !{ptr @plain, !"GLCompute", !"plain", !18}
!20 = !{ptr @plain, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!21 = !{ptr @truncating, !"GLCompute", !"truncating", !18}
!22 = !{ptr @truncating, i32 4463, i32 16} ; RoundingModeRTZ 16
!23 = !{ptr @truncating, i32 4463, i32 32} ; RoundingModeRTZ 32
!24 = !{ptr @truncating, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!25 = !{ptr @flushing, !"GLCompute", !"flushing", !18}
!26 = !{ptr @flushing, i32 4460, i32 32} ; DenormFlushToZero 32
!27 = !{ptr @flushing, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!28 = !{i32 0, i32 1} ; Logical GLSL450
!29 = !{!"Shader", !"Float16", !"RoundingModeRTZ", !"DenormFlushToZero", !"StorageBuffer16BitAccess"}

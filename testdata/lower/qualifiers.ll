target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { i32, i32 }
%struct.1 = type { <2 x i32>, i32 }
%struct.2 = type { [100 x i32] }

@polled = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !12
@mixed = external addrspace(11) global %struct.1, align 4, !spirv.Decorations !14, !spirv.Block !21
@front = external addrspace(11) constant ptr addrspace(11), !spirv.Decorations !24, !spirv.Block !26
@back = external addrspace(11) constant ptr addrspace(11), !spirv.Decorations !28, !spirv.Block !26

define internal spir_func void @spv.clear(ptr addrspace(11) %0) #0 {
entry:
  store atomic volatile i32 0, ptr addrspace(11) %0 syncscope("device") monotonic, align 4
  ret void
}

define spir_func void @main() #1 {
entry:
  %0 = load ptr addrspace(11), ptr addrspace(11) @front
  %1 = load ptr addrspace(11), ptr addrspace(11) @back
  %2 = load volatile %struct, ptr addrspace(11) @polled, align 4
  store i32 0, ptr addrspace(11) @polled, align 4
  %3 = load atomic i32, ptr addrspace(11) @mixed syncscope("device") monotonic, align 4
  %4 = insertelement <2 x i32> poison, i32 %3, i32 0
  %5 = getelementptr <2 x i32>, ptr addrspace(11) @mixed, i32 0, i32 1
  %6 = load atomic i32, ptr addrspace(11) %5 syncscope("device") monotonic, align 4
  %7 = insertelement <2 x i32> %4, i32 %6, i32 1
  %8 = insertvalue %struct.1 poison, <2 x i32> %7, 0
  %9 = getelementptr %struct.1, ptr addrspace(11) @mixed, i32 0, i32 1
  %10 = load i32, ptr addrspace(11) %9, align 4
  %11 = insertvalue %struct.1 %8, i32 %10, 1
  store atomic i32 %3, ptr addrspace(11) @mixed syncscope("device") monotonic, align 4
  %12 = getelementptr <2 x i32>, ptr addrspace(11) @mixed, i32 0, i32 1
  store atomic i32 %6, ptr addrspace(11) %12 syncscope("device") monotonic, align 4
  %13 = getelementptr %struct.1, ptr addrspace(11) @mixed, i32 0, i32 1
  store i32 %10, ptr addrspace(11) %13, align 4
  call void @llvm.memmove.p11.p11.i64(ptr addrspace(11) align 4 %1, ptr addrspace(11) align 4 %0, i64 400, i1 false)
  call spir_func void @spv.clear(ptr addrspace(11) @polled)
  ret void
}

declare void @llvm.memmove.p11.p11.i64(ptr addrspace(11), ptr addrspace(11), i64, i1)

attributes #0 = { nounwind }
attributes #1 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!spirv.EntryPoints = !{!30}
!spirv.ExecutionMode = !{!31}
!spirv.MemoryModel = !{!32}
!spirv.Capabilities = !{!33}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, i32 poison}
!8 = !{i32 35, i32 4} ; Offset 4
!9 = !{i32 21} ; Volatile
!10 = !{!8, !9}
!11 = !{!"", !10, null, i32 poison}
!12 = !{!"", !4, !7, !11}
!13 = !{i32 33, i32 1} ; Binding 1
!14 = !{!0, !13}
!15 = !{i32 23} ; Coherent
!16 = !{!5, !15}
!17 = !{!"", !16, null, <2 x i32> poison}
!18 = !{i32 35, i32 8} ; Offset 8
!19 = !{!18}
!20 = !{!"", !19, null, i32 poison}
!21 = !{!"", !4, !17, !20}
!22 = !{i32 33, i32 2} ; Binding 2
!23 = !{i32 20} ; Aliased
!24 = !{!0, !22, !23}
!25 = !{!"", !6, null, [100 x i32] poison, i32 4}
!26 = !{!"", !4, !25}
!27 = !{i32 33, i32 3} ; Binding 3
!28 = !{!0, !27, !23}
!29 = !{ptr addrspace(11) @polled, ptr addrspace(11) @mixed, ptr addrspace(11) @front, ptr addrspace(11) @back}
!30 = !{ptr @main, !"GLCompute", !"main", !29}
!31 = !{ptr @main, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!32 = !{i32 0, i32 1} ; Logical GLSL450
!33 = !{!"Shader", !"VariablePointersStorageBuffer"}

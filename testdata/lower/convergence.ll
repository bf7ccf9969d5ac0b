target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { [0 x i32] }

@buffers = external addrspace(11) constant [4 x ptr addrspace(11)], !spirv.Decorations !2, !spirv.Block !8

define internal spir_func void @spv.search() #0 {
entry:
  br label %loop

loop:
  %i = phi i32 [ %11, %loop.latch ], [ 0, %entry ]
  %0 = icmp ult i32 %i, 4
  br i1 %0, label %1, label %loop.merge, !spirv.loop.header !10

1:
  %2 = sext i32 %i to i64
  %3 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 %2
  %4 = load ptr addrspace(11), ptr addrspace(11) %3
  %5 = load i32, ptr addrspace(11) %4, align 4
  %6 = icmp eq i32 %5, 0
  br i1 %6, label %found, label %loop.continue

found:
  %votes = call spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32 3, i1 true)
  %7 = extractelement <4 x i32> %votes, i32 0
  store i32 %7, ptr addrspace(11) %4, align 4
  br label %10

loop.continue:
  %8 = add i32 %i, 1
  br label %9, !spirv.loop.continue !10

loop.merge:
  ret void, !spirv.loop.merge !10

9:
  br label %loop.latch

10:
  br label %loop.latch

loop.latch:
  %way = phi i32 [ 0, %9 ], [ 1, %10 ]
  %11 = phi i32 [ %8, %9 ], [ 0, %10 ]
  call void @llvm.sideeffect() #1
  switch i32 %way, label %loop [
    i32 1, label %loop.merge
  ], !llvm.loop !10
}

define spir_func void @main() #2 {
entry:
  br label %loop

loop:
  %0 = phi i64 [ 0, %entry ], [ %18, %loop.latch ]
  %1 = phi i32 [ %19, %loop.latch ], [ 0, %entry ]
  br label %2, !spirv.loop.header !11

2:
  %3 = sext i32 %1 to i64
  %4 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 %3
  %5 = load ptr addrspace(11), ptr addrspace(11) %4
  %6 = getelementptr %struct, ptr addrspace(11) %5, i32 0, i32 0, i32 1
  %7 = load i32, ptr addrspace(11) %6, align 4
  %8 = icmp ne i32 %7, 0
  br i1 %8, label %9, label %loop.continue

9:
  %10 = sext i32 %1 to i64
  %11 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 %10
  %12 = load ptr addrspace(11), ptr addrspace(11) %11
  %slot = getelementptr %struct, ptr addrspace(11) %12, i32 0, i32 0, i32 %7
  call spir_func void @spv.search()
  br label %17

loop.continue:
  %13 = add i32 %1, 1
  br label %16, !spirv.loop.continue !11

loop.merge:
  %14 = getelementptr ptr addrspace(11), ptr addrspace(11) @buffers, i64 %18
  %15 = load ptr addrspace(11), ptr addrspace(11) %14
  %slot.1 = getelementptr %struct, ptr addrspace(11) %15, i32 0, i32 0, i32 %7
  store i32 4, ptr addrspace(11) %slot.1, align 4
  ret void, !spirv.loop.merge !11

16:
  br label %loop.latch

17:
  br label %loop.latch

loop.latch:
  %18 = phi i64 [ %0, %16 ], [ %10, %17 ]
  %way = phi i32 [ 0, %16 ], [ 1, %17 ]
  %19 = phi i32 [ %13, %16 ], [ 0, %17 ]
  call void @llvm.sideeffect() #1
  switch i32 %way, label %loop [
    i32 1, label %loop.merge
  ], !llvm.loop !11
}

declare !spirv.Op !9 spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32, i1) #3
declare void @llvm.sideeffect()

attributes #0 = { nounwind convergent }
attributes #1 = { convergent }
attributes #2 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" convergent }
attributes #3 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }

!spirv.EntryPoints = !{!13}
!spirv.ExecutionMode = !{!14, !15}
!spirv.MemoryModel = !{!16}
!spirv.Capabilities = !{!17}
!spirv.Extensions = !{!18}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, [0 x i32] poison, i32 4}
!8 = !{!"", !4, !7}
!9 = !{i32 339} ; OpGroupNonUniformBallot
!10 = distinct !{!10}
!11 = distinct !{!11}
!12 = !{ptr addrspace(11) @buffers}
!13 = !{ptr @main, !"GLCompute", !"main", !12}
!14 = !{ptr @main, i32 6023} ; MaximallyReconvergesKHR
!15 = !{ptr @main, i32 17, i32 8, i32 1, i32 1} ; LocalSize 8 1 1
!16 = !{i32 0, i32 1} ; Logical GLSL450
!17 = !{!"Shader", !"GroupNonUniformBallot"}
!18 = !{!"SPV_KHR_maximal_reconvergence"}

; the host's data layout and triple

%struct = type { [0 x i32] }

@index = external addrspace(7) constant i32, align 4, !spirv.Decorations !1
@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !7, !spirv.Block !13

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size) #0 {
entry:
  %0 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %data, i64 %data.size, i32 1, i32 0)
  %i = call i32 @spv2ir.local.id.i32(i32 0)
  %small = icmp ult i32 %i, 2
  %1 = call i32 @spv2ir.ballot.i32(i1 %small)
  %some = icmp ne i32 %1, 0
  %2 = and i32 2, 3
  %third = call i32 @spv2ir.shuffle.i32(i32 %i, i32 %2)
  %sum = call i32 @spv2ir.fold.i32(i32 %i, i32 349, i32 1, i32 4)
  %result = select i1 %some, i32 %sum, i32 %third
  %3 = getelementptr %struct, ptr addrspace(11) %0, i32 0, i32 0, i32 %i
  store i32 %result, ptr addrspace(11) %3, align 4
  ret void
}

declare !spirv.Op !2 spir_func i1 @_Z26__spirv_GroupNonUniformAnyib(i32, i1) #1
declare !spirv.Op !3 spir_func i32 @_Z32__spirv_GroupNonUniformBroadcastiij(i32, i32, i32) #1
declare !spirv.Op !4 spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32, i32, i32) #1
declare !spirv.Op !19 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !20 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #2
declare !spirv.Op !21 i32 @spv2ir.ballot.i32(i1) #3
declare !spirv.Op !22 i32 @spv2ir.shuffle.i32(i32, i32) #3
declare !spirv.Op !23 i32 @spv2ir.fold.i32(i32, i32, i32, i32) #3

attributes #0 = { convergent nounwind }
attributes #1 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { convergent nounwind willreturn }

!spirv.EntryPoints = !{!15}
!spirv.ExecutionMode = !{!16}
!spirv.MemoryModel = !{!17}
!spirv.Capabilities = !{!18}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 335} ; OpGroupNonUniformAny
!3 = !{i32 337} ; OpGroupNonUniformBroadcast
!4 = !{i32 349} ; OpGroupNonUniformIAdd
!5 = !{i32 34, i32 0} ; DescriptorSet 0
!6 = !{i32 33, i32 0} ; Binding 0
!7 = !{!5, !6}
!8 = !{i32 2} ; Block
!9 = !{!8}
!10 = !{i32 35, i32 0} ; Offset 0
!11 = !{!10}
!12 = !{!"", !11, null, [0 x i32] poison, i32 4}
!13 = !{!"", !9, !12}
!14 = !{ptr addrspace(7) @index}
!15 = !{null, !"GLCompute", !"main", !14}
!16 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!17 = !{i32 0, i32 1} ; Logical GLSL450
!18 = !{!"Shader", !"GroupNonUniformVote", !"GroupNonUniformBallot", !"GroupNonUniformArithmetic"}
!19 = !{!"local.id"}
!20 = !{!"region"}
!21 = !{!"ballot"}
!22 = !{!"shuffle"}
!23 = !{!"fold"}

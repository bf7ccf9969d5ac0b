target triple = "nvptx64-nvidia-cuda"

%struct = type { i32 }

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size) #0 {
entry:
  %0 = call i32 @spv2ir.local.id.i32(i32 0)
  %1 = icmp ult i32 %0, 3
  %2 = select i1 %1, i32 3, i32 4
  %3 = icmp eq i32 %2, 3
  call void @spv2ir.active(i64 4294967295)
  %4 = call i64 @spv2ir.vote.i64(i1 %3)
  br i1 %3, label %5, label %7

5:
  call void @spv2ir.active(i64 %4)
  %6 = call i32 @spv2ir.fold.i32(i32 %0, i32 349, i32 0, i32 4)
  store i32 %6, ptr addrspace(11) %data, align 4
  br label %7

7:
  ret void
}

declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !18 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1
declare !spirv.Op !19 i32 @spv2ir.fold.i32(i32, i32, i32, i32) #2
declare !spirv.Op !20 void @spv2ir.active(i64) #3
declare !spirv.Op !21 i64 @spv2ir.vote.i64(i1) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { convergent nounwind willreturn }
attributes #3 = { nounwind }

!spirv.EntryPoints = !{!13}
!spirv.ExecutionMode = !{!14}
!spirv.MemoryModel = !{!15}
!spirv.Capabilities = !{!16}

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
!11 = !{i32 349} ; OpGroupNonUniformIAdd
!12 = !{null}
!13 = !{null, !"GLCompute", !"main", !12}
!14 = !{null, i32 17, i32 32, i32 1, i32 1} ; LocalSize 32 1 1
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader", !"GroupNonUniformArithmetic"}
!17 = !{!"local.id"}
!18 = !{!"region"}
!19 = !{!"fold"}
!20 = !{!"active"}
!21 = !{!"vote"}

; the host's data layout and triple

%struct = type { i32 }

@push = external addrspace(13) constant %struct, align 4, !spirv.Block !5
@words = external addrspace(11) constant [2 x ptr addrspace(11)], !spirv.Decorations !8, !spirv.Block !5
@word = external addrspace(11) global %struct, align 4, !spirv.Decorations !10, !spirv.Block !5

define internal void @spv2ir.invocation(ptr addrspace(11) %word, i64 %word.size, ptr addrspace(11) %words, i64 %words.size, ptr addrspace(13) %push, i64 %push.size) #0 {
entry:
  %0 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %word, i64 %word.size, i32 2, i32 0)
  %1 = call ptr addrspace(13) @spv2ir.region.p13(ptr addrspace(13) %push, i64 %push.size, i32 3, i32 0)
  %n = load i32, ptr addrspace(13) %1, align 4
  %2 = sext i32 %n to i64
  %3 = call i64 @llvm.umin.i64(i64 %words.size, i64 2)
  %4 = icmp uge i64 %2, %3
  call void @spv2ir.check(i1 %4, i32 0, i64 %2, i64 %3, i32 1, i32 0)
  %5 = getelementptr [24 x i8], ptr addrspace(11) %words, i64 %2
  %6 = getelementptr i8, ptr addrspace(11) %5, i64 8
  %7 = load ptr addrspace(11), ptr addrspace(11) %6, align 8, !spv2ir.trusted !11
  %8 = getelementptr [24 x i8], ptr addrspace(11) %words, i64 %2
  %9 = getelementptr i8, ptr addrspace(11) %8, i64 16
  %10 = load i64, ptr addrspace(11) %9, align 8, !spv2ir.trusted !11
  %11 = trunc i64 %2 to i32
  %12 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %7, i64 %10, i32 1, i32 %11)
  %x = load i32, ptr addrspace(11) %12, align 4
  store i32 %x, ptr addrspace(11) %0, align 4
  ret void
}

declare i64 @llvm.umin.i64(i64, i64)
declare !spirv.Op !16 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #1
declare !spirv.Op !17 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #2
declare !spirv.Op !17 ptr addrspace(13) @spv2ir.region.p13(ptr addrspace(13), i64, i32, i32) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!12}
!spirv.ExecutionMode = !{!13}
!spirv.MemoryModel = !{!14}
!spirv.Capabilities = !{!15}

!0 = !{i32 2} ; Block
!1 = !{!0}
!2 = !{i32 35, i32 0} ; Offset 0
!3 = !{!2}
!4 = !{!"", !3, null, i32 poison}
!5 = !{!"", !1, !4}
!6 = !{i32 34, i32 0} ; DescriptorSet 0
!7 = !{i32 33, i32 1} ; Binding 1
!8 = !{!6, !7}
!9 = !{i32 33, i32 0} ; Binding 0
!10 = !{!6, !9}
!11 = !{}
!12 = !{null, !"GLCompute", !"main", !11}
!13 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!14 = !{i32 0, i32 1} ; Logical GLSL450
!15 = !{!"Shader", !"StorageBufferArrayDynamicIndexing"}
!16 = !{!"check"}
!17 = !{!"region"}

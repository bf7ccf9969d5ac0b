; the host's data layout and triple

%struct = type { bfloat }

define internal void @spv2ir.invocation(ptr addrspace(11) %data, i64 %data.size) #0 {
entry:
  %0 = call ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11) %data, i64 %data.size, i32 1, i32 0)
  %1 = load i16, ptr addrspace(11) %0, align 2
  %2 = zext i16 %1 to i32
  %3 = shl i32 %2, 16
  %4 = bitcast i32 %3 to float
  %5 = fmul float %4, %4
  %6 = bitcast float %5 to i32
  %7 = lshr i32 %6, 16
  %8 = add i32 %6, 32767
  %9 = and i32 %7, 1
  %10 = add i32 %8, %9
  %11 = lshr i32 %10, 16
  %12 = and i32 %6, 2147483647
  %13 = icmp ugt i32 %12, 2139095040
  %14 = or i32 %7, 64
  %15 = select i1 %13, i32 %14, i32 %11
  %16 = trunc i32 %15 to i16
  store i16 %16, ptr addrspace(11) %0, align 2
  ret void
}

declare !spirv.Op !15 ptr addrspace(11) @spv2ir.region.p11(ptr addrspace(11), i64, i32, i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!10}
!spirv.ExecutionMode = !{!11}
!spirv.MemoryModel = !{!12}
!spirv.Capabilities = !{!13}
!spirv.Extensions = !{!14}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, bfloat poison}
!8 = !{!"", !4, !7}
!9 = !{null}
!10 = !{null, !"GLCompute", !"main", !9}
!11 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader", !"BFloat16TypeKHR", !"StorageBuffer16BitAccess"}
!14 = !{!"SPV_KHR_bfloat16"}
!15 = !{!"region"}

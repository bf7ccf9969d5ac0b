; the host's data layout and triple

%struct = type { i8, i8 }

@data = external addrspace(11) global %struct, align 1, !spirv.Decorations !2, !spirv.Block !11

define internal void @spv2ir.invocation() #0 {
entry:
  %0 = load i8, ptr addrspace(11) @data, align 1
  %1 = zext i8 %0 to i32
  %2 = and i32 %1, 127
  %3 = shl i32 %2, 21
  %4 = add i32 %3, 939524096
  %5 = sitofp i32 %2 to float
  %6 = fmul float %5, 0x3EF0000000000000
  %7 = bitcast float %6 to i32
  %8 = icmp ult i32 %2, 4
  %9 = select i1 %8, i32 %7, i32 %4
  %10 = icmp ugt i32 %2, 123
  %11 = select i1 %10, i32 2143289344, i32 %9
  %12 = icmp eq i32 %2, 124
  %13 = select i1 %12, i32 2139095040, i32 %11
  %14 = and i32 %1, 128
  %15 = shl i32 %14, 24
  %16 = or i32 %13, %15
  %17 = bitcast i32 %16 to float
  %18 = bitcast float %17 to i32
  %19 = and i32 %18, 2147483647
  %20 = lshr i32 %19, 23
  %21 = call i32 @llvm.umax.i32(i32 %20, i32 1)
  %22 = call i32 @llvm.umin.i32(i32 %21, i32 121)
  %23 = sub i32 121, %22
  %24 = add i32 %23, 20
  %25 = call i32 @llvm.umin.i32(i32 %24, i32 31)
  %26 = sub i32 %22, 1
  %27 = shl i32 %26, 23
  %28 = sub i32 %19, %27
  %29 = shl i32 1, %25
  %30 = sub i32 %29, 1
  %31 = lshr i32 %28, %25
  %32 = and i32 %31, 1
  %33 = lshr i32 %30, 1
  %34 = add i32 %33, %32
  %35 = add i32 %28, %34
  %36 = lshr i32 %35, %25
  %37 = call i32 @llvm.umin.i32(i32 %36, i32 126)
  %38 = icmp ugt i32 %19, 2139095040
  %39 = select i1 %38, i32 127, i32 %37
  %40 = lshr i32 %18, 24
  %41 = and i32 %40, 128
  %42 = or i32 %39, %41
  %43 = trunc i32 %42 to i8
  %44 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 1
  store i8 %43, ptr addrspace(11) %44, align 1
  ret void
}

declare !spirv.Op !12 !spirv.Decorations !14 !spirv.Encodings !15 spir_func i8 @_Z42__spirv_FConvert_RFloat8E4M3EXT_satlargest13Float8E5M2EXT(i8) #1
declare i32 @llvm.umax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!17}
!spirv.ExecutionMode = !{!18}
!spirv.MemoryModel = !{!19}
!spirv.Capabilities = !{!20}
!spirv.Extensions = !{!21}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, i8 poison}
!8 = !{i32 35, i32 1} ; Offset 1
!9 = !{!8}
!10 = !{!"", !9, null, i8 poison}
!11 = !{!"", !4, !7, !10}
!12 = !{i32 115} ; OpFConvert
!13 = !{i32 4216} ; SaturatedToLargestFloat8NormalConversionEXT
!14 = !{!13}
!15 = !{!"Float8E4M3EXT", !"Float8E5M2EXT"}
!16 = !{ptr addrspace(11) @data}
!17 = !{null, !"GLCompute", !"main", !16}
!18 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!19 = !{i32 0, i32 1} ; Logical GLSL450
!20 = !{!"Shader", !"Float8EXT", !"StorageBuffer8BitAccess"}
!21 = !{!"SPV_EXT_float8"}

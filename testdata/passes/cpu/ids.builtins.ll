; the host's data layout and triple

%struct = type { [0 x i32] }

@index = external addrspace(7) constant i32, align 4, !spirv.Decorations !1
@global = external addrspace(7) constant <3 x i32>, align 16, !spirv.Decorations !3
@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !6, !spirv.Block !12

define internal void @spv2ir.invocation() #0 {
entry:
  %index = alloca i32, align 4
  %global = alloca <3 x i32>, align 16
  %0 = call i32 @spv2ir.local.id.i32(i32 1)
  %1 = mul i32 %0, 2
  %2 = call i32 @spv2ir.local.id.i32(i32 0)
  %3 = add i32 %1, %2
  store i32 %3, ptr %index
  %4 = addrspacecast ptr %index to ptr addrspace(7)
  %5 = call i32 @spv2ir.group.id.i32(i32 0)
  %6 = mul i32 %5, 2
  %7 = call i32 @spv2ir.local.id.i32(i32 0)
  %8 = add i32 %6, %7
  %9 = call i32 @spv2ir.group.id.i32(i32 1)
  %10 = mul i32 %9, 3
  %11 = call i32 @spv2ir.local.id.i32(i32 1)
  %12 = add i32 %10, %11
  %13 = call i32 @spv2ir.group.id.i32(i32 2)
  %14 = insertelement <3 x i32> poison, i32 %8, i32 0
  %15 = insertelement <3 x i32> %14, i32 %12, i32 1
  %16 = insertelement <3 x i32> %15, i32 %13, i32 2
  store <3 x i32> %16, ptr %global
  %17 = addrspacecast ptr %global to ptr addrspace(7)
  br label %18

18:
  %i = load i32, ptr addrspace(7) %4, align 4
  %xyz = load <3 x i32>, ptr addrspace(7) %17, align 4
  %y = extractelement <3 x i32> %xyz, i32 1
  %19 = getelementptr %struct, ptr addrspace(11) @data, i32 0, i32 0, i32 %i
  store i32 %y, ptr addrspace(11) %19, align 4
  ret void
}

declare !spirv.Op !18 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !19 i32 @spv2ir.group.id.i32(i32) #1

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!14}
!spirv.ExecutionMode = !{!15}
!spirv.MemoryModel = !{!16}
!spirv.Capabilities = !{!17}

!0 = !{i32 11, i32 29} ; BuiltIn LocalInvocationIndex
!1 = !{!0}
!2 = !{i32 11, i32 28} ; BuiltIn GlobalInvocationId
!3 = !{!2}
!4 = !{i32 34, i32 0} ; DescriptorSet 0
!5 = !{i32 33, i32 0} ; Binding 0
!6 = !{!4, !5}
!7 = !{i32 2} ; Block
!8 = !{!7}
!9 = !{i32 35, i32 0} ; Offset 0
!10 = !{!9}
!11 = !{!"", !10, null, [0 x i32] poison, i32 4}
!12 = !{!"", !8, !11}
!13 = !{ptr addrspace(7) @index, ptr addrspace(7) @global}
!14 = !{null, !"GLCompute", !"main", !13}
!15 = !{null, i32 17, i32 2, i32 3, i32 1} ; LocalSize 2 3 1
!16 = !{i32 0, i32 1} ; Logical GLSL450
!17 = !{!"Shader"}
!18 = !{!"local.id"}
!19 = !{!"group.id"}

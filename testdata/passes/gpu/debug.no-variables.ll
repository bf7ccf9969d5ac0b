target triple = "nvptx64-nvidia-cuda"

%struct = type { i32 }

@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !6, !spirv.Block !12

define internal void @spv2ir.invocation() #0 !dbg !29 {
entry:
  %0 = load i32, ptr addrspace(11) @data, align 4, !dbg !33
  %1 = add i32 %0, 1, !dbg !33
  store i32 %1, ptr addrspace(11) @data, align 4, !dbg !33
  ret void, !dbg !31
}

attributes #0 = { convergent nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!21, !22}
!spirv.EntryPoints = !{!24}
!spirv.ExecutionMode = !{!25}
!spirv.MemoryModel = !{!26}
!spirv.Capabilities = !{!27}
!spirv.Extensions = !{!28}

!0 = !DIFile(filename: "a.comp", directory: "")
!1 = distinct !DICompileUnit(language: DW_LANG_GLSL, file: !0, emissionKind: FullDebug)
!2 = distinct !DISubprogram(name: "main", scope: !1, file: !0, line: 1, type: !19, scopeLine: 1, spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !20)
!3 = !DILocation(line: 0, scope: !2)
!4 = !{i32 34, i32 0} ; DescriptorSet 0
!5 = !{i32 33, i32 0} ; Binding 0
!6 = !{!4, !5}
!7 = !{i32 2} ; Block
!8 = !{!7}
!9 = !{i32 35, i32 0} ; Offset 0
!10 = !{!9}
!11 = !{!"", !10, null, i32 poison}
!12 = !{!"", !8, !11}
!13 = !DILocation(line: 2, scope: !2)
!14 = !DILocalVariable(name: "x", scope: !2, file: !0, line: 2, type: !15)
!15 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!16 = !DIExpression()
!17 = !{null}
!18 = !DISubroutineType(types: !17)
!19 = !DISubroutineType(types: !17)
!20 = !{!14}
!21 = !{i32 7, !"Dwarf Version", i32 2}
!22 = !{i32 2, !"Debug Info Version", i32 3}
!23 = !{}
!24 = !{null, !"GLCompute", !"main", !23}
!25 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!26 = !{i32 0, i32 1} ; Logical GLSL450
!27 = !{!"Shader"}
!28 = !{!"SPV_KHR_non_semantic_info"}
!29 = distinct !DISubprogram(name: "spv2ir.invocation", file: !0, type: !30, flags: DIFlagArtificial, spFlags: DISPFlagDefinition, unit: !1)
!30 = !DISubroutineType(types: !23)
!31 = !DILocation(line: 0, scope: !29)
!32 = distinct !DILocation(line: 0, scope: !29)
!33 = !DILocation(line: 2, scope: !2, inlinedAt: !32)

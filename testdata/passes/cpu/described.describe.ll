; the host's data layout and triple

@spv.Private = internal addrspace(10) global i32 0, align 4, !dbg !8

define internal void @spv2ir.invocation() #0 !dbg !21 {
entry:
  %Private = alloca i32, align 4
  %0 = addrspacecast ptr %Private to ptr addrspace(10), !dbg !23
  br label %1, !dbg !23

1:
  store i32 0, ptr addrspace(10) %0, !dbg !23
  br label %2, !dbg !23

2:
  #dbg_declare(ptr %Private, !26, !7, !25)
  store i32 1, ptr addrspace(10) %0, align 4, !dbg !25
  ret void, !dbg !23
}

attributes #0 = { convergent nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!13, !14}
!spirv.EntryPoints = !{!16}
!spirv.ExecutionMode = !{!17}
!spirv.MemoryModel = !{!18}
!spirv.Capabilities = !{!19}
!spirv.Extensions = !{!20}

!0 = !DIFile(filename: "a.comp", directory: "")
!1 = distinct !DICompileUnit(language: DW_LANG_GLSL, file: !0, emissionKind: FullDebug, globals: !12)
!2 = distinct !DISubprogram(name: "main", scope: !1, file: !0, line: 2, type: !11, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !1)
!3 = !DILocation(line: 0, scope: !2)
!4 = !DILocation(line: 2, scope: !2)
!5 = distinct !DIGlobalVariable(name: "count", scope: !1, file: !0, line: 1, type: !6, isLocal: false, isDefinition: true)
!6 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!7 = !DIExpression()
!8 = !DIGlobalVariableExpression(var: !5, expr: !7)
!9 = !{null}
!10 = !DISubroutineType(types: !9)
!11 = !DISubroutineType(types: !9)
!12 = !{!8}
!13 = !{i32 7, !"Dwarf Version", i32 2}
!14 = !{i32 2, !"Debug Info Version", i32 3}
!15 = !{}
!16 = !{null, !"GLCompute", !"main", !15}
!17 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!18 = !{i32 0, i32 1} ; Logical GLSL450
!19 = !{!"Shader"}
!20 = !{!"SPV_KHR_non_semantic_info"}
!21 = distinct !DISubprogram(name: "spv2ir.invocation", file: !0, type: !22, flags: DIFlagArtificial, spFlags: DISPFlagDefinition, unit: !1)
!22 = !DISubroutineType(types: !15)
!23 = !DILocation(line: 0, scope: !21)
!24 = distinct !DILocation(line: 0, scope: !21)
!25 = !DILocation(line: 2, scope: !2, inlinedAt: !24)
!26 = !DILocalVariable(scope: !2, name: "count", file: !0, line: 1, type: !6)

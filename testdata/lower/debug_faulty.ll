target datalayout = "e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv32-unknown-unknown"

define internal spir_func i32 @spv.f(i32 %0) #0 !dbg !2 {
entry:
  #dbg_value(i32 %0, !5, !7, !8)
  #dbg_value(i32 poison, !9, !7, !8)
  #dbg_value(i32 poison, !13, !7, !8)
  #dbg_value(i32 poison, !14, !7, !8)
  %1 = add i32 %0, %0, !dbg !16
  %2 = add i32 %1, %0, !dbg !17
  %3 = call spir_func i32 @spv.g(i32 %2), !dbg !4
  ret i32 %3, !dbg !4
}

define internal spir_func i32 @spv.g(i32 %0) #0 !dbg !3 {
entry:
  ret i32 %0, !dbg !18
}

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!26, !27}
!spirv.MemoryModel = !{!28}
!spirv.Capabilities = !{!29}

!0 = !DIFile(filename: "faulty.cl", directory: "")
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !0, emissionKind: FullDebug)
!2 = distinct !DISubprogram(name: "f", scope: !1, file: !0, line: 2, type: !22, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !24)
!3 = distinct !DISubprogram(name: "g", scope: !1, file: !0, line: 20, type: !22, scopeLine: 20, spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !25)
!4 = !DILocation(line: 0, scope: !2)
!5 = !DILocalVariable(name: "kept", arg: 1, scope: !2, file: !0, line: 2, type: !6)
!6 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!7 = !DIExpression()
!8 = !DILocation(line: 2, scope: !2)
!9 = !DILocalVariable(name: "looping", scope: !2, file: !0, line: 2, type: !10)
!10 = !DIDerivedType(tag: DW_TAG_typedef, name: "looping", scope: !1, file: !0, line: 1, baseType: !11)
!11 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!12 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "<unknown>")
!13 = !DILocalVariable(name: "untyped", scope: !2, file: !0, line: 2, type: !12)
!14 = !DILocalVariable(name: "second", scope: !2, file: !0, line: 2, type: !6)
!15 = !DILocalVariable(name: "foreign", scope: !3, file: !0, line: 20, type: !6)
!16 = !DILocation(line: 7, column: 1, scope: !2)
!17 = !DILocation(line: 8, column: 1, scope: !2)
!18 = !DILocation(line: 0, scope: !3)
!19 = distinct !DISubprogram(name: "second", scope: !1, file: !0, line: 30, type: !22, scopeLine: 30, spFlags: DISPFlagDefinition, unit: !1)
!20 = !{null}
!21 = !DISubroutineType(types: !20)
!22 = !DISubroutineType(types: !23)
!23 = !{!6, !6}
!24 = !{!5, !9, !13, !14}
!25 = !{!15}
!26 = !{i32 7, !"Dwarf Version", i32 4}
!27 = !{i32 2, !"Debug Info Version", i32 3}
!28 = !{i32 1, i32 2} ; Physical32 OpenCL
!29 = !{!"Addresses", !"Kernel", !"Linkage"}

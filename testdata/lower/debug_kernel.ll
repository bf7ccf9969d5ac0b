target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

@total = internal addrspace(1) global i32 0, align 4, !dbg !38

define internal spir_func void @spv.sum(i32 %0, ptr %1) #0 !dbg !2 {
entry:
  #dbg_value(i32 %0, !5, !7, !8)
  #dbg_declare(ptr %1, !9, !7, !8)
  br label %2, !dbg !4

2:
  %3 = phi i32 [ 0, %entry ], [ %5, %2 ], !dbg !15
  %4 = phi i32 [ 1, %entry ], [ %3, %2 ], !dbg !15
  #dbg_value(i32 %3, !16, !26, !27)
  #dbg_value(i32 %4, !16, !28, !27)
  #dbg_value(i32 %3, !32, !7, !33)
  #dbg_value(i32 1, !16, !34, !27)
  %5 = add i32 %3, 1, !dbg !31
  store i32 %4, ptr addrspace(1) @total, align 4, !dbg !35
  %6 = icmp ult i32 %5, %0, !dbg !35
  br i1 %6, label %2, label %7, !dbg !35

7:
  ret void, !dbg !3
}

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!52, !53}
!spirv.MemoryModel = !{!54}
!spirv.Capabilities = !{!55}

!0 = !DIFile(filename: "sum.cl", directory: "")
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !0, emissionKind: FullDebug, enums: !49, globals: !50, imports: !51)
!2 = distinct !DISubprogram(name: "sum", scope: !1, file: !0, line: 10, type: !41, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !45)
!3 = !DILocation(line: 0, scope: !2)
!4 = !DILocation(line: 11, column: 1, scope: !2)
!5 = !DILocalVariable(name: "count", arg: 1, scope: !2, file: !0, line: 10, type: !6)
!6 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!7 = !DIExpression()
!8 = !DILocation(line: 10, scope: !2)
!9 = !DILocalVariable(name: "items", arg: 2, scope: !2, file: !0, line: 10, type: !10)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !13)
!11 = !DISubrange(count: 7)
!12 = !DISubrange(count: !5)
!13 = !{!12, !11}
!14 = distinct !DILexicalBlock(scope: !2, file: !0, line: 12, column: 3)
!15 = !DILocation(line: 0, scope: !14)
!16 = !DILocalVariable(name: "p", scope: !14, file: !0, line: 12, type: !17)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", scope: !22, file: !0, line: 4, size: 64, elements: !25)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "low", scope: !17, file: !0, line: 4, baseType: !6, size: 32, flags: DIFlagPublic)
!19 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Side", scope: !22, file: !0, line: 3, baseType: !6, size: 32, elements: !23)
!20 = !DIEnumerator(name: "low", value: 0, isUnsigned: true)
!21 = !DIEnumerator(name: "high", value: 1, isUnsigned: true)
!22 = !DINamespace(name: "tools", scope: !1)
!23 = !{!20, !21}
!24 = !DIDerivedType(tag: DW_TAG_member, name: "high", scope: !17, file: !0, line: 4, baseType: !19, size: 32, offset: 32, flags: DIFlagPrivate)
!25 = !{!18, !24}
!26 = !DIExpression(DW_OP_LLVM_fragment, 0, 32)
!27 = !DILocation(line: 12, scope: !14)
!28 = !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32)
!29 = distinct !DISubprogram(name: "step", linkageName: "_ZN5tools4stepEj", scope: !22, file: !0, line: 6, type: !46, scopeLine: 6, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !1, retainedNodes: !48)
!30 = distinct !DILocation(line: 13, scope: !14)
!31 = !DILocation(line: 7, column: 5, scope: !29, inlinedAt: !30)
!32 = !DILocalVariable(name: "x", arg: 1, scope: !29, file: !0, line: 6, type: !6)
!33 = !DILocation(line: 6, scope: !29, inlinedAt: !30)
!34 = !DIExpression(DW_OP_LLVM_fragment, 32, 32)
!35 = !DILocation(line: 14, column: 5, scope: !14)
!36 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "tools", scope: !1, entity: !22, file: !0, line: 2)
!37 = distinct !DIGlobalVariable(name: "total", scope: !1, file: !0, line: 5, type: !6, isLocal: false, isDefinition: true)
!38 = !DIGlobalVariableExpression(var: !37, expr: !7)
!39 = !{null}
!40 = !DISubroutineType(types: !39)
!41 = !DISubroutineType(types: !44)
!42 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !43, size: 64, dwarfAddressSpace: 1)
!43 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!44 = !{null, !6, !42}
!45 = !{!5, !9, !16}
!46 = !DISubroutineType(types: !47)
!47 = !{!6, !6}
!48 = !{!32}
!49 = !{!19}
!50 = !{!38}
!51 = !{!36}
!52 = !{i32 7, !"Dwarf Version", i32 5}
!53 = !{i32 2, !"Debug Info Version", i32 3}
!54 = !{i32 2, i32 2} ; Physical64 OpenCL
!55 = !{!"Addresses", !"Kernel", !"Linkage", !"Int64"}

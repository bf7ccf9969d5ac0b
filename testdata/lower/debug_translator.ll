target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

define internal spir_func i32 @spv.get(ptr %0) #0 !dbg !2 {
entry:
  #dbg_value(ptr %0, !4, !21, !22)
  %1 = load i32, ptr %0, align 4, !dbg !24
  ret i32 %1, !dbg !24
}

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!26, !27}
!spirv.MemoryModel = !{!28}
!spirv.Capabilities = !{!29}
!spirv.Extensions = !{!30}

!0 = !DIFile(filename: "box.cpp", directory: "", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff")
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !0, producer: "a compiler", emissionKind: FullDebug)
!2 = distinct !DISubprogram(name: "get", linkageName: "_ZN3BoxILi3EE3getEv", scope: !6, file: !0, line: 4, type: !16, scopeLine: 4, flags: DIFlagPublic, spFlags: DISPFlagDefinition, unit: !1, declaration: !13, retainedNodes: !25)
!3 = !DILocation(line: 0, scope: !2)
!4 = !DILocalVariable(name: "this", arg: 1, scope: !2, file: !0, type: !5, flags: DIFlagArtificial)
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Box<3>", scope: !1, file: !0, line: 3, size: 96, elements: !20, templateParams: !19)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "Row", scope: !1, file: !0, line: 1, baseType: !8)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 96, elements: !11)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DISubrange(count: 3, lowerBound: 1)
!11 = !{!10}
!12 = !DIDerivedType(tag: DW_TAG_member, name: "items", scope: !6, file: !0, line: 3, baseType: !7, size: 96, flags: DIFlagPublic)
!13 = !DISubprogram(name: "get", linkageName: "_ZN3BoxILi3EE3getEv", scope: !6, file: !0, line: 4, type: !16, flags: DIFlagPublic, spFlags: 0)
!14 = !{null}
!15 = !DISubroutineType(types: !14)
!16 = !DISubroutineType(types: !17)
!17 = !{!9, !5}
!18 = !DITemplateValueParameter(name: "N", type: !9, value: i32 3)
!19 = !{!18}
!20 = !{!12, !13}
!21 = !DIExpression()
!22 = !DILocation(scope: !2)
!23 = distinct !DILocation(line: 4, column: 7, scope: !2)
!24 = !DILocation(line: 4, column: 3, scope: !2, inlinedAt: !23)
!25 = !{!4}
!26 = !{i32 7, !"Dwarf Version", i32 4}
!27 = !{i32 2, !"Debug Info Version", i32 3}
!28 = !{i32 2, i32 2}
!29 = !{!"Addresses", !"Kernel", !"Linkage"}
!30 = !{!"SPV_KHR_non_semantic_info"}

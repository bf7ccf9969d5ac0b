target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"

define internal spir_func i32 @spv.get(ptr %0) #0 !dbg !2 {
entry:
  #dbg_declare(ptr %0, !4, !21, !22)
  #dbg_value(ptr %0, !23, !21, !24)
  %1 = load i32, ptr %0, align 4, !dbg !26
  ret i32 %1, !dbg !26
}

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!28, !29}
!spirv.MemoryModel = !{!30}
!spirv.Capabilities = !{!31}
!spirv.Extensions = !{!32}

!0 = !DIFile(filename: "box.cpp", directory: "", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff")
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !0, producer: "a compiler", emissionKind: FullDebug)
!2 = distinct !DISubprogram(name: "get", linkageName: "_ZN3BoxILi3EE3getEv", scope: !5, file: !0, line: 4, type: !15, scopeLine: 4, flags: DIFlagPublic, spFlags: DISPFlagDefinition, unit: !1, declaration: !12, retainedNodes: !27)
!3 = !DILocation(line: 0, scope: !2)
!4 = !DILocalVariable(name: "items", scope: !2, file: !0, line: 4, type: !5)
!5 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Box<3>", scope: !1, file: !0, line: 3, size: 96, elements: !20, templateParams: !19)
!6 = !DIDerivedType(tag: DW_TAG_typedef, name: "Row", scope: !1, file: !0, line: 1, baseType: !7)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 96, elements: !10)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DISubrange(count: 3, lowerBound: 1)
!10 = !{!9}
!11 = !DIDerivedType(tag: DW_TAG_member, name: "items", scope: !5, file: !0, line: 3, baseType: !6, size: 96, flags: DIFlagPublic)
!12 = !DISubprogram(name: "get", linkageName: "_ZN3BoxILi3EE3getEv", scope: !5, file: !0, line: 4, type: !15, flags: DIFlagPublic, spFlags: 0)
!13 = !{null}
!14 = !DISubroutineType(types: !13)
!15 = !DISubroutineType(types: !17)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!17 = !{!8, !16}
!18 = !DITemplateValueParameter(name: "N", type: !8, value: i32 3)
!19 = !{!18}
!20 = !{!11, !12}
!21 = !DIExpression()
!22 = !DILocation(line: 4, scope: !2)
!23 = !DILocalVariable(name: "this", arg: 1, scope: !2, file: !0, type: !16, flags: DIFlagArtificial)
!24 = !DILocation(scope: !2)
!25 = distinct !DILocation(line: 4, column: 7, scope: !2)
!26 = !DILocation(line: 4, column: 3, scope: !2, inlinedAt: !25)
!27 = !{!4, !23}
!28 = !{i32 7, !"Dwarf Version", i32 4}
!29 = !{i32 2, !"Debug Info Version", i32 3}
!30 = !{i32 2, i32 2} ; Physical64 OpenCL
!31 = !{!"Addresses", !"Kernel", !"Linkage"}
!32 = !{!"SPV_KHR_non_semantic_info"}

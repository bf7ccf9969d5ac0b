target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

define internal spir_func i32 @spv.twice(i32 %0) #0 !dbg !1 {
entry:
  %1 = add i32 %0, %0, !dbg !6
  %2 = sub i32 0, %1, !dbg !9
  br label %3, !dbg !9

3:
  %4 = call spir_func i32 @spv.plain(i32 %2), !dbg !5
  %5 = mul i32 %4, %0, !dbg !10
  ret i32 %5, !dbg !5
}

define internal spir_func i32 @spv.plain(i32 %0) #0 {
entry:
  ret i32 %0
}

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!11, !12}
!spirv.MemoryModel = !{!13}
!spirv.Source = !{!14}
!spirv.Capabilities = !{!15}

!0 = !DIFile(filename: "main.comp", directory: "")
!1 = distinct !DISubprogram(name: "twice", scope: !2, file: !0, line: 3, type: !4, spFlags: DISPFlagDefinition, unit: !2)
!2 = distinct !DICompileUnit(language: DW_LANG_GLSL, file: !0, emissionKind: LineTablesOnly)
!3 = !{null}
!4 = !DISubroutineType(types: !3)
!5 = !DILocation(line: 0, scope: !1)
!6 = !DILocation(line: 3, column: 1, scope: !1)
!7 = !DIFile(filename: "a \22quoted\22 header", directory: "")
!8 = !DILexicalBlockFile(scope: !1, file: !7, discriminator: 0)
!9 = !DILocation(line: 7, scope: !8)
!10 = !DILocation(line: 5, column: 3, scope: !1)
!11 = !{i32 7, !"Dwarf Version", i32 4}
!12 = !{i32 2, !"Debug Info Version", i32 3}
!13 = !{i32 0, i32 1} ; Logical GLSL450
!14 = !{i32 2, i32 450} ; GLSL 450
!15 = !{!"Shader", !"Linkage"}

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { [2 x <3 x float>], ptr addrspace(5349), [0 x float] }
%struct.1 = type { float, <3 x float> }

@StorageBuffer = external addrspace(11) global [64 x i8], align 8, !spirv.Decorations !6, !spirv.Block !20, !dbg !56

define spir_func void @main() #0 !dbg !3 {
entry:
  %light = alloca %struct.1, align 16
  #dbg_declare(ptr %light, !24, !33, !34)
  store %struct.1 zeroinitializer, ptr %light, align 4, !dbg !23
  #dbg_value(%struct.1 { float 8.0, <3 x float> zeroinitializer }, !24, !33, !34)
  ret void, !dbg !35
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!69, !70}
!spirv.EntryPoints = !{!72}
!spirv.ExecutionMode = !{!73}
!spirv.MemoryModel = !{!74}
!spirv.Capabilities = !{!75}
!spirv.Extensions = !{!76}

!0 = !DIFile(filename: "a.comp", directory: "")
!1 = !DIFile(filename: "b.glsl", directory: "")
!2 = distinct !DICompileUnit(language: DW_LANG_GLSL, file: !0, producer: "a compiler", emissionKind: FullDebug, globals: !68)
!3 = distinct !DISubprogram(name: "main", scope: !2, file: !0, line: 3, type: !66, scopeLine: 3, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !67)
!4 = !{i32 34, i32 0} ; DescriptorSet 0
!5 = !{i32 33, i32 0} ; Binding 0
!6 = !{!4, !5}
!7 = !{i32 2} ; Block
!8 = !{!7}
!9 = !{i32 35, i32 0} ; Offset 0
!10 = !{i32 4} ; RowMajor
!11 = !{i32 7, i32 16} ; MatrixStride 16
!12 = !{!9, !10, !11}
!13 = !{!"", !12, null, [2 x <3 x float>] poison}
!14 = !{i32 35, i32 48} ; Offset 48
!15 = !{!14}
!16 = !{!"", !15, null, ptr addrspace(5349) poison}
!17 = !{i32 35, i32 64} ; Offset 64
!18 = !{!17}
!19 = !{!"", !18, null, [0 x float] poison, i32 16}
!20 = !{!"", !8, !13, !16, !19}
!21 = !DILocation(line: 0, scope: !3)
!22 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 0)
!23 = !DILocation(line: 4, column: 2, scope: !22)
!24 = !DILocalVariable(name: "a", scope: !3, file: !0, line: 4, type: !25)
!25 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Light", scope: !2, file: !0, line: 2, size: 256, elements: !32)
!26 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!27 = !DIDerivedType(tag: DW_TAG_member, name: "a", scope: !25, file: !0, line: 2, baseType: !26, size: 32, flags: DIFlagPublic)
!28 = !DICompositeType(tag: DW_TAG_array_type, baseType: !26, size: 128, flags: DIFlagVector, elements: !30)
!29 = !DISubrange(count: 3)
!30 = !{!29}
!31 = !DIDerivedType(tag: DW_TAG_member, name: "b", scope: !25, file: !0, line: 2, baseType: !28, size: 128, offset: 128, flags: DIFlagPublic)
!32 = !{!27, !31}
!33 = !DIExpression()
!34 = !DILocation(line: 4, scope: !3)
!35 = !DILocation(line: 6, scope: !3)
!36 = distinct !DIGlobalVariable(name: "Node", scope: !2, file: !0, line: 1, type: !37, isLocal: false, isDefinition: true)
!37 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Node", scope: !2, file: !0, line: 1, size: 512, elements: !55)
!38 = !DISubrange(count: 3, stride: 16)
!39 = !DISubrange(count: 2, stride: 4)
!40 = !{!39, !38}
!41 = !DICompositeType(tag: DW_TAG_array_type, baseType: !26, size: 384, elements: !40)
!42 = !DICompositeType(tag: DW_TAG_array_type, baseType: !28, size: 256, elements: !44)
!43 = !DISubrange(count: 2)
!44 = !{!43}
!45 = !DIDerivedType(tag: DW_TAG_member, name: "a", scope: !37, file: !0, line: 1, baseType: !41, size: 384, flags: DIFlagPublic)
!46 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !37, size: 64, dwarfAddressSpace: 5349)
!47 = !DIDerivedType(tag: DW_TAG_member, name: "b", scope: !37, file: !0, line: 1, baseType: !46, size: 64, offset: 384, flags: DIFlagPublic)
!48 = !DISubrange(count: -1, stride: 16)
!49 = !{!48}
!50 = !DICompositeType(tag: DW_TAG_array_type, baseType: !26, elements: !49)
!51 = !DICompositeType(tag: DW_TAG_array_type, baseType: !26, elements: !53)
!52 = !DISubrange(count: -1)
!53 = !{!52}
!54 = !DIDerivedType(tag: DW_TAG_member, name: "c", scope: !37, file: !0, line: 1, baseType: !50, offset: 512, flags: DIFlagPublic)
!55 = !{!45, !47, !54}
!56 = !DIGlobalVariableExpression(var: !36, expr: !33)
!57 = distinct !DIGlobalVariable(name: "size", scope: !2, file: !0, line: 1, type: !58, isLocal: false, isDefinition: true)
!58 = !DICompositeType(tag: DW_TAG_array_type, baseType: !59, size: 64, flags: DIFlagVector, elements: !44)
!59 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!60 = !DIExpression(DW_OP_constu, 4, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32)
!61 = !DIExpression(DW_OP_constu, 6, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32)
!62 = !DIGlobalVariableExpression(var: !57, expr: !60)
!63 = !DIGlobalVariableExpression(var: !57, expr: !61)
!64 = !{null}
!65 = !DISubroutineType(types: !64)
!66 = !DISubroutineType(types: !64)
!67 = !{!24}
!68 = !{!56, !62, !63}
!69 = !{i32 7, !"Dwarf Version", i32 4}
!70 = !{i32 2, !"Debug Info Version", i32 3}
!71 = !{ptr addrspace(11) @StorageBuffer}
!72 = !{ptr @main, !"GLCompute", !"main", !71}
!73 = !{ptr @main, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!74 = !{i32 5348, i32 1} ; PhysicalStorageBuffer64 GLSL450
!75 = !{!"Shader", !"PhysicalStorageBufferAddresses"}
!76 = !{!"SPV_KHR_non_semantic_info", !"SPV_KHR_relaxed_extended_instruction"}

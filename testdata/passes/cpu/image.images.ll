; the host's data layout and triple

@spv2ir.srgb = private addrspace(2) constant [256 x float] [float 0.0, float 0x3F33E45680000000, float 0x3F43E45680000000, float 0x3F4DD681C0000000, float 0x3F53E45680000000, float 0x3F58DD6C20000000, float 0x3F5DD681C0000000, float 0x3F6167CBA0000000, float 0x3F63E45680000000, float 0x3F6660E140000000, float 0x3F68DD6C20000000, float 0x3F6B6A31C0000000, float 0x3F6E1E31E0000000, float 0x3F707C38C0000000, float 0x3F71FCC2C0000000, float 0x3F7390FFA0000000, float 0x3F753936C0000000, float 0x3F76F5ADE0000000, float 0x3F78C6A940000000, float 0x3F7AAC6C00000000, float 0x3F7CA73820000000, float 0x3F7EB74E20000000, float 0x3F806E76C0000000, float 0x3F818C2A60000000, float 0x3F82B4E0A0000000, float 0x3F83E8B7C0000000, float 0x3F8527CD60000000, float 0x3F86723EE0000000, float 0x3F87C82920000000, float 0x3F8929A880000000, float 0x3F8A96D920000000, float 0x3F8C0FD680000000, float 0x3F8D94BBE0000000, float 0x3F8F25A440000000, float 0x3F90615520000000, float 0x3F9135F3E0000000, float 0x3F9210BB80000000, float 0x3F92F1B8C0000000, float 0x3F93D8F840000000, float 0x3F94C68660000000, float 0x3F95BA6FA0000000, float 0x3F96B4C040000000, float 0x3F97B58420000000, float 0x3F98BCC740000000, float 0x3F99CA9580000000, float 0x3F9ADEFAA0000000, float 0x3F9BFA0200000000, float 0x3F9D1BB740000000, float 0x3F9E4425A0000000, float 0x3F9F735860000000, float 0x3FA054AD40000000, float 0x3FA0F31BA0000000, float 0x3FA194FCC0000000, float 0x3FA23A55E0000000, float 0x3FA2E32C80000000, float 0x3FA38F8600000000, float 0x3FA43F6780000000, float 0x3FA4F2D640000000, float 0x3FA5A9D760000000, float 0x3FA6647020000000, float 0x3FA722A560000000, float 0x3FA7E47C80000000, float 0x3FA8A9FA40000000, float 0x3FA97323A0000000, float 0x3FAA3FFD80000000, float 0x3FAB108D00000000, float 0x3FABE4D6C0000000, float 0x3FACBCDFA0000000, float 0x3FAD98AC60000000, float 0x3FAE7841C0000000, float 0x3FAF5BA480000000, float 0x3FB0216CA0000000, float 0x3FB096F260000000, float 0x3FB10E65C0000000, float 0x3FB187C900000000, float 0x3FB2031E80000000, float 0x3FB2806880000000, float 0x3FB2FFA920000000, float 0x3FB380E2A0000000, float 0x3FB4041740000000, float 0x3FB4894940000000, float 0x3FB5107AC0000000, float 0x3FB599ADE0000000, float 0x3FB624E4E0000000, float 0x3FB6B221E0000000, float 0x3FB7416700000000, float 0x3FB7D2B660000000, float 0x3FB8661200000000, float 0x3FB8FB7C00000000, float 0x3FB992F680000000, float 0x3FBA2C83A0000000, float 0x3FBAC82560000000, float 0x3FBB65DDC0000000, float 0x3FBC05AEC0000000, float 0x3FBCA79A80000000, float 0x3FBD4BA300000000, float 0x3FBDF1CA20000000, float 0x3FBE9A1200000000, float 0x3FBF447CA0000000, float 0x3FBFF10BC0000000, float 0x3FC04FE0C0000000, float 0x3FC0A84FE0000000, float 0x3FC101D440000000, float 0x3FC15C6EE0000000, float 0x3FC1B82080000000, float 0x3FC214EA60000000, float 0x3FC272CD40000000, float 0x3FC2D1CA20000000, float 0x3FC331E1E0000000, float 0x3FC3931580000000, float 0x3FC3F56600000000, float 0x3FC458D420000000, float 0x3FC4BD60E0000000, float 0x3FC5230D40000000, float 0x3FC589DA00000000, float 0x3FC5F1C840000000, float 0x3FC65AD8A0000000, float 0x3FC6C50C40000000, float 0x3FC73063E0000000, float 0x3FC79CE060000000, float 0x3FC80A82E0000000, float 0x3FC8794C00000000, float 0x3FC8E93CC0000000, float 0x3FC95A55E0000000, float 0x3FC9CC9860000000, float 0x3FCA400520000000, float 0x3FCAB49CE0000000, float 0x3FCB2A60A0000000, float 0x3FCBA15120000000, float 0x3FCC196F40000000, float 0x3FCC92BBE0000000, float 0x3FCD0D37C0000000, float 0x3FCD88E3E0000000, float 0x3FCE05C0E0000000, float 0x3FCE83CFC0000000, float 0x3FCF031160000000, float 0x3FCF838660000000, float 0x3FD00297E0000000, float 0x3FD0440720000000, float 0x3FD0861160000000, float 0x3FD0C8B700000000, float 0x3FD10BF860000000, float 0x3FD14FD600000000, float 0x3FD1945020000000, float 0x3FD1D96760000000, float 0x3FD21F1BE0000000, float 0x3FD2656E40000000, float 0x3FD2AC5EC0000000, float 0x3FD2F3EDE0000000, float 0x3FD33C1C00000000, float 0x3FD384E980000000, float 0x3FD3CE56C0000000, float 0x3FD4186420000000, float 0x3FD4631200000000, float 0x3FD4AE60E0000000, float 0x3FD4FA5100000000, float 0x3FD546E2C0000000, float 0x3FD59416C0000000, float 0x3FD5E1ED00000000, float 0x3FD6306640000000, float 0x3FD67F82A0000000, float 0x3FD6CF4280000000, float 0x3FD71FA680000000, float 0x3FD770AEC0000000, float 0x3FD7C25BC0000000, float 0x3FD814ADC0000000, float 0x3FD867A540000000, float 0x3FD8BB4280000000, float 0x3FD90F8600000000, float 0x3FD9647000000000, float 0x3FD9BA0100000000, float 0x3FDA103940000000, float 0x3FDA671920000000, float 0x3FDABEA100000000, float 0x3FDB16D140000000, float 0x3FDB6FAA40000000, float 0x3FDBC92C60000000, float 0x3FDC2357E0000000, float 0x3FDC7E2D20000000, float 0x3FDCD9ACA0000000, float 0x3FDD35D6A0000000, float 0x3FDD92AB60000000, float 0x3FDDF02B80000000, float 0x3FDE4E5700000000, float 0x3FDEAD2E80000000, float 0x3FDF0CB260000000, float 0x3FDF6CE2C0000000, float 0x3FDFCDC000000000, float 0x3FE017A560000000, float 0x3FE048C180000000, float 0x3FE07A34A0000000, float 0x3FE0ABFEE0000000, float 0x3FE0DE2080000000, float 0x3FE11099A0000000, float 0x3FE1436A80000000, float 0x3FE1769320000000, float 0x3FE1AA13E0000000, float 0x3FE1DDECA0000000, float 0x3FE2121DE0000000, float 0x3FE246A7A0000000, float 0x3FE27B8A00000000, float 0x3FE2B0C540000000, float 0x3FE2E65980000000, float 0x3FE31C46E0000000, float 0x3FE3528DC0000000, float 0x3FE3892E00000000, float 0x3FE3C02800000000, float 0x3FE3F77BC0000000, float 0x3FE42F29A0000000, float 0x3FE4673180000000, float 0x3FE49F93E0000000, float 0x3FE4D850A0000000, float 0x3FE5116820000000, float 0x3FE54ADA40000000, float 0x3FE584A780000000, float 0x3FE5BECFE0000000, float 0x3FE5F95380000000, float 0x3FE6343280000000, float 0x3FE66F6D40000000, float 0x3FE6AB03A0000000, float 0x3FE6E6F600000000, float 0x3FE7234480000000, float 0x3FE75FEF40000000, float 0x3FE79CF640000000, float 0x3FE7DA59E0000000, float 0x3FE8181A40000000, float 0x3FE8563780000000, float 0x3FE894B1C0000000, float 0x3FE8D38920000000, float 0x3FE912BDE0000000, float 0x3FE9525000000000, float 0x3FE9923FE0000000, float 0x3FE9D28D80000000, float 0x3FEA133920000000, float 0x3FEA5442C0000000, float 0x3FEA95AAC0000000, float 0x3FEAD77100000000, float 0x3FEB1995E0000000, float 0x3FEB5C1980000000, float 0x3FEB9EFBE0000000, float 0x3FEBE23D40000000, float 0x3FEC25DDE0000000, float 0x3FEC69DDC0000000, float 0x3FECAE3D20000000, float 0x3FECF2FC00000000, float 0x3FED381AA0000000, float 0x3FED7D9940000000, float 0x3FEDC377E0000000, float 0x3FEE09B6A0000000, float 0x3FEE5055C0000000, float 0x3FEE975560000000, float 0x3FEEDEB5C0000000, float 0x3FEF2676C0000000, float 0x3FEF6E98C0000000, float 0x3FEFB71BC0000000, float 1.0]

define internal void @spv2ir.invocation(ptr addrspace(2) %row, i64 %row.size) #0 {
entry:
  %0 = ptrtoint ptr addrspace(2) %row to i64
  %1 = inttoptr i64 %0 to ptr addrspace(2)
  %2 = getelementptr i8, ptr addrspace(2) %1, i64 16
  %3 = load i32, ptr addrspace(2) %2, !spv2ir.trusted !5, !invariant.load !5
  %4 = getelementptr i8, ptr addrspace(2) %1, i64 8
  %5 = load ptr addrspace(111), ptr addrspace(2) %4, !spv2ir.trusted !5, !invariant.load !5
  %6 = getelementptr i8, ptr addrspace(2) %1, i64 20
  %7 = load i32, ptr addrspace(2) %6, !spv2ir.trusted !5, !invariant.load !5
  %8 = getelementptr i8, ptr addrspace(2) %1, i64 32
  %9 = load i32, ptr addrspace(2) %8, !spv2ir.trusted !5, !invariant.load !5
  %10 = getelementptr i8, ptr addrspace(2) %1, i64 36
  %11 = load i32, ptr addrspace(2) %10, !spv2ir.trusted !5, !invariant.load !5
  %12 = icmp ult i32 1, %7
  %13 = getelementptr i8, ptr addrspace(111) %5, i32 4
  br i1 %12, label %14, label %16

14:
  %15 = load i32, ptr addrspace(111) %13, align 1, !spv2ir.trusted !5
  br label %16

16:
  %17 = phi i32 [ 0, %entry ], [ %15, %14 ]
  %18 = shl i32 %17, 0
  %19 = lshr i32 %18, 0
  %20 = bitcast i32 %19 to float
  %21 = inttoptr i64 %0 to ptr addrspace(2)
  %22 = getelementptr i8, ptr addrspace(2) %21, i64 16
  %23 = load i32, ptr addrspace(2) %22, !spv2ir.trusted !5, !invariant.load !5
  %24 = getelementptr i8, ptr addrspace(2) %21, i64 8
  %25 = load ptr addrspace(111), ptr addrspace(2) %24, !spv2ir.trusted !5, !invariant.load !5
  %26 = getelementptr i8, ptr addrspace(2) %21, i64 20
  %27 = load i32, ptr addrspace(2) %26, !spv2ir.trusted !5, !invariant.load !5
  %28 = getelementptr i8, ptr addrspace(2) %21, i64 32
  %29 = load i32, ptr addrspace(2) %28, !spv2ir.trusted !5, !invariant.load !5
  %30 = getelementptr i8, ptr addrspace(2) %21, i64 36
  %31 = load i32, ptr addrspace(2) %30, !spv2ir.trusted !5, !invariant.load !5
  %32 = icmp ult i32 2, %27
  %33 = getelementptr i8, ptr addrspace(111) %25, i32 8
  br i1 %32, label %34, label %37

34:
  %35 = bitcast float %20 to i32
  %36 = shl i32 %35, 0
  store i32 %36, ptr addrspace(111) %33, align 1, !spv2ir.trusted !5
  br label %37

37:
  ret void
}

declare !spirv.Op !3 spir_func <4 x float> @_Z25__spirv_ImageRead_Rfloat4PU3AS132__spirv_Image__float_0_0_0_0_2_3i(i64, i32) #1
declare !spirv.Op !4 spir_func void @_Z18__spirv_ImageWritePU3AS132__spirv_Image__float_0_0_0_0_2_3iDv4_f(i64, i32, <4 x float>) #2
declare i32 @llvm.umin.i32(i32, i32)
declare float @llvm.log2.f32(float)
declare float @llvm.exp2.f32(float)
declare float @llvm.fmuladd.f32(float, float, float)
declare float @llvm.roundeven.f32(float)

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(read, inaccessiblemem: readwrite) }
attributes #2 = { nounwind willreturn }

!spirv.EntryPoints = !{!6}
!spirv.ExecutionMode = !{!7}
!spirv.MemoryModel = !{!8}
!spirv.Capabilities = !{!9}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 98} ; OpImageRead
!4 = !{i32 99} ; OpImageWrite
!5 = !{}
!6 = !{null, !"GLCompute", !"main", !5}
!7 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!8 = !{i32 0, i32 1} ; Logical GLSL450
!9 = !{!"Shader", !"Image1D"}

; the host's data layout and triple

%struct = type { float }

@in = external addrspace(7) constant float, align 4, !spirv.Decorations !1
@real = external addrspace(11) global %struct, align 4, !spirv.Decorations !5, !spirv.Block !11

define internal void @spv2ir.invocation(ptr addrspace(111) %fragments, i64 %fragments.size, ptr addrspace(111) %depth, i64 %depth.size) #0 {
entry:
  %0 = call i32 @spv2ir.local.id.i32(i32 0)
  %1 = call i32 @spv2ir.group.id.i32(i32 0)
  %2 = load ptr addrspace(111), ptr addrspace(111) %fragments, !spv2ir.trusted !19, !invariant.load !19
  %3 = zext i32 %1 to i64
  %4 = getelementptr [16 x i8], ptr addrspace(111) %2, i64 %3
  %5 = load ptr addrspace(111), ptr addrspace(111) %4, !spv2ir.trusted !19, !invariant.load !19
  %6 = and i32 %0, 1
  %7 = lshr i32 %0, 1
  %8 = and i32 %7, 2
  %9 = or i32 %6, %8
  %10 = getelementptr i8, ptr addrspace(111) %4, i64 8
  %11 = load i16, ptr addrspace(111) %10, !spv2ir.trusted !19, !invariant.load !19
  %12 = zext i16 %11 to i32
  %13 = add i32 %12, %9
  %14 = lshr i32 %0, 1
  %15 = and i32 %14, 1
  %16 = lshr i32 %14, 1
  %17 = and i32 %16, 2
  %18 = or i32 %15, %17
  %19 = getelementptr i8, ptr addrspace(111) %4, i64 10
  %20 = load i16, ptr addrspace(111) %19, !spv2ir.trusted !19, !invariant.load !19
  %21 = zext i16 %20 to i32
  %22 = add i32 %21, %18
  %23 = mul i32 %18, 4
  %24 = add i32 %23, %9
  %25 = getelementptr i8, ptr addrspace(111) %4, i64 12
  %26 = load i32, ptr addrspace(111) %25, !spv2ir.trusted !19, !invariant.load !19
  %27 = lshr i32 %26, %24
  %28 = and i32 %27, 1
  %29 = icmp ne i32 %28, 0
  %30 = getelementptr i8, ptr addrspace(111) %5, i64 84
  %31 = load i32, ptr addrspace(111) %30, !spv2ir.trusted !19, !invariant.load !19
  call void @spv2ir.place(i32 %13, i32 %22, i32 %31)
  %32 = sitofp i32 %13 to float
  %33 = fadd float %32, 0.5
  %34 = getelementptr i8, ptr addrspace(111) %5, i64 24
  %35 = load float, ptr addrspace(111) %34, !spv2ir.trusted !19, !invariant.load !19
  %36 = fsub float %33, %35
  %37 = sitofp i32 %22 to float
  %38 = fadd float %37, 0.5
  %39 = getelementptr i8, ptr addrspace(111) %5, i64 28
  %40 = load float, ptr addrspace(111) %39, !spv2ir.trusted !19, !invariant.load !19
  %41 = fsub float %38, %40
  %42 = getelementptr i8, ptr addrspace(111) %5, i64 68
  %43 = load float, ptr addrspace(111) %42, !spv2ir.trusted !19, !invariant.load !19
  %44 = getelementptr i8, ptr addrspace(111) %5, i64 72
  %45 = load float, ptr addrspace(111) %44, !spv2ir.trusted !19, !invariant.load !19
  %46 = call float @llvm.fmuladd.f32(float %45, float %36, float %43)
  %47 = getelementptr i8, ptr addrspace(111) %5, i64 76
  %48 = load float, ptr addrspace(111) %47, !spv2ir.trusted !19, !invariant.load !19
  %49 = call float @llvm.fmuladd.f32(float %48, float %41, float %46)
  %50 = fcmp ogt float %49, 0.0
  %51 = select i1 %50, float %49, float 0.0
  %52 = fcmp olt float %51, 1.0
  %53 = select i1 %52, float %51, float 1.0
  %54 = xor i1 %29, true
  %55 = call i1 @spv2ir.neighbor.i1(i1 %29, i32 3, i32 1)
  %56 = or i1 %29, %55
  %57 = call i1 @spv2ir.neighbor.i1(i1 %56, i32 3, i32 2)
  %58 = or i1 %56, %57
  %59 = xor i1 %58, true
  br i1 %59, label %60, label %61

60:
  ret void

61:
  %62 = sitofp i32 %13 to float
  %63 = fadd float %62, 0.5
  %64 = getelementptr i8, ptr addrspace(111) %5, i64 24
  %65 = load float, ptr addrspace(111) %64, !spv2ir.trusted !19, !invariant.load !19
  %66 = fsub float %63, %65
  %67 = sitofp i32 %22 to float
  %68 = fadd float %67, 0.5
  %69 = getelementptr i8, ptr addrspace(111) %5, i64 28
  %70 = load float, ptr addrspace(111) %69, !spv2ir.trusted !19, !invariant.load !19
  %71 = fsub float %68, %70
  %72 = getelementptr i8, ptr addrspace(111) %5, i64 32
  %73 = load float, ptr addrspace(111) %72, !spv2ir.trusted !19, !invariant.load !19
  %74 = getelementptr i8, ptr addrspace(111) %5, i64 36
  %75 = load float, ptr addrspace(111) %74, !spv2ir.trusted !19, !invariant.load !19
  %76 = call float @llvm.fmuladd.f32(float %75, float %66, float %73)
  %77 = getelementptr i8, ptr addrspace(111) %5, i64 40
  %78 = load float, ptr addrspace(111) %77, !spv2ir.trusted !19, !invariant.load !19
  %79 = call float @llvm.fmuladd.f32(float %78, float %71, float %76)
  %80 = getelementptr i8, ptr addrspace(111) %5, i64 44
  %81 = load float, ptr addrspace(111) %80, !spv2ir.trusted !19, !invariant.load !19
  %82 = getelementptr i8, ptr addrspace(111) %5, i64 48
  %83 = load float, ptr addrspace(111) %82, !spv2ir.trusted !19, !invariant.load !19
  %84 = call float @llvm.fmuladd.f32(float %83, float %66, float %81)
  %85 = getelementptr i8, ptr addrspace(111) %5, i64 52
  %86 = load float, ptr addrspace(111) %85, !spv2ir.trusted !19, !invariant.load !19
  %87 = call float @llvm.fmuladd.f32(float %86, float %71, float %84)
  %88 = getelementptr i8, ptr addrspace(111) %5, i64 56
  %89 = load float, ptr addrspace(111) %88, !spv2ir.trusted !19, !invariant.load !19
  %90 = getelementptr i8, ptr addrspace(111) %5, i64 60
  %91 = load float, ptr addrspace(111) %90, !spv2ir.trusted !19, !invariant.load !19
  %92 = call float @llvm.fmuladd.f32(float %91, float %66, float %89)
  %93 = getelementptr i8, ptr addrspace(111) %5, i64 64
  %94 = load float, ptr addrspace(111) %93, !spv2ir.trusted !19, !invariant.load !19
  %95 = call float @llvm.fmuladd.f32(float %94, float %71, float %92)
  %96 = fadd float %79, %87
  %97 = fadd float %96, %95
  %98 = fdiv float 1.0, %97
  %99 = load ptr addrspace(111), ptr addrspace(111) %5, !spv2ir.trusted !19, !invariant.load !19
  %100 = getelementptr i8, ptr addrspace(111) %99, i64 12
  %101 = load float, ptr addrspace(111) %100, align 4, !spv2ir.trusted !19, !invariant.load !19
  %102 = fmul float %87, %98
  %103 = getelementptr i8, ptr addrspace(111) %5, i64 8
  %104 = load ptr addrspace(111), ptr addrspace(111) %103, !spv2ir.trusted !19, !invariant.load !19
  %105 = getelementptr i8, ptr addrspace(111) %104, i64 12
  %106 = load float, ptr addrspace(111) %105, align 4, !spv2ir.trusted !19, !invariant.load !19
  %107 = fmul float %95, %98
  %108 = getelementptr i8, ptr addrspace(111) %5, i64 16
  %109 = load ptr addrspace(111), ptr addrspace(111) %108, !spv2ir.trusted !19, !invariant.load !19
  %110 = getelementptr i8, ptr addrspace(111) %109, i64 12
  %111 = load float, ptr addrspace(111) %110, align 4, !spv2ir.trusted !19, !invariant.load !19
  %112 = load ptr addrspace(111), ptr addrspace(111) %5, !spv2ir.trusted !19, !invariant.load !19
  %113 = getelementptr i8, ptr addrspace(111) %112, i64 96
  %114 = load float, ptr addrspace(111) %113, align 4, !spv2ir.trusted !19, !invariant.load !19
  %115 = getelementptr i8, ptr addrspace(111) %5, i64 8
  %116 = load ptr addrspace(111), ptr addrspace(111) %115, !spv2ir.trusted !19, !invariant.load !19
  %117 = getelementptr i8, ptr addrspace(111) %116, i64 96
  %118 = load float, ptr addrspace(111) %117, align 4, !spv2ir.trusted !19, !invariant.load !19
  %119 = fsub float %118, %114
  %120 = call float @llvm.fmuladd.f32(float %102, float %119, float %114)
  %121 = getelementptr i8, ptr addrspace(111) %5, i64 16
  %122 = load ptr addrspace(111), ptr addrspace(111) %121, !spv2ir.trusted !19, !invariant.load !19
  %123 = getelementptr i8, ptr addrspace(111) %122, i64 96
  %124 = load float, ptr addrspace(111) %123, align 4, !spv2ir.trusted !19, !invariant.load !19
  %125 = fsub float %124, %114
  %126 = call float @llvm.fmuladd.f32(float %107, float %125, float %120)
  %127 = call float @spv2ir.neighbor.float(float %126, i32 1, i32 2)
  %128 = call float @spv2ir.neighbor.float(float %126, i32 1, i32 0)
  %slope = fsub float %127, %128
  %129 = xor i1 %54, true
  br i1 %129, label %130, label %131

130:
  store float %slope, ptr addrspace(11) @real, align 4
  br label %131

131:
  %132 = xor i1 %54, true
  %133 = icmp ne ptr addrspace(111) %depth, null
  br i1 %133, label %134, label %154

134:
  %135 = getelementptr i8, ptr addrspace(111) %depth, i64 20
  %136 = load i32, ptr addrspace(111) %135, !spv2ir.trusted !19, !invariant.load !19
  %137 = getelementptr i8, ptr addrspace(111) %depth, i64 24
  %138 = load i32, ptr addrspace(111) %137, !spv2ir.trusted !19, !invariant.load !19
  %139 = icmp ult i32 %13, %136
  %140 = icmp ult i32 %22, %138
  %141 = and i1 %139, %140
  br i1 %141, label %142, label %152

142:
  %143 = mul i32 %22, %136
  %144 = add i32 %143, %13
  %145 = mul i32 %144, 4
  %146 = getelementptr i8, ptr addrspace(111) %depth, i64 8
  %147 = load ptr addrspace(111), ptr addrspace(111) %146, !spv2ir.trusted !19, !invariant.load !19
  %148 = getelementptr i8, ptr addrspace(111) %147, i32 %145
  %149 = load float, ptr addrspace(111) %148, align 4, !spv2ir.trusted !19
  %150 = fcmp olt float %53, %149
  %151 = and i1 %132, %150
  br label %152

152:
  %153 = phi i1 [ %132, %134 ], [ %151, %142 ]
  br label %154

154:
  %155 = phi i1 [ %132, %131 ], [ %153, %152 ]
  br i1 %155, label %156, label %175

156:
  %157 = icmp ne ptr addrspace(111) %depth, null
  br i1 %157, label %158, label %174

158:
  %159 = getelementptr i8, ptr addrspace(111) %depth, i64 20
  %160 = load i32, ptr addrspace(111) %159, !spv2ir.trusted !19, !invariant.load !19
  %161 = getelementptr i8, ptr addrspace(111) %depth, i64 24
  %162 = load i32, ptr addrspace(111) %161, !spv2ir.trusted !19, !invariant.load !19
  %163 = icmp ult i32 %13, %160
  %164 = icmp ult i32 %22, %162
  %165 = and i1 %163, %164
  br i1 %165, label %166, label %173

166:
  %167 = mul i32 %22, %160
  %168 = add i32 %167, %13
  %169 = mul i32 %168, 4
  %170 = getelementptr i8, ptr addrspace(111) %depth, i64 8
  %171 = load ptr addrspace(111), ptr addrspace(111) %170, !spv2ir.trusted !19, !invariant.load !19
  %172 = getelementptr i8, ptr addrspace(111) %171, i32 %169
  store float %53, ptr addrspace(111) %172, align 4, !spv2ir.trusted !19
  br label %173

173:
  br label %174

174:
  br label %175

175:
  ret void
}

declare !spirv.Op !2 spir_func float @_Z12__spirv_DPdyf(float) #1
declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !18 i32 @spv2ir.group.id.i32(i32) #2
declare !spirv.Op !20 void @spv2ir.place(i32, i32, i32) #3
declare float @llvm.fmuladd.f32(float, float, float)
declare !spirv.Op !21 i1 @spv2ir.neighbor.i1(i1, i32, i32) #4
declare !spirv.Op !21 float @spv2ir.neighbor.float(float, i32, i32) #4

attributes #0 = { convergent nounwind }
attributes #1 = { convergent nounwind willreturn memory(none) }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { nounwind }
attributes #4 = { convergent nounwind willreturn }

!spirv.EntryPoints = !{!13}
!spirv.ExecutionMode = !{!14}
!spirv.MemoryModel = !{!15}
!spirv.Capabilities = !{!16}

!0 = !{i32 30, i32 0} ; Location 0
!1 = !{!0}
!2 = !{i32 208} ; OpDPdy
!3 = !{i32 34, i32 0} ; DescriptorSet 0
!4 = !{i32 33, i32 0} ; Binding 0
!5 = !{!3, !4}
!6 = !{i32 2} ; Block
!7 = !{!6}
!8 = !{i32 35, i32 0} ; Offset 0
!9 = !{!8}
!10 = !{!"", !9, null, float poison}
!11 = !{!"", !7, !10}
!12 = !{ptr addrspace(7) @in}
!13 = !{null, !"Fragment", !"main", !12}
!14 = !{null, i32 7} ; OriginUpperLeft
!15 = !{i32 0, i32 1} ; Logical GLSL450
!16 = !{!"Shader"}
!17 = !{!"local.id"}
!18 = !{!"group.id"}
!19 = !{}
!20 = !{!"place"}
!21 = !{!"neighbor"}

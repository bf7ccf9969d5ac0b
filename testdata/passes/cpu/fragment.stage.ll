; the host's data layout and triple

%struct = type { float }

@in = external addrspace(7) constant float, align 4, !spirv.Decorations !1
@real = external addrspace(11) global %struct, align 4, !spirv.Decorations !5, !spirv.Block !11

define internal void @spv2ir.invocation(ptr addrspace(111) %fragments, i64 %fragments.size, ptr addrspace(111) %depth, i64 %depth.size) #0 {
entry:
  %in = alloca float, align 4
  %helper = alloca i1
  %0 = alloca i1
  %1 = call i32 @spv2ir.local.id.i32(i32 0)
  %2 = call i32 @spv2ir.group.id.i32(i32 0)
  %3 = load ptr addrspace(111), ptr addrspace(111) %fragments, !spv2ir.trusted !19, !invariant.load !19
  %4 = zext i32 %2 to i64
  %5 = getelementptr [16 x i8], ptr addrspace(111) %3, i64 %4
  %6 = load ptr addrspace(111), ptr addrspace(111) %5, !spv2ir.trusted !19, !invariant.load !19
  %7 = and i32 %1, 1
  %8 = lshr i32 %1, 1
  %9 = and i32 %8, 2
  %10 = or i32 %7, %9
  %11 = getelementptr i8, ptr addrspace(111) %5, i64 8
  %12 = load i16, ptr addrspace(111) %11, !spv2ir.trusted !19, !invariant.load !19
  %13 = zext i16 %12 to i32
  %14 = add i32 %13, %10
  %15 = lshr i32 %1, 1
  %16 = and i32 %15, 1
  %17 = lshr i32 %15, 1
  %18 = and i32 %17, 2
  %19 = or i32 %16, %18
  %20 = getelementptr i8, ptr addrspace(111) %5, i64 10
  %21 = load i16, ptr addrspace(111) %20, !spv2ir.trusted !19, !invariant.load !19
  %22 = zext i16 %21 to i32
  %23 = add i32 %22, %19
  %24 = mul i32 %19, 4
  %25 = add i32 %24, %10
  %26 = getelementptr i8, ptr addrspace(111) %5, i64 12
  %27 = load i32, ptr addrspace(111) %26, !spv2ir.trusted !19, !invariant.load !19
  %28 = lshr i32 %27, %25
  %29 = and i32 %28, 1
  %30 = icmp ne i32 %29, 0
  %31 = getelementptr i8, ptr addrspace(111) %6, i64 84
  %32 = load i32, ptr addrspace(111) %31, !spv2ir.trusted !19, !invariant.load !19
  call void @spv2ir.place(i32 %14, i32 %23, i32 %32)
  %33 = sitofp i32 %14 to float
  %34 = fadd float %33, 0.5
  %35 = getelementptr i8, ptr addrspace(111) %6, i64 24
  %36 = load float, ptr addrspace(111) %35, !spv2ir.trusted !19, !invariant.load !19
  %37 = fsub float %34, %36
  %38 = sitofp i32 %23 to float
  %39 = fadd float %38, 0.5
  %40 = getelementptr i8, ptr addrspace(111) %6, i64 28
  %41 = load float, ptr addrspace(111) %40, !spv2ir.trusted !19, !invariant.load !19
  %42 = fsub float %39, %41
  %43 = getelementptr i8, ptr addrspace(111) %6, i64 68
  %44 = load float, ptr addrspace(111) %43, !spv2ir.trusted !19, !invariant.load !19
  %45 = getelementptr i8, ptr addrspace(111) %6, i64 72
  %46 = load float, ptr addrspace(111) %45, !spv2ir.trusted !19, !invariant.load !19
  %47 = call float @llvm.fmuladd.f32(float %46, float %37, float %44)
  %48 = getelementptr i8, ptr addrspace(111) %6, i64 76
  %49 = load float, ptr addrspace(111) %48, !spv2ir.trusted !19, !invariant.load !19
  %50 = call float @llvm.fmuladd.f32(float %49, float %42, float %47)
  %51 = fcmp ogt float %50, 0.0
  %52 = select i1 %51, float %50, float 0.0
  %53 = fcmp olt float %52, 1.0
  %54 = select i1 %53, float %52, float 1.0
  %55 = xor i1 %30, true
  store i1 %55, ptr %helper
  %56 = call i1 @spv2ir.neighbor.i1(i1 %30, i32 3, i32 1)
  %57 = or i1 %30, %56
  %58 = call i1 @spv2ir.neighbor.i1(i1 %57, i32 3, i32 2)
  %59 = or i1 %57, %58
  %60 = xor i1 %59, true
  br i1 %60, label %61, label %62

61:
  ret void

62:
  %63 = sitofp i32 %14 to float
  %64 = fadd float %63, 0.5
  %65 = getelementptr i8, ptr addrspace(111) %6, i64 24
  %66 = load float, ptr addrspace(111) %65, !spv2ir.trusted !19, !invariant.load !19
  %67 = fsub float %64, %66
  %68 = sitofp i32 %23 to float
  %69 = fadd float %68, 0.5
  %70 = getelementptr i8, ptr addrspace(111) %6, i64 28
  %71 = load float, ptr addrspace(111) %70, !spv2ir.trusted !19, !invariant.load !19
  %72 = fsub float %69, %71
  %73 = getelementptr i8, ptr addrspace(111) %6, i64 32
  %74 = load float, ptr addrspace(111) %73, !spv2ir.trusted !19, !invariant.load !19
  %75 = getelementptr i8, ptr addrspace(111) %6, i64 36
  %76 = load float, ptr addrspace(111) %75, !spv2ir.trusted !19, !invariant.load !19
  %77 = call float @llvm.fmuladd.f32(float %76, float %67, float %74)
  %78 = getelementptr i8, ptr addrspace(111) %6, i64 40
  %79 = load float, ptr addrspace(111) %78, !spv2ir.trusted !19, !invariant.load !19
  %80 = call float @llvm.fmuladd.f32(float %79, float %72, float %77)
  %81 = getelementptr i8, ptr addrspace(111) %6, i64 44
  %82 = load float, ptr addrspace(111) %81, !spv2ir.trusted !19, !invariant.load !19
  %83 = getelementptr i8, ptr addrspace(111) %6, i64 48
  %84 = load float, ptr addrspace(111) %83, !spv2ir.trusted !19, !invariant.load !19
  %85 = call float @llvm.fmuladd.f32(float %84, float %67, float %82)
  %86 = getelementptr i8, ptr addrspace(111) %6, i64 52
  %87 = load float, ptr addrspace(111) %86, !spv2ir.trusted !19, !invariant.load !19
  %88 = call float @llvm.fmuladd.f32(float %87, float %72, float %85)
  %89 = getelementptr i8, ptr addrspace(111) %6, i64 56
  %90 = load float, ptr addrspace(111) %89, !spv2ir.trusted !19, !invariant.load !19
  %91 = getelementptr i8, ptr addrspace(111) %6, i64 60
  %92 = load float, ptr addrspace(111) %91, !spv2ir.trusted !19, !invariant.load !19
  %93 = call float @llvm.fmuladd.f32(float %92, float %67, float %90)
  %94 = getelementptr i8, ptr addrspace(111) %6, i64 64
  %95 = load float, ptr addrspace(111) %94, !spv2ir.trusted !19, !invariant.load !19
  %96 = call float @llvm.fmuladd.f32(float %95, float %72, float %93)
  %97 = fadd float %80, %88
  %98 = fadd float %97, %96
  %99 = fdiv float 1.0, %98
  %100 = load ptr addrspace(111), ptr addrspace(111) %6, !spv2ir.trusted !19, !invariant.load !19
  %101 = getelementptr i8, ptr addrspace(111) %100, i64 12
  %102 = load float, ptr addrspace(111) %101, align 4, !spv2ir.trusted !19, !invariant.load !19
  %103 = fmul float %88, %99
  %104 = getelementptr i8, ptr addrspace(111) %6, i64 8
  %105 = load ptr addrspace(111), ptr addrspace(111) %104, !spv2ir.trusted !19, !invariant.load !19
  %106 = getelementptr i8, ptr addrspace(111) %105, i64 12
  %107 = load float, ptr addrspace(111) %106, align 4, !spv2ir.trusted !19, !invariant.load !19
  %108 = fmul float %96, %99
  %109 = getelementptr i8, ptr addrspace(111) %6, i64 16
  %110 = load ptr addrspace(111), ptr addrspace(111) %109, !spv2ir.trusted !19, !invariant.load !19
  %111 = getelementptr i8, ptr addrspace(111) %110, i64 12
  %112 = load float, ptr addrspace(111) %111, align 4, !spv2ir.trusted !19, !invariant.load !19
  %113 = load ptr addrspace(111), ptr addrspace(111) %6, !spv2ir.trusted !19, !invariant.load !19
  %114 = getelementptr i8, ptr addrspace(111) %113, i64 96
  %115 = load float, ptr addrspace(111) %114, align 4, !spv2ir.trusted !19, !invariant.load !19
  %116 = getelementptr i8, ptr addrspace(111) %6, i64 8
  %117 = load ptr addrspace(111), ptr addrspace(111) %116, !spv2ir.trusted !19, !invariant.load !19
  %118 = getelementptr i8, ptr addrspace(111) %117, i64 96
  %119 = load float, ptr addrspace(111) %118, align 4, !spv2ir.trusted !19, !invariant.load !19
  %120 = fsub float %119, %115
  %121 = call float @llvm.fmuladd.f32(float %103, float %120, float %115)
  %122 = getelementptr i8, ptr addrspace(111) %6, i64 16
  %123 = load ptr addrspace(111), ptr addrspace(111) %122, !spv2ir.trusted !19, !invariant.load !19
  %124 = getelementptr i8, ptr addrspace(111) %123, i64 96
  %125 = load float, ptr addrspace(111) %124, align 4, !spv2ir.trusted !19, !invariant.load !19
  %126 = fsub float %125, %115
  %127 = call float @llvm.fmuladd.f32(float %108, float %126, float %121)
  store float %127, ptr %in
  %128 = addrspacecast ptr %in to ptr addrspace(7)
  %129 = load float, ptr addrspace(7) %128, align 4
  %slope = call spir_func float @_Z12__spirv_DPdyf(float %129)
  %130 = load i1, ptr %helper
  %131 = xor i1 %130, true
  br i1 %131, label %132, label %133

132:
  store float %slope, ptr addrspace(11) @real, align 4
  br label %133

133:
  %134 = load i1, ptr %helper
  %135 = xor i1 %134, true
  store i1 %135, ptr %0
  %136 = icmp ne ptr addrspace(111) %depth, null
  br i1 %136, label %137, label %156

137:
  %138 = getelementptr i8, ptr addrspace(111) %depth, i64 20
  %139 = load i32, ptr addrspace(111) %138, !spv2ir.trusted !19, !invariant.load !19
  %140 = getelementptr i8, ptr addrspace(111) %depth, i64 24
  %141 = load i32, ptr addrspace(111) %140, !spv2ir.trusted !19, !invariant.load !19
  %142 = icmp ult i32 %14, %139
  %143 = icmp ult i32 %23, %141
  %144 = and i1 %142, %143
  br i1 %144, label %145, label %155

145:
  %146 = mul i32 %23, %139
  %147 = add i32 %146, %14
  %148 = mul i32 %147, 4
  %149 = getelementptr i8, ptr addrspace(111) %depth, i64 8
  %150 = load ptr addrspace(111), ptr addrspace(111) %149, !spv2ir.trusted !19, !invariant.load !19
  %151 = getelementptr i8, ptr addrspace(111) %150, i32 %148
  %152 = load float, ptr addrspace(111) %151, align 4, !spv2ir.trusted !19
  %153 = fcmp olt float %54, %152
  %154 = and i1 %135, %153
  store i1 %154, ptr %0
  br label %155

155:
  br label %156

156:
  %157 = load i1, ptr %0
  br i1 %157, label %158, label %177

158:
  %159 = icmp ne ptr addrspace(111) %depth, null
  br i1 %159, label %160, label %176

160:
  %161 = getelementptr i8, ptr addrspace(111) %depth, i64 20
  %162 = load i32, ptr addrspace(111) %161, !spv2ir.trusted !19, !invariant.load !19
  %163 = getelementptr i8, ptr addrspace(111) %depth, i64 24
  %164 = load i32, ptr addrspace(111) %163, !spv2ir.trusted !19, !invariant.load !19
  %165 = icmp ult i32 %14, %162
  %166 = icmp ult i32 %23, %164
  %167 = and i1 %165, %166
  br i1 %167, label %168, label %175

168:
  %169 = mul i32 %23, %162
  %170 = add i32 %169, %14
  %171 = mul i32 %170, 4
  %172 = getelementptr i8, ptr addrspace(111) %depth, i64 8
  %173 = load ptr addrspace(111), ptr addrspace(111) %172, !spv2ir.trusted !19, !invariant.load !19
  %174 = getelementptr i8, ptr addrspace(111) %173, i32 %171
  store float %54, ptr addrspace(111) %174, align 4, !spv2ir.trusted !19
  br label %175

175:
  br label %176

176:
  br label %177

177:
  ret void
}

declare !spirv.Op !2 spir_func float @_Z12__spirv_DPdyf(float) #1
declare !spirv.Op !17 i32 @spv2ir.local.id.i32(i32) #2
declare !spirv.Op !18 i32 @spv2ir.group.id.i32(i32) #2
declare !spirv.Op !20 void @spv2ir.place(i32, i32, i32) #3
declare float @llvm.fmuladd.f32(float, float, float)
declare !spirv.Op !21 i1 @spv2ir.neighbor.i1(i1, i32, i32) #4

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

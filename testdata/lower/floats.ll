target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@in = external addrspace(7) constant <2 x float>, align 8, !spirv.Decorations !1
@out = external addrspace(8) global float, align 4, !spirv.Decorations !1

define spir_func void @main() #0 {
entry:
  %0 = load <2 x float>, ptr addrspace(7) @in, align 4
  %1 = fmul <2 x float> %0, %0
  %2 = extractelement <2 x float> %1, i32 0
  %3 = extractelement <2 x float> %1, i32 1
  %dot = fadd float %2, %3
  %byDefault = fadd nsz float %dot, %dot
  %strict = fmul float %byDefault, %dot
  %loose = fdiv nnan contract float %strict, %dot, !spirv.Decorations !3
  %4 = fptoui float %loose to i32
  %5 = freeze i32 %4
  %count = add nsw i32 %5, 1
  store float %loose, ptr addrspace(8) @out, align 4
  ret void
}

attributes #0 = { nounwind }

!spirv.EntryPoints = !{!5}
!spirv.ExecutionMode = !{!6, !7}
!spirv.MemoryModel = !{!8}
!spirv.Capabilities = !{!9}
!spirv.Extensions = !{!10}

!0 = !{i32 30, i32 0} ; Location 0
!1 = !{!0}
!2 = !{i32 0} ; RelaxedPrecision
!3 = !{!2}
!4 = !{ptr addrspace(7) @in, ptr addrspace(8) @out}
!5 = !{ptr @main, !"Fragment", !"main", !4}
!6 = !{ptr @main, i32 7} ; OriginUpperLeft
!7 = !{ptr @main, i32 6028, !"float32", i32 4} ; FPFastMathDefault
!8 = !{i32 0, i32 1} ; Logical GLSL450
!9 = !{!"Shader", !"FloatControls2"}
!10 = !{!"SPV_KHR_float_controls2"}

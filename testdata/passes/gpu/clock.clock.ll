target triple = "nvptx64-nvidia-cuda"

define internal void @spv2ir.invocation() #0 {
entry:
  %0 = call i64 @llvm.readcyclecounter()
  %1 = bitcast i64 %0 to <2 x i32>
  %2 = call i64 @llvm.readsteadycounter()
  %3 = bitcast i64 %2 to <2 x i32>
  ret void
}

declare !spirv.Op !0 spir_func <2 x i32> @_Z27__spirv_ReadClockKHR_Ruint2i(i32) #1
declare i64 @llvm.readcyclecounter() #2
declare i64 @llvm.readsteadycounter() #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(argmem: read, inaccessiblemem: readwrite) }
attributes #2 = { nounwind }

!spirv.EntryPoints = !{!2}
!spirv.ExecutionMode = !{!3}
!spirv.MemoryModel = !{!4}
!spirv.Capabilities = !{!5}
!spirv.Extensions = !{!6}

!0 = !{i32 5056} ; OpReadClockKHR
!1 = !{}
!2 = !{null, !"GLCompute", !"main", !1}
!3 = !{null, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!4 = !{i32 0, i32 1} ; Logical GLSL450
!5 = !{!"Shader", !"ShaderClockKHR"}
!6 = !{!"SPV_KHR_shader_clock"}

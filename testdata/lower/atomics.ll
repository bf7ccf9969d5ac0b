target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@counter = internal addrspace(3) externally_initialized global i32 undef, align 4
@total = internal addrspace(3) externally_initialized global float undef, align 4

define spir_func void @main() #0 {
entry:
  %seen = load atomic i32, ptr addrspace(3) @counter syncscope("workgroup") acquire, align 4
  %0 = cmpxchg ptr addrspace(3) @counter, i32 %seen, i32 1 syncscope("workgroup") acq_rel acquire
  %old = extractvalue { i32, i1 } %0, 0
  %1 = atomicrmw add ptr addrspace(3) @counter, i32 1 syncscope("device") monotonic
  %2 = atomicrmw min ptr addrspace(3) @counter, i32 %old syncscope("workgroup") acq_rel
  %3 = atomicrmw fadd ptr addrspace(3) @total, float 1.0 syncscope("workgroup") monotonic
  fence syncscope("workgroup") release
  %4 = load atomic i32, ptr addrspace(3) @counter syncscope("workgroup") acquire, align 4
  store atomic i32 %4, ptr addrspace(3) @counter syncscope("workgroup") release, align 4
  fence syncscope("workgroup") acquire
  ret void
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!spirv.EntryPoints = !{!1}
!spirv.ExecutionMode = !{!2}
!spirv.MemoryModel = !{!3}
!spirv.Capabilities = !{!4}
!spirv.Extensions = !{!5}

!0 = !{ptr addrspace(3) @counter, ptr addrspace(3) @total}
!1 = !{ptr @main, !"GLCompute", !"main", !0}
!2 = !{ptr @main, i32 17, i32 64, i32 1, i32 1} ; LocalSize 64 1 1
!3 = !{i32 0, i32 1} ; Logical GLSL450
!4 = !{!"Shader", !"AtomicFloat32AddEXT"}
!5 = !{!"SPV_EXT_shader_atomic_float_add"}

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%Buffer = type { [65 x i32] }

@buffer = external addrspace(11) global [1040 x i8], align 4, !spirv.Decorations !2, !spirv.Block !8
@ones = private unnamed_addr addrspace(2) constant [65 x i32] [i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1], align 4

define spir_func void @main() #0 {
entry:
  %local = alloca [65 x i32], align 4
  %0 = alloca [65 x i32], align 4
  call void @llvm.memcpy.p0.p2.i64(ptr align 4 %local, ptr addrspace(2) align 4 @ones, i64 260, i1 false)
  br label %next

next:
  %1 = phi i64 [ 0, %entry ], [ %7, %3 ]
  %2 = icmp ult i64 %1, 65
  br i1 %2, label %3, label %8

3:
  %4 = getelementptr [65 x [16 x i8]], ptr addrspace(11) @buffer, i32 0, i64 %1
  %5 = getelementptr [65 x i32], ptr %0, i32 0, i64 %1
  %6 = load i32, ptr addrspace(11) %4, align 4
  store i32 %6, ptr %5, align 4
  %7 = add nuw i64 %1, 1
  br label %next

8:
  %9 = getelementptr [65 x i32], ptr %0, i32 0, i64 64
  %part = load i32, ptr %9, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %local, ptr align 4 %0, i64 260, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p2.i64(ptr, ptr addrspace(2), i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!spirv.EntryPoints = !{!10}
!spirv.ExecutionMode = !{!11}
!spirv.MemoryModel = !{!12}
!spirv.Capabilities = !{!13}
!spirv.Extensions = !{!14}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, [65 x i32] poison, i32 16}
!8 = !{!"Buffer", !4, !7}
!9 = !{ptr addrspace(11) @buffer}
!10 = !{ptr @main, !"GLCompute", !"main", !9}
!11 = !{ptr @main, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!12 = !{i32 0, i32 1} ; Logical GLSL450
!13 = !{!"Shader", !"ReplicatedCompositesEXT"}
!14 = !{!"SPV_EXT_replicated_composites"}

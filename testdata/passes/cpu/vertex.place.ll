; the host's data layout and triple

@spv2ir.formats = private addrspace(2) constant [1280 x i8] c"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\01\00\08\08\00\08\00\08\00\01\02\00\08\08\00\08\00\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\05\00\08\08\00\08\00\08\00\01\06\00\08\08\00\08\00\08\00\00\00\00\00\00\00\00\00\00\00\02\01\00\08\08\08\10\00\10\00\02\02\00\08\08\08\10\00\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\02\05\00\08\08\08\10\00\10\00\02\06\00\08\08\08\10\00\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\01\00\08\08\08\10\08\18\08\04\02\00\08\08\08\10\08\18\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\05\00\08\08\08\10\08\18\08\04\06\00\08\08\08\10\08\18\08\04\03\00\08\08\08\10\08\18\08\04\01\10\08\08\08\00\08\18\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\03\10\08\08\08\00\08\18\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\01\00\0A\0A\0A\14\0A\1E\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\05\00\0A\0A\0A\14\0A\1E\02\00\00\00\00\00\00\00\00\00\00\02\01\00\10\10\00\10\00\10\00\02\02\00\10\10\00\10\00\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\02\05\00\10\10\00\10\00\10\00\02\06\00\10\10\00\10\00\10\00\02\04\00\10\10\00\10\00\10\00\04\01\00\10\10\10 \00 \00\04\02\00\10\10\10 \00 \00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\05\00\10\10\10 \00 \00\04\06\00\10\10\10 \00 \00\04\04\00\10\10\10 \00 \00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\08\01\00\10\10\10 \100\10\08\02\00\10\10\10 \100\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\08\05\00\10\10\10 \100\10\08\06\00\10\10\10 \100\10\08\04\00\10\10\10 \100\10\04\05\00  \00 \00 \00\04\06\00  \00 \00 \00\04\04\00  \00 \00 \00\08\05\00   @\00@\00\08\06\00   @\00@\00\08\04\00   @\00@\00\0C\05\00   @ `\00\0C\06\00   @ `\00\0C\04\00   @ `\00\10\05\00   @ ` \10\06\00   @ ` \10\04\00   @ ` \08\05\00@@\00@\00@\00\08\06\00@@\00@\00@\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\04\00\0B\0B\0B\16\0A \00\00\00\00\00\00\00\00\00\00\00\02\01\00\10\10\00\10\00\10\00\00\00\00\00\00\00\00\00\00\00\04\04\00  \00 \00 \00\00\00\00\00\00\00\00\00\00\00"

define internal void @spv2ir.invocation(ptr addrspace(111) %vertices, i64 %vertices.size, ptr addrspace(111) %in, i64 %in.size) #0 {
entry:
  %0 = call i32 @spv2ir.group.id.i32(i32 0)
  %1 = mul i32 %0, 64
  %2 = call i32 @spv2ir.local.id.i32(i32 0)
  %3 = add i32 %1, %2
  %4 = getelementptr i8, ptr addrspace(111) %vertices, i64 20
  %5 = load i32, ptr addrspace(111) %4, !spv2ir.trusted !11, !invariant.load !11
  %6 = icmp uge i32 %3, %5
  br i1 %6, label %7, label %8

7:
  ret void

8:
  %9 = getelementptr i8, ptr addrspace(111) %vertices, i64 16
  %10 = load i32, ptr addrspace(111) %9, !spv2ir.trusted !11, !invariant.load !11
  %11 = add i32 %10, %3
  %12 = getelementptr i8, ptr addrspace(111) %vertices, i64 24
  %13 = load ptr addrspace(111), ptr addrspace(111) %12, !spv2ir.trusted !11, !invariant.load !11
  %14 = icmp eq ptr addrspace(111) %13, null
  br i1 %14, label %15, label %16

15:
  br label %19

16:
  %17 = getelementptr [4 x i8], ptr addrspace(111) %13, i32 %11
  %18 = load i32, ptr addrspace(111) %17, !spv2ir.trusted !11, !invariant.load !11
  br label %19

19:
  %20 = phi i32 [ %11, %15 ], [ %18, %16 ]
  %21 = getelementptr i8, ptr addrspace(111) %vertices, i64 12
  %22 = load i32, ptr addrspace(111) %21, !spv2ir.trusted !11, !invariant.load !11
  %23 = getelementptr i8, ptr addrspace(111) %in, i64 20
  %24 = load i32, ptr addrspace(111) %23, !spv2ir.trusted !11, !invariant.load !11
  %25 = icmp ne i32 %24, 0
  %26 = select i1 %25, i32 %22, i32 %20
  %27 = getelementptr i8, ptr addrspace(111) %in, i64 16
  %28 = load i32, ptr addrspace(111) %27, !spv2ir.trusted !11, !invariant.load !11
  %29 = icmp uge i32 %26, %28
  %30 = zext i32 %26 to i64
  %31 = getelementptr i8, ptr addrspace(111) %in, i64 16
  %32 = load i32, ptr addrspace(111) %31, !spv2ir.trusted !11, !invariant.load !11
  %33 = zext i32 %32 to i64
  call void @spv2ir.guard(i1 %29, i32 0, i64 %30, i64 %33, i32 1, i32 0, i32 %20, i32 %22, i32 0)
  %34 = getelementptr i8, ptr addrspace(111) %in, i64 8
  %35 = load i32, ptr addrspace(111) %34, !spv2ir.trusted !11, !invariant.load !11
  %36 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %37 = load i8, ptr addrspace(2) %36, !spv2ir.trusted !11, !invariant.load !11
  %38 = zext i8 %37 to i32
  %39 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %40 = getelementptr i8, ptr addrspace(2) %39, i64 1
  %41 = load i8, ptr addrspace(2) %40, !spv2ir.trusted !11, !invariant.load !11
  %42 = zext i8 %41 to i32
  %43 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %44 = getelementptr i8, ptr addrspace(2) %43, i64 2
  %45 = load i8, ptr addrspace(2) %44, !spv2ir.trusted !11, !invariant.load !11
  %46 = zext i8 %45 to i32
  %47 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %48 = getelementptr i8, ptr addrspace(2) %47, i64 3
  %49 = load i8, ptr addrspace(2) %48, !spv2ir.trusted !11, !invariant.load !11
  %50 = zext i8 %49 to i32
  %51 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %52 = getelementptr i8, ptr addrspace(2) %51, i64 4
  %53 = load i8, ptr addrspace(2) %52, !spv2ir.trusted !11, !invariant.load !11
  %54 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %55 = getelementptr i8, ptr addrspace(2) %54, i64 5
  %56 = load i8, ptr addrspace(2) %55, !spv2ir.trusted !11, !invariant.load !11
  %57 = zext i8 %56 to i32
  %58 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %59 = getelementptr i8, ptr addrspace(2) %58, i64 6
  %60 = load i8, ptr addrspace(2) %59, !spv2ir.trusted !11, !invariant.load !11
  %61 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %62 = getelementptr i8, ptr addrspace(2) %61, i64 7
  %63 = load i8, ptr addrspace(2) %62, !spv2ir.trusted !11, !invariant.load !11
  %64 = zext i8 %63 to i32
  %65 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %66 = getelementptr i8, ptr addrspace(2) %65, i64 8
  %67 = load i8, ptr addrspace(2) %66, !spv2ir.trusted !11, !invariant.load !11
  %68 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %35
  %69 = getelementptr i8, ptr addrspace(2) %68, i64 9
  %70 = load i8, ptr addrspace(2) %69, !spv2ir.trusted !11, !invariant.load !11
  %71 = zext i8 %70 to i32
  %72 = load ptr addrspace(111), ptr addrspace(111) %in, !spv2ir.trusted !11, !invariant.load !11
  %73 = getelementptr i8, ptr addrspace(111) %in, i64 12
  %74 = load i32, ptr addrspace(111) %73, !spv2ir.trusted !11, !invariant.load !11
  %75 = mul i32 %26, %74
  %76 = getelementptr i8, ptr addrspace(111) %72, i32 %75
  %77 = icmp eq i32 %38, 1
  br i1 %77, label %78, label %81

78:
  %79 = load i8, ptr addrspace(111) %76, align 1, !spv2ir.trusted !11
  %80 = zext i8 %79 to i32
  br label %81

81:
  %82 = phi i32 [ 0, %19 ], [ %80, %78 ]
  %83 = icmp eq i32 %38, 2
  br i1 %83, label %84, label %87

84:
  %85 = load i16, ptr addrspace(111) %76, align 1, !spv2ir.trusted !11
  %86 = zext i16 %85 to i32
  br label %87

87:
  %88 = phi i32 [ %82, %81 ], [ %86, %84 ]
  %89 = icmp uge i32 %38, 4
  br i1 %89, label %90, label %92

90:
  %91 = load i32, ptr addrspace(111) %76, align 1, !spv2ir.trusted !11
  br label %92

92:
  %93 = phi i32 [ %88, %87 ], [ %91, %90 ]
  %94 = icmp uge i32 %38, 8
  br i1 %94, label %95, label %98

95:
  %96 = getelementptr i8, ptr addrspace(111) %76, i64 4
  %97 = load i32, ptr addrspace(111) %96, align 1, !spv2ir.trusted !11
  br label %98

98:
  %99 = phi i32 [ 0, %92 ], [ %97, %95 ]
  %100 = icmp uge i32 %38, 12
  br i1 %100, label %101, label %104

101:
  %102 = getelementptr i8, ptr addrspace(111) %76, i64 8
  %103 = load i32, ptr addrspace(111) %102, align 1, !spv2ir.trusted !11
  br label %104

104:
  %105 = phi i32 [ 0, %98 ], [ %103, %101 ]
  %106 = icmp uge i32 %38, 16
  br i1 %106, label %107, label %110

107:
  %108 = getelementptr i8, ptr addrspace(111) %76, i64 12
  %109 = load i32, ptr addrspace(111) %108, align 1, !spv2ir.trusted !11
  br label %110

110:
  %111 = phi i32 [ 0, %104 ], [ %109, %107 ]
  %112 = icmp ne i32 %50, 0
  br i1 %112, label %113, label %130

113:
  %114 = icmp uge i32 %46, 32
  %115 = select i1 %114, i32 %99, i32 %93
  %116 = icmp uge i32 %46, 64
  %117 = select i1 %116, i32 %105, i32 %115
  %118 = icmp uge i32 %46, 96
  %119 = select i1 %118, i32 %111, i32 %117
  %120 = sub i32 32, %50
  %121 = and i32 %46, 31
  %122 = sub i32 %120, %121
  %123 = shl i32 %119, %122
  %124 = icmp eq i32 %42, 2
  %125 = icmp eq i32 %42, 6
  %126 = or i1 %124, %125
  %127 = ashr i32 %123, %120
  %128 = lshr i32 %123, %120
  %129 = select i1 %126, i32 %127, i32 %128
  br label %131

130:
  br label %131

131:
  %132 = phi i32 [ %129, %113 ], [ 0, %130 ]
  %133 = icmp ne i32 %57, 0
  br i1 %133, label %134, label %135

134:
  br label %136

135:
  br label %136

136:
  %137 = icmp ne i32 %64, 0
  br i1 %137, label %138, label %139

138:
  br label %140

139:
  br label %140

140:
  %141 = icmp ne i32 %71, 0
  br i1 %141, label %142, label %143

142:
  br label %144

143:
  br label %144

144:
  %145 = getelementptr i8, ptr addrspace(111) %vertices, i64 40
  %146 = load i32, ptr addrspace(111) %145, !spv2ir.trusted !11, !invariant.load !11
  %147 = mul i32 %3, %146
  %148 = getelementptr i8, ptr addrspace(111) %vertices, i64 32
  %149 = load ptr addrspace(111), ptr addrspace(111) %148, !spv2ir.trusted !11, !invariant.load !11
  %150 = getelementptr [4 x i8], ptr addrspace(111) %149, i32 %147
  %151 = getelementptr i8, ptr addrspace(111) %150, i64 124
  store i32 %132, ptr addrspace(111) %151, align 4, !spv2ir.trusted !11
  ret void
}

declare !spirv.Op !9 i32 @spv2ir.group.id.i32(i32) #1
declare !spirv.Op !10 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !12 void @spv2ir.place(i32, i32, i32) #2
declare !spirv.Op !13 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2
declare !spirv.Op !14 void @spv2ir.guard(i1, i32, i64, i64, i32, i32, i32, i32, i32) #2

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind }

!spirv.EntryPoints = !{!6}
!spirv.MemoryModel = !{!7}
!spirv.Capabilities = !{!8}

!0 = !{i32 30, i32 2} ; Location 2
!1 = !{!0}
!2 = !{i32 30, i32 1} ; Location 1
!3 = !{i32 31, i32 3} ; Component 3
!4 = !{!2, !3}
!5 = !{null, null}
!6 = !{null, !"Vertex", !"main", !5}
!7 = !{i32 0, i32 1} ; Logical GLSL450
!8 = !{!"Shader"}
!9 = !{!"group.id"}
!10 = !{!"local.id"}
!11 = !{}
!12 = !{!"place"}
!13 = !{!"check"}
!14 = !{!"guard"}

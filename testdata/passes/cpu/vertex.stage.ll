; the host's data layout and triple

@in = external addrspace(7) constant i32, align 4, !spirv.Decorations !1
@out = external addrspace(8) global i32, align 4, !spirv.Decorations !4
@spv2ir.formats = private addrspace(2) constant [1280 x i8] c"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\01\00\08\08\00\08\00\08\00\01\02\00\08\08\00\08\00\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\05\00\08\08\00\08\00\08\00\01\06\00\08\08\00\08\00\08\00\00\00\00\00\00\00\00\00\00\00\02\01\00\08\08\08\10\00\10\00\02\02\00\08\08\08\10\00\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\02\05\00\08\08\08\10\00\10\00\02\06\00\08\08\08\10\00\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\01\00\08\08\08\10\08\18\08\04\02\00\08\08\08\10\08\18\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\05\00\08\08\08\10\08\18\08\04\06\00\08\08\08\10\08\18\08\04\03\00\08\08\08\10\08\18\08\04\01\10\08\08\08\00\08\18\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\03\10\08\08\08\00\08\18\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\01\00\0A\0A\0A\14\0A\1E\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\05\00\0A\0A\0A\14\0A\1E\02\00\00\00\00\00\00\00\00\00\00\02\01\00\10\10\00\10\00\10\00\02\02\00\10\10\00\10\00\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\02\05\00\10\10\00\10\00\10\00\02\06\00\10\10\00\10\00\10\00\02\04\00\10\10\00\10\00\10\00\04\01\00\10\10\10 \00 \00\04\02\00\10\10\10 \00 \00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\05\00\10\10\10 \00 \00\04\06\00\10\10\10 \00 \00\04\04\00\10\10\10 \00 \00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\08\01\00\10\10\10 \100\10\08\02\00\10\10\10 \100\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\08\05\00\10\10\10 \100\10\08\06\00\10\10\10 \100\10\08\04\00\10\10\10 \100\10\04\05\00  \00 \00 \00\04\06\00  \00 \00 \00\04\04\00  \00 \00 \00\08\05\00   @\00@\00\08\06\00   @\00@\00\08\04\00   @\00@\00\0C\05\00   @ `\00\0C\06\00   @ `\00\0C\04\00   @ `\00\10\05\00   @ ` \10\06\00   @ ` \10\04\00   @ ` \08\05\00@@\00@\00@\00\08\06\00@@\00@\00@\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\04\00\0B\0B\0B\16\0A \00\00\00\00\00\00\00\00\00\00\00\02\01\00\10\10\00\10\00\10\00\00\00\00\00\00\00\00\00\00\00\04\04\00  \00 \00 \00\00\00\00\00\00\00\00\00\00\00"

define internal void @spv2ir.invocation(ptr addrspace(111) %vertices, i64 %vertices.size, ptr addrspace(111) %in, i64 %in.size) #0 {
entry:
  %in.1 = alloca i32, align 4
  %out = alloca i32, align 4
  %0 = alloca i32
  %1 = alloca i32
  %2 = alloca i32
  %3 = alloca i32
  %4 = call i32 @spv2ir.group.id.i32(i32 0)
  %5 = mul i32 %4, 64
  %6 = call i32 @spv2ir.local.id.i32(i32 0)
  %7 = add i32 %5, %6
  %8 = getelementptr i8, ptr addrspace(111) %vertices, i64 20
  %9 = load i32, ptr addrspace(111) %8, !spv2ir.trusted !11, !invariant.load !11
  %10 = icmp uge i32 %7, %9
  br i1 %10, label %11, label %12

11:
  ret void

12:
  %13 = getelementptr i8, ptr addrspace(111) %vertices, i64 16
  %14 = load i32, ptr addrspace(111) %13, !spv2ir.trusted !11, !invariant.load !11
  %15 = add i32 %14, %7
  %16 = getelementptr i8, ptr addrspace(111) %vertices, i64 24
  %17 = load ptr addrspace(111), ptr addrspace(111) %16, !spv2ir.trusted !11, !invariant.load !11
  %18 = icmp eq ptr addrspace(111) %17, null
  br i1 %18, label %19, label %20

19:
  br label %23

20:
  %21 = getelementptr [4 x i8], ptr addrspace(111) %17, i32 %15
  %22 = load i32, ptr addrspace(111) %21, !spv2ir.trusted !11, !invariant.load !11
  br label %23

23:
  %24 = phi i32 [ %15, %19 ], [ %22, %20 ]
  %25 = getelementptr i8, ptr addrspace(111) %vertices, i64 12
  %26 = load i32, ptr addrspace(111) %25, !spv2ir.trusted !11, !invariant.load !11
  call void @spv2ir.place(i32 %24, i32 %26, i32 0)
  %27 = getelementptr i8, ptr addrspace(111) %in, i64 20
  %28 = load i32, ptr addrspace(111) %27, !spv2ir.trusted !11, !invariant.load !11
  %29 = icmp ne i32 %28, 0
  %30 = select i1 %29, i32 %26, i32 %24
  %31 = getelementptr i8, ptr addrspace(111) %in, i64 16
  %32 = load i32, ptr addrspace(111) %31, !spv2ir.trusted !11, !invariant.load !11
  %33 = icmp uge i32 %30, %32
  %34 = zext i32 %30 to i64
  %35 = getelementptr i8, ptr addrspace(111) %in, i64 16
  %36 = load i32, ptr addrspace(111) %35, !spv2ir.trusted !11, !invariant.load !11
  %37 = zext i32 %36 to i64
  call void @spv2ir.check(i1 %33, i32 0, i64 %34, i64 %37, i32 1, i32 0)
  %38 = getelementptr i8, ptr addrspace(111) %in, i64 8
  %39 = load i32, ptr addrspace(111) %38, !spv2ir.trusted !11, !invariant.load !11
  %40 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %41 = load i8, ptr addrspace(2) %40, !spv2ir.trusted !11, !invariant.load !11
  %42 = zext i8 %41 to i32
  %43 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %44 = getelementptr i8, ptr addrspace(2) %43, i64 1
  %45 = load i8, ptr addrspace(2) %44, !spv2ir.trusted !11, !invariant.load !11
  %46 = zext i8 %45 to i32
  %47 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %48 = getelementptr i8, ptr addrspace(2) %47, i64 2
  %49 = load i8, ptr addrspace(2) %48, !spv2ir.trusted !11, !invariant.load !11
  %50 = zext i8 %49 to i32
  %51 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %52 = getelementptr i8, ptr addrspace(2) %51, i64 3
  %53 = load i8, ptr addrspace(2) %52, !spv2ir.trusted !11, !invariant.load !11
  %54 = zext i8 %53 to i32
  %55 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %56 = getelementptr i8, ptr addrspace(2) %55, i64 4
  %57 = load i8, ptr addrspace(2) %56, !spv2ir.trusted !11, !invariant.load !11
  %58 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %59 = getelementptr i8, ptr addrspace(2) %58, i64 5
  %60 = load i8, ptr addrspace(2) %59, !spv2ir.trusted !11, !invariant.load !11
  %61 = zext i8 %60 to i32
  %62 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %63 = getelementptr i8, ptr addrspace(2) %62, i64 6
  %64 = load i8, ptr addrspace(2) %63, !spv2ir.trusted !11, !invariant.load !11
  %65 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %66 = getelementptr i8, ptr addrspace(2) %65, i64 7
  %67 = load i8, ptr addrspace(2) %66, !spv2ir.trusted !11, !invariant.load !11
  %68 = zext i8 %67 to i32
  %69 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %70 = getelementptr i8, ptr addrspace(2) %69, i64 8
  %71 = load i8, ptr addrspace(2) %70, !spv2ir.trusted !11, !invariant.load !11
  %72 = getelementptr [10 x i8], ptr addrspace(2) @spv2ir.formats, i32 %39
  %73 = getelementptr i8, ptr addrspace(2) %72, i64 9
  %74 = load i8, ptr addrspace(2) %73, !spv2ir.trusted !11, !invariant.load !11
  %75 = zext i8 %74 to i32
  %76 = load ptr addrspace(111), ptr addrspace(111) %in, !spv2ir.trusted !11, !invariant.load !11
  %77 = getelementptr i8, ptr addrspace(111) %in, i64 12
  %78 = load i32, ptr addrspace(111) %77, !spv2ir.trusted !11, !invariant.load !11
  %79 = mul i32 %30, %78
  %80 = getelementptr i8, ptr addrspace(111) %76, i32 %79
  store i32 0, ptr %0
  store i32 0, ptr %1
  store i32 0, ptr %2
  store i32 0, ptr %3
  %81 = icmp eq i32 %42, 1
  br i1 %81, label %82, label %85

82:
  %83 = load i8, ptr addrspace(111) %80, align 1, !spv2ir.trusted !11
  %84 = zext i8 %83 to i32
  store i32 %84, ptr %0
  br label %85

85:
  %86 = icmp eq i32 %42, 2
  br i1 %86, label %87, label %90

87:
  %88 = load i16, ptr addrspace(111) %80, align 1, !spv2ir.trusted !11
  %89 = zext i16 %88 to i32
  store i32 %89, ptr %0
  br label %90

90:
  %91 = icmp uge i32 %42, 4
  br i1 %91, label %92, label %94

92:
  %93 = load i32, ptr addrspace(111) %80, align 1, !spv2ir.trusted !11
  store i32 %93, ptr %0
  br label %94

94:
  %95 = icmp uge i32 %42, 8
  br i1 %95, label %96, label %99

96:
  %97 = getelementptr i8, ptr addrspace(111) %80, i64 4
  %98 = load i32, ptr addrspace(111) %97, align 1, !spv2ir.trusted !11
  store i32 %98, ptr %1
  br label %99

99:
  %100 = icmp uge i32 %42, 12
  br i1 %100, label %101, label %104

101:
  %102 = getelementptr i8, ptr addrspace(111) %80, i64 8
  %103 = load i32, ptr addrspace(111) %102, align 1, !spv2ir.trusted !11
  store i32 %103, ptr %2
  br label %104

104:
  %105 = icmp uge i32 %42, 16
  br i1 %105, label %106, label %109

106:
  %107 = getelementptr i8, ptr addrspace(111) %80, i64 12
  %108 = load i32, ptr addrspace(111) %107, align 1, !spv2ir.trusted !11
  store i32 %108, ptr %3
  br label %109

109:
  %110 = load i32, ptr %0
  %111 = load i32, ptr %1
  %112 = load i32, ptr %2
  %113 = load i32, ptr %3
  %114 = icmp ne i32 %54, 0
  br i1 %114, label %115, label %132

115:
  %116 = icmp uge i32 %50, 32
  %117 = select i1 %116, i32 %111, i32 %110
  %118 = icmp uge i32 %50, 64
  %119 = select i1 %118, i32 %112, i32 %117
  %120 = icmp uge i32 %50, 96
  %121 = select i1 %120, i32 %113, i32 %119
  %122 = sub i32 32, %54
  %123 = and i32 %50, 31
  %124 = sub i32 %122, %123
  %125 = shl i32 %121, %124
  %126 = icmp eq i32 %46, 2
  %127 = icmp eq i32 %46, 6
  %128 = or i1 %126, %127
  %129 = ashr i32 %125, %122
  %130 = lshr i32 %125, %122
  %131 = select i1 %128, i32 %129, i32 %130
  br label %133

132:
  br label %133

133:
  %134 = phi i32 [ %131, %115 ], [ 0, %132 ]
  %135 = icmp ne i32 %61, 0
  br i1 %135, label %136, label %137

136:
  br label %138

137:
  br label %138

138:
  %139 = icmp ne i32 %68, 0
  br i1 %139, label %140, label %141

140:
  br label %142

141:
  br label %142

142:
  %143 = icmp ne i32 %75, 0
  br i1 %143, label %144, label %145

144:
  br label %146

145:
  br label %146

146:
  store i32 %134, ptr %in.1
  %147 = addrspacecast ptr %in.1 to ptr addrspace(7)
  store i32 0, ptr %out
  %148 = addrspacecast ptr %out to ptr addrspace(8)
  %149 = load i32, ptr addrspace(7) %147, align 4
  store i32 %149, ptr addrspace(8) %148, align 4
  %150 = getelementptr i8, ptr addrspace(111) %vertices, i64 40
  %151 = load i32, ptr addrspace(111) %150, !spv2ir.trusted !11, !invariant.load !11
  %152 = mul i32 %7, %151
  %153 = getelementptr i8, ptr addrspace(111) %vertices, i64 32
  %154 = load ptr addrspace(111), ptr addrspace(111) %153, !spv2ir.trusted !11, !invariant.load !11
  %155 = getelementptr [4 x i8], ptr addrspace(111) %154, i32 %152
  %156 = load i32, ptr %out
  %157 = getelementptr i8, ptr addrspace(111) %155, i64 124
  store i32 %156, ptr addrspace(111) %157, align 4, !spv2ir.trusted !11
  ret void
}

declare !spirv.Op !9 i32 @spv2ir.group.id.i32(i32) #1
declare !spirv.Op !10 i32 @spv2ir.local.id.i32(i32) #1
declare !spirv.Op !12 void @spv2ir.place(i32, i32, i32) #2
declare !spirv.Op !13 void @spv2ir.check(i1, i32, i64, i64, i32, i32) #2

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
!5 = !{ptr addrspace(7) @in, ptr addrspace(8) @out}
!6 = !{null, !"Vertex", !"main", !5}
!7 = !{i32 0, i32 1} ; Logical GLSL450
!8 = !{!"Shader"}
!9 = !{!"group.id"}
!10 = !{!"local.id"}
!11 = !{}
!12 = !{!"place"}
!13 = !{!"check"}

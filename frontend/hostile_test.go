package frontend_test

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const levels = 60

func (s *sections) doublingTypes() {
	s.globals.add("%%t0 = OpTypeStruct %%int | %%k0 = OpConstantComposite %%t0 %%one")
	s.globals.add("%%u0 = OpTypeStruct %%int")
	for i := 1; i <= levels; i++ {
		s.globals.add(`%%t%[1]d = OpTypeStruct %%t%[2]d %%t%[2]d
			%%k%[1]d = OpConstantComposite %%t%[1]d %%k%[2]d %%k%[2]d`, i, i-1)
		s.globals.add("%%u%[1]d = OpTypeStruct %%u%[2]d %%u%[2]d", i, i-1)
	}
}

func (s *sections) hugeArray() {
	s.globals.add(`%%huge = OpConstant %%int 4000000000
		%%array = OpTypeArray %%int %%huge | %%null = OpConstantNull %%array`)
}

// Each of these is a small file that describes something enormous, or endless.
var bombs = map[string]func(s *sections){
	"doubling constant": func(s *sections) {
		s.doublingTypes()
		s.globals.add("%%p = OpTypePointer Private %%t%[1]d | %%v = OpVariable %%p Private %%k%[1]d", levels)
	},
	"doubling copy": func(s *sections) {
		s.doublingTypes()
		s.globals.add("%%p = OpTypePointer Private %%t%d | %%v = OpVariable %%p Private", levels)
		s.body.add("%%w = OpLoad %%t%d %%v | OpStore %%v %%w", levels)
	},
	"doubling block": func(s *sections) {
		s.doublingTypes()
		s.annotations.add(`OpDecorate %%t%d Block | OpDecorate %%v Binding 0
			OpDecorate %%v DescriptorSet 0 | OpMemberDecorate %%t0 0 Offset 0`, levels)
		for i := 1; i <= levels; i++ {
			s.annotations.add(`OpMemberDecorate %%t%[1]d 0 Offset 0
				OpMemberDecorate %%t%[1]d 1 Offset %[2]d`, i, uint32(16<<min(i, 27)))
		}
		s.globals.add("%%p = OpTypePointer StorageBuffer %%t%d | %%v = OpVariable %%p StorageBuffer", levels)
		s.body.add("%%w = OpLoad %%t%d %%v | OpStore %%v %%w", levels)
	},
	"doubling input": func(s *sections) {
		s.doublingTypes()
		s.entries.add("%%v")
		s.annotations.add("OpDecorate %%v Location 0")
		s.globals.add("%%p = OpTypePointer Input %%t%d | %%v = OpVariable %%p Input", levels)
	},
	"doubling calls": func(s *sections) {
		s.functions.add(`%%f0 = OpFunction %%void None %%fn | %%l0 = OpLabel
			OpControlBarrier %%two %%two %%zero | OpReturn | OpFunctionEnd`)
		s.globals.add("%%zero = OpConstant %%int 0")
		for i := 1; i <= levels; i++ {
			s.functions.add(`%%f%[1]d = OpFunction %%void None %%fn
				%%l%[1]d = OpLabel | %%a%[1]d = OpFunctionCall %%void %%f%[2]d
				%%b%[1]d = OpFunctionCall %%void %%f%[2]d | OpReturn | OpFunctionEnd`, i, i-1)
		}
		s.body.add("%%call = OpFunctionCall %%void %%f%d", levels)
	},
	"huge array": func(s *sections) {
		s.hugeArray()
		s.globals.add("%%p = OpTypePointer Private %%array | %%v = OpVariable %%p Private %%null")
		s.body.add("%%w = OpLoad %%array %%v | %%y = OpCompositeInsert %%array %%x %%w 7 | OpStore %%v %%y")
	},
	"huge folded array": func(s *sections) {
		s.hugeArray()
		s.globals.add("%%k = OpSpecConstantOp %%array CompositeInsert %%one %%null 7")
		s.globals.add("%%p = OpTypePointer Private %%array | %%v = OpVariable %%p Private %%k")
	},
	"cycle of calls": func(s *sections) {
		s.functions.add(`%%f = OpFunction %%void None %%fn | %%l = OpLabel
			%%a = OpFunctionCall %%void %%main | OpReturn | OpFunctionEnd`)
		s.body.add("%%call = OpFunctionCall %%void %%f")
	},
	"cycle of debug scopes": func(s *sections) {
		s.imports.add(`%%D = OpExtInstImport "OpenCL.DebugInfo.100"`)
		s.modes.add(`%%name = OpString "a"`)
		s.globals.add(`%%file = OpExtInst %%void %%D DebugSource %%name
			%%unit = OpExtInst %%void %%D DebugCompilationUnit 1 4 %%file GLSL
			%%a = OpExtInst %%void %%D DebugLexicalBlock %%file 1 1 %%b
			%%b = OpExtInst %%void %%D DebugLexicalBlock %%file 2 1 %%a
			%%c = OpExtInst %%void %%D DebugInlinedAt 1 %%a %%c`)
		s.body.add("%%scope = OpExtInst %%void %%D DebugScope %%b %%c | OpLine %%name 1 1 | OpStore %%global %%x")
	},
	"cycle of types": func(s *sections) {
		s.globals.add(`OpTypeForwardPointer %%p Private
			%%node = OpTypeStruct %%p %%p | %%p = OpTypePointer Private %%node`)
		s.globals.add("OpTypeForwardPointer %%q Private | %%q = OpTypePointer Private %%q")
		s.globals.add("%%v = OpVariable %%p Private | %%w = OpVariable %%q Private")
	},
}

// survive takes a module through every kind of call, none of which may end in a bug.
func survive(t testing.TB, module []byte) {
	for _, options := range []frontend.Options{
		{Reflect: true},
		{Checks: checks.Options{Env: "spv1.6"}},
		{Target: frontend.CPU},
	} {
		result, err := frontend.Translate(t.Context(), module, options)
		require.NotErrorIs(t, err, frontend.ErrInternal)
		if err == nil {
			_, err = result.IR.WriteTo(io.Discard)
			require.NoError(t, err)
		}
	}
}

func TestSmallFilesCostLittle(t *testing.T) {
	modules := map[string][]byte{"huge bound": new(sections).assemble(t)}
	binary.LittleEndian.PutUint32(modules["huge bound"][12:], math.MaxUint32)
	for name, build := range bombs {
		var s sections
		build(&s)
		modules[name] = s.assemble(t)
	}
	for name, module := range modules {
		t.Run(name, func(t *testing.T) {
			assert.Less(t, allocatedBy(func() { survive(t, module) }), uint64(100<<20))
		})
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	var s sections
	s.globals.add("%%t0 = OpTypeArray %%int %%one")
	for i := 1; i <= typed.MaxTypeDepth; i++ {
		s.globals.add("%%t%d = OpTypeArray %%t%d %%one", i, i-1)
	}
	_, err := frontend.Check(t.Context(), s.assemble(t), frontend.Options{})
	assert.ErrorIs(t, err, frontend.ErrUnsupported)
	assert.ErrorContains(t, err, "types nest more than 4096 deep")
}

// testModules assembles every module under testdata that can be.
func testModules(t testing.TB) map[string][]byte {
	modules := map[string][]byte{}
	require.NoError(t, filepath.WalkDir("../testdata", func(path string, _ os.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".spvasm") {
			return err
		}
		source, err := os.ReadFile(path)
		words, _, faults := spirv.Assemble(string(source), spirv.Latest)
		if err == nil && faults == nil {
			modules[path], err = binary.Append(nil, binary.LittleEndian, words)
		}
		return err
	}))
	return modules
}

func FuzzTranslate(f *testing.F) {
	for _, module := range testModules(f) {
		f.Add(module)
	}
	f.Fuzz(func(t *testing.T, module []byte) { survive(t, module) })
}

package frontend_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// sections is a compute shader in the making.
type sections struct{ imports, entries, modes, annotations, globals, functions, body text }

type text struct{ strings.Builder }

// add appends instructions, which "|" separates.
func (t *text) add(format string, args ...any) {
	t.WriteString(strings.ReplaceAll(fmt.Sprintf(format, args...), "|", "\n") + "\n")
}

func (s *sections) assemble(t testing.TB) []byte {
	source := "OpCapability Shader\n" + s.imports.String() + `OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
` + s.entries.String() + "OpExecutionMode %main LocalSize 1 1 1\n" + s.modes.String() + s.annotations.String() + `
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 0
%fn = OpTypeFunction %void
%private = OpTypePointer Private %int
%one = OpConstant %int 1
%two = OpConstant %int 2
%global = OpVariable %private Private
` + s.globals.String() + s.functions.String() + `
%main = OpFunction %void None %fn
%entry = OpLabel
%x = OpLoad %int %global
%if = OpULessThan %bool %x %two
` + s.body.String() + "OpReturn\nOpFunctionEnd\n"
	words, _, faults := spirv.Assemble(source, spirv.V1_3)
	require.Empty(t, faults)
	module, err := binary.Append(nil, binary.LittleEndian, words)
	require.NoError(t, err)
	return module
}

func (s *sections) callChain(n int) {
	s.functions.add("%%f0 = OpFunction %%void None %%fn | %%l0 = OpLabel | OpReturn | OpFunctionEnd")
	for i := 1; i <= n; i++ {
		s.functions.add(`%%f%[1]d = OpFunction %%void None %%fn | %%l%[1]d = OpLabel | OpStore %%global %%one
			%%c%[1]d = OpFunctionCall %%void %%f%[2]d | OpReturn | OpFunctionEnd`, i, i-1)
	}
	s.body.add("%%call = OpFunctionCall %%void %%f%d", n)
}

// A shape is a way in which a valid module grows. At its size, it is as large as real ones get.
type shape struct {
	name  string
	size  int
	build func(s *sections, n int)
}

func (sh shape) module(t testing.TB, n int) []byte {
	var s sections
	sh.build(&s, n)
	return s.assemble(t)
}

var shapes = []shape{
	{"functions", 3000, (*sections).callChain},
	{"blocks", 3000, func(s *sections, n int) {
		for i := range n {
			s.body.add(`OpSelectionMerge %%m%[1]d None | OpBranchConditional %%if %%t%[1]d %%m%[1]d
				%%t%[1]d = OpLabel | OpStore %%global %%x | OpBranch %%m%[1]d | %%m%[1]d = OpLabel`, i)
		}
	}},
	{"nesting", 100, func(s *sections, n int) {
		for i := range n {
			s.body.add(`OpBranch %%h%[1]d | %%h%[1]d = OpLabel | OpLoopMerge %%m%[1]d %%c%[1]d None
				OpBranchConditional %%if %%b%[1]d %%m%[1]d | %%b%[1]d = OpLabel | OpStore %%global %%x`, i)
		}
		for i := n - 1; i >= 0; i-- {
			s.body.add("OpBranch %%c%[1]d | %%c%[1]d = OpLabel | OpBranch %%h%[1]d | %%m%[1]d = OpLabel", i)
		}
	}},
	{"switch", 1600, func(s *sections, n int) {
		s.body.add("OpSelectionMerge %%merge None | OpSwitch %%x %%merge")
		for i := range n {
			s.body.add("%[1]d %%case%[1]d", i)
		}
		for i := range n {
			s.body.add("%%case%[1]d = OpLabel | %%v%[1]d = OpIAdd %%int %%x %%one | OpBranch %%merge", i)
		}
		s.body.add("%%merge = OpLabel | %%phi = OpPhi %%int %%x %%entry")
		for i := range n {
			s.body.add("%%v%[1]d %%case%[1]d", i)
		}
	}},
	{"phis", 5000, func(s *sections, n int) {
		s.body.add("OpBranch %%head | %%head = OpLabel")
		for i := range n {
			s.body.add("%%p%d = OpPhi %%int %%x %%entry %%p%d %%head", i, (i+1)%n)
		}
		s.body.add("OpLoopMerge %%merge %%head None | OpBranchConditional %%if %%head %%merge | %%merge = OpLabel")
	}},
	{"types", 100, func(s *sections, n int) {
		for chain := range 20 {
			s.globals.add("%%t%d_0 = OpTypeStruct %%int", chain)
			for i := 1; i <= n; i++ {
				if i%5 == 0 { // neither structs nor arrays may nest more than 255 deep
					s.globals.add("%%t%[1]d_%[2]d = OpTypeStruct %%t%[1]d_%[3]d", chain, i, i-1)
				} else {
					s.globals.add("%%t%[1]d_%[2]d = OpTypeArray %%t%[1]d_%[3]d %%one", chain, i, i-1)
				}
			}
			s.globals.add(`%%p%[1]d = OpTypePointer Private %%t%[1]d_%[2]d
				%%v%[1]d = OpVariable %%p%[1]d Private`, chain, n)
			s.body.add("%%w%[1]d = OpLoad %%t%[1]d_%[2]d %%v%[1]d | OpStore %%v%[1]d %%w%[1]d", chain, n)
		}
	}},
	{"decorations", 1600, func(s *sections, n int) {
		s.annotations.add("OpDecorate %%block Block")
		s.globals.add(`%%block = OpTypeStruct%s
			%%buffer = OpTypePointer StorageBuffer %%block`, strings.Repeat(` %int`, n))
		s.globals.add("%%member = OpTypePointer StorageBuffer %%int")
		for i := range n {
			s.annotations.add(`OpMemberDecorate %%block %[1]d Offset %[2]d
				OpMemberDecorate %%block %[1]d NonWritable`, i, 4*i)
			s.annotations.add("OpDecorate %%v%[1]d DescriptorSet 0 | OpDecorate %%v%[1]d Binding %[1]d", i)
			s.globals.add("%%v%d = OpVariable %%buffer StorageBuffer", i)
			s.body.add("%%a%[1]d = OpAccessChain %%member %%v%[1]d %%one | %%w%[1]d = OpLoad %%int %%a%[1]d", i)
		}
	}},
	{"entry-points", 1000, func(s *sections, n int) {
		s.callChain(n)
		for i := range n {
			s.entries.add(`OpEntryPoint GLCompute %%e%[1]d "e%[1]d"`, i)
			s.modes.add("OpExecutionMode %%e%d LocalSize 1 1 1", i)
			s.functions.add(`%%e%[1]d = OpFunction %%void None %%fn | %%el%[1]d = OpLabel
				%%ec%[1]d = OpFunctionCall %%void %%f%[2]d | OpReturn | OpFunctionEnd`, i, n-i/2)
		}
	}},
}

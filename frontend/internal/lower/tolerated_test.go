package lower_test

// A fault that only gets a warning is lowered, so each needs its one right meaning in the IR.

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

var strict = frontend.Options{Checks: checks.Options{Strict: true}}

// withBuffer is a compute shader in which %p points to the second word of a buffer.
func withBuffer(decorations, types, body string) string {
	return stage(computeWith("%b")+"|"+decorations+`| OpDecorate %b DescriptorSet 0 | OpDecorate %b Binding 0
		OpDecorate %B Block | OpMemberDecorate %B 0 Offset 0 | OpMemberDecorate %B 1 Offset 8`,
		`%B = OpTypeStruct %uint %uint | %toB = OpTypePointer StorageBuffer %B
		%toUint = OpTypePointer StorageBuffer %uint
		%b = OpVariable %toB StorageBuffer |`+types, "%p = OpAccessChain %toUint %b %u1 |"+body)
}

// Drivers let these faults through, so producers make them.
func TestFaultsThatOnlyWarnKeepTheirMeaning(t *testing.T) {
	const store, stored = "OpStore %p %u1", `i64 8\n  store i32 1, ptr addrspace\(11\) %\d+, align 4`
	for _, c := range []struct{ name, source, want string }{
		{"a load of a like type", withBuffer("", "%Like = OpTypeStruct %uint %uint", "%x = OpLoad %Like %b"),
			`i64 8\n  %\d+ = load i32`},
		{"a store of a like type", withBuffer("",
			"%Like = OpTypeStruct %uint %uint | %c = OpConstantComposite %Like %u2 %u1", "OpStore %b %c"), stored},
		{"a copy to a like type", withBuffer("", `%Like = OpTypeStruct %uint %uint
			%toLike = OpTypePointer Private %Like | %v = OpVariable %toLike Private`,
			"OpCopyMemory %v %b"), `(?s)i64 8\n  %\d+ = load i32.*store .* ptr addrspace\(10\)`},
		{"several orderings", withBuffer("", "%s = OpConstant %uint 0x46", "%x = OpAtomicIAdd %uint %p %u1 %s %u1"),
			`atomicrmw add .* acq_rel`},
		{"an alignment of 24", withBuffer("", "", store+" Aligned 24"), `store i32 1, .*, align 8`},
		{"Binding on a member", withBuffer("OpMemberDecorate %B 1 Binding 3", "", store), stored},
		{"a kernel's decoration", withBuffer("OpDecorate %B CPacked", "", store), stored},
		{"ContractionOff", withBuffer("OpExecutionMode %main ContractionOff", "", store), stored},
		{"a branch in a loop with no merge",
			withBuffer("", "", `OpBranch %loop | %loop = OpLabel | OpLoopMerge %done %next None | OpBranch %body
				%body = OpLabel | %x = OpLoad %uint %p | %c = OpIEqual %bool %x %u0 | OpBranchConditional %c %yes %no
				%yes = OpLabel | OpStore %p %u1 | OpBranch %next | %no = OpLabel | OpStore %p %u2 | OpBranch %next
				%next = OpLabel | OpBranchConditional %c %loop %done | %done = OpLabel`),
			`(?s)br i1.*store i32 1.*store i32 2`},
		{"layout where none is needed", stage(computeWith("%v")+"| OpDecorate %A ArrayStride 64",
			"%A = OpTypeArray %uint %u2 | %toA = OpTypePointer Private %A | %v = OpVariable %toA Private", ""),
			`global \[2 x i32\]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := lowered(t, c.source)
			assert.Regexp(t, c.want, text)
			requireValid(t, text)
			_, err := frontend.Check(t.Context(), []byte(c.source), strict)
			require.ErrorIs(t, err, frontend.ErrInvalid)
		})
	}
}

func TestPhisThatAreOutOfOrderKeepTheirMeaning(t *testing.T) {
	checkMeanings(t, shaderHead, "", "", []meaning{
		{"a parent that does not branch here", `OpBranch %a | %a = OpLabel | OpBranch %b
			%b = OpLabel | %r = OpPhi %uint %u9 %start %u5 %a %u7 %b`, 5},
		{"a phi after other code", `OpBranch %loop | %loop = OpLabel | %i = OpPhi %uint %u0 %start %j %loop
			%j = OpIAdd %uint %i %u1 | %sum = OpPhi %uint %u10 %start %r %loop | %r = OpIAdd %uint %sum %j
			%more = OpULessThan %bool %j %u3 | OpLoopMerge %m %loop None | OpBranchConditional %more %loop %m
			%m = OpLabel`, 16},
	})
}

func TestAPhiAfterCodeThatSplitsItsBlock(t *testing.T) {
	source := shifted(8, "", `OpBranch %next | %next = OpLabel | OpCopyMemory %high %low
		%late = OpPhi %uint %u2 %start`)
	requireValid(t, lowered(t, source))
}

func TestUnknownBitsOfSemanticsAreIgnored(t *testing.T) {
	source := withBuffer("", "%s = OpConstant %uint 0x10000042", "%x = OpAtomicIAdd %uint %p %u1 %s %u1")
	assert.Regexp(t, `atomicrmw add .* acquire`, lowered(t, source))
}

func TestOffsetOnATypeIsIgnored(t *testing.T) {
	text := lowered(t, withBuffer("OpDecorate %B Offset 64", "", "OpStore %p %u1"))
	assert.Contains(t, text, ", i64 8\n  store i32 1,")
}

func TestRestrictAndInvariantOnMembersAreKept(t *testing.T) {
	text := lowered(t, withBuffer("OpMemberDecorate %B 1 Restrict | OpMemberDecorate %B 1 Invariant", "", ""))
	assert.Contains(t, text, "!{i32 19}")
	assert.Contains(t, text, "!{i32 18}")
}

func TestArrayStrideOnAPointerToABlockIsIgnored(t *testing.T) {
	source := stage("OpCapability VariablePointers |"+computeWith("%b")+`
		OpDecorate %b DescriptorSet 0 | OpDecorate %b Binding 0 | OpDecorate %B Block | OpMemberDecorate %B 0 Offset 0
		OpDecorate %toB ArrayStride 64`,
		`%B = OpTypeStruct %uint | %two = OpTypeArray %B %u2 | %toTwo = OpTypePointer StorageBuffer %two
		%toB = OpTypePointer StorageBuffer %B
		%toUint = OpTypePointer StorageBuffer %uint | %b = OpVariable %toTwo StorageBuffer`,
		`%first = OpAccessChain %toB %b %u0 | %n = OpIAdd %uint %u0 %u1 | %p = OpPtrAccessChain %toUint %first %n %u0
		OpStore %p %u1`)
	text := lowered(t, source)
	assert.Regexp(t, `(%\d+) = load ptr addrspace\(11\), .*\n  store i32 1,`, text, "the step chooses the next buffer")
	assert.NotContains(t, text, "i64 64")
}

func TestUndefinedWorkgroupInitializerIsIgnored(t *testing.T) {
	source := linked(kernelHead, nil,
		"%none = OpUndef %uint | %local = OpTypePointer Workgroup %uint | %v = OpVariable %local Workgroup %none")
	assert.Contains(t, lowered(t, source), "addrspace(3) externally_initialized global i32 undef")
}

func TestADebugPointerWithNoStorageClassIsKept(t *testing.T) {
	source := lines(strings.Replace(kernelHead, "OpMemoryModel",
		`%D = OpExtInstImport "OpenCL.DebugInfo.100" | OpMemoryModel`, 1),
		`%name = OpString "p" | %void = OpTypeVoid | %none = OpExtInst %void %D DebugInfoNone
		%file = OpExtInst %void %D DebugSource %name
		%unit = OpExtInst %void %D DebugCompilationUnit 1 4 %file OpenCL_C
		%pointer = OpExtInst %void %D DebugTypePointer %none !0xFFFFFFFF !0
		%p = OpExtInst %void %D DebugGlobalVariable %name %pointer %file 1 1 %unit %name %none FlagIsDefinition`)
	assert.Contains(t, lowered(t, source), "DW_TAG_pointer_type, baseType: null, size: 64)")
	_, err := frontend.Check(t.Context(), []byte(source), strict)
	assert.NoError(t, err, "it is a habit of llvm-spirv, which only gets a note")
}

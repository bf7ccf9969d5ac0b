// Disassembling and assembling again changes nothing.

package spirv

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// prelude declares what the encoding of other instructions depends on.
const prelude = `
%1 = OpTypeInt 8 1
%2 = OpTypeInt 32 0
%3 = OpTypeInt 64 1
%4 = OpTypeFloat 16
%5 = OpTypeFloat 32
%6 = OpTypeFloat 64
%7 = OpUndef %3
%8 = OpExtInstImport "OpenCL.std"
%9 = OpExtInstImport "OpenCL.DebugInfo.100"
%10 = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
`

// generator draws instructions from the grammar.
type generator struct {
	*rapid.T
	prelude *Module
	words   []uint32
	typ     ID
}

func (g *generator) between(low, high uint32) uint32 {
	return rapid.Uint32Range(low, high).Draw(g.T, "")
}
func (g *generator) add(words ...uint32) { g.words = append(g.words, words...) }

func (g *generator) pick(list []Definition) *Definition {
	// rapid favours small numbers, and every entry should be as likely.
	return &list[rapid.Uint64().Draw(g.T, "")*0x9e3779b97f4a7c15>>32%uint64(len(list))]
}

func (g *generator) instruction(result uint32) {
	def := g.pick(ops[1:])
	if g.between(0, 2) == 0 {
		def = g.pick([]Definition{
			ops[OpConstant], ops[OpSwitch], ops[OpExtInst], ops[OpSpecConstantOp], ops[OpDecorate],
		})
	}
	start, operands := len(g.words), def.Operands
	g.add(def.Value)
	g.typ = ID(g.between(1, 6))
	if def.HasType {
		g.add(uint32(g.typ))
	}
	if def.HasResult {
		g.add(result)
	}
	switch OpByCode(def.Value) {
	case OpExtInstImport:
		g.words = g.words[:start]
		return
	case OpSwitch:
		g.add(7)
		g.typ, operands = 3, operands[1:]
	case OpExtInst, OpExtInstWithForwardRefsKHR:
		set := g.between(8, 10)
		ext := g.pick(g.prelude.Def(ID(set)).Set.Instructions())
		g.add(set, ext.Value)
		operands = ext.Operands
	}
	g.operands(operands)
	g.words[start] |= uint32(len(g.words)-start) << 16
}

func (g *generator) operands(list []Operand) {
	for _, op := range list {
		if op.Count != One && g.between(0, 2) == 0 {
			return
		}
		g.operand(op.Kind)
		for op.Count == Many && g.between(0, 1) == 1 {
			g.operand(op.Kind)
		}
	}
}

func (g *generator) operand(kind Kind) {
	switch kind {
	case KindIdRef, KindIdScope, KindIdMemorySemantics:
		g.add(g.between(1, 30))
	case KindLiteralInteger, KindLiteralFloat:
		g.add(g.between(0, 1<<32-1))
	case KindLiteralContextDependentNumber:
		for range (g.prelude.Def(g.typ).Word(0) + 31) / 32 {
			g.operand(KindLiteralInteger)
		}
	case KindLiteralString:
		text := rapid.SliceOf(rapid.SampledFrom([]byte("a \"\\;=%\r\n\xff"))).Draw(g.T, "")
		words := make([]uint32, len(text)/4+1)
		for i, c := range text {
			words[i/4] |= uint32(c) << (i % 4 * 8)
		}
		g.add(words...)
	case KindPairLiteralIntegerIdRef:
		g.operands([]Operand{{Kind: KindLiteralContextDependentNumber}, {Kind: KindIdRef}})
	case KindPairIdRefLiteralInteger:
		g.operands([]Operand{{Kind: KindIdRef}, {Kind: KindLiteralInteger}})
	case KindPairIdRefIdRef:
		g.operands([]Operand{{Kind: KindIdRef}, {Kind: KindIdRef}})
	case KindLiteralSpecConstantOpInteger:
		def := g.pick(slices.DeleteFunc(slices.Clone(ops[1:]), func(d Definition) bool {
			return !OpByCode(d.Value).IsSpecConstantOperation()
		}))
		g.add(def.Value)
		g.operands(def.Operands)
	default:
		g.enumerants(kind)
	}
}

func (g *generator) enumerants(kind Kind) {
	e := g.pick(kind.Enumerants())
	if kind.Category() == CategoryValueEnum {
		g.add(e.Value)
		g.operands(e.Operands)
		return
	}
	mask := e.Value | g.pick(kind.Enumerants()).Value
	for g.add(mask); mask != 0; mask &= mask - 1 {
		g.operands(kind.Enumerant(mask & -mask).Operands)
	}
}

func requireRoundTrip(t require.TestingT, m *Module, words []uint32) {
	text := m.Disassemble()
	again, source, faults := Assemble(text, 0)
	require.Empty(t, faults, text)
	require.Equal(t, words[headerWords:], again[headerWords:], text)
	require.Equal(t, words[1], again[1])
	require.Len(t, source.Lines, len(m.Insts))
}

func TestDisassembleThenAssembleIsTheIdentity(t *testing.T) {
	seed := flag.Lookup("rapid.seed").Value
	if seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	start, declared := assembled(t, prelude), decoded(t, prelude)
	rapid.Check(t, func(t *rapid.T) {
		g := generator{T: t, prelude: declared, words: slices.Clone(start)}
		for i := range uint32(50) {
			g.instruction(11 + i)
		}
		g.words[3] = 61
		m, faults := Decode(slices.Clone(g.words))
		require.Empty(t, faults)
		requireRoundTrip(t, m, g.words)
	})
}

// FuzzAssemble checks that text gives faults or words, and that what decodes can be written and read again.
func FuzzAssemble(f *testing.F) {
	f.Add(sample)
	f.Add(prelude + "OpSwitch %7 %a -1 %b\n%c = OpExtInst %1 %9 !2 %1\n%d = OpConstant %4 0x1.8p+16")
	f.Add("OpStore %a %b Aligned|Volatile 4 !0x20011 1 OpUnknown(0, 1) %s = OpSpecConstantOp %t IAdd %a !3")
	f.Fuzz(func(t *testing.T, text string) {
		words, source, faults := Assemble(text, V1_0)
		require.NotEqual(t, words == nil, faults == nil)
		if faults != nil {
			return
		}
		m, faults := Decode(words)
		if faults != nil {
			return
		}
		require.Len(t, source.Lines, len(m.Insts))
		again, _, faults := Assemble(m.Disassemble(), V1_0)
		require.Empty(t, faults, m.Disassemble())
		require.Len(t, again, len(words))
	})
}

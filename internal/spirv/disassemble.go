// Instructions as text: for a diagnostic, with names, or exactly, so that the text assembles to the same words.

package spirv

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// AppendInst appends one instruction in spirv-dis syntax, for people to read. name spells an id,
// with its %. Whatever is not printable in a string is escaped as in Go, so the result is one
// line that is safe for a terminal, if the names are.
func (m *Module) AppendInst(dst []byte, in *Inst, name func(ID) string) []byte {
	p := printer{m: m, name: name, text: dst}
	p.instruction(in)
	return p.text
}

// Disassemble returns the module as text that assembles to the same instructions. Ids are numbers.
func (m *Module) Disassemble() string {
	p := printer{m: m, exact: true, name: func(id ID) string {
		return "%" + strconv.FormatUint(uint64(m.Number(id)), 10)
	}}
	p.text = fmt.Appendf(nil, "; SPIR-V\n; Version: %v\n; Generator: %d; %d\n; Bound: %d\n; Schema: %d\n",
		m.Version, m.Generator>>16, m.Generator&0xffff, m.Bound, m.Schema)
	for i := range m.Insts {
		p.instruction(&m.Insts[i])
		p.text = append(p.text, '\n')
	}
	return string(p.text)
}

type printer struct {
	m     *Module
	name  func(ID) string
	text  []byte
	exact bool // write for an assembler, not for a person
	raw   bool // a !N word has been written, so an assembler no longer follows the grammar
}

func (p *printer) word(text string) { p.text = append(append(p.text, ' '), text...) }

func (p *printer) instruction(in *Inst) {
	p.raw = false
	if in.ID != 0 {
		p.text = append(append(p.text, p.name(in.ID)...), " = "...)
	}
	p.text = append(p.text, in.Op.String()...)
	if in.Type != 0 {
		p.word(p.name(in.Type))
	}
	if len(in.Words) == 0 {
		return
	}
	kinds := p.m.Kinds(in)
	for start, end := 0, 1; start < len(kinds); start, end = end, end+1 {
		for end < len(kinds) && kinds[end] == KindContinued {
			end++
		}
		p.operand(in, kinds[start], in.Words[start:end])
	}
}

func (p *printer) operand(in *Inst, kind Kind, words []uint32) {
	switch {
	case kind.IsID():
		p.word(p.name(ID(words[0])))
	case kind == KindNone || p.exact && (p.raw || in.Malformed):
		p.rawWords(words)
	case kind == KindLiteralString:
		p.quoted(words)
	case kind == KindLiteralContextDependentNumber:
		typ := p.m.Def(in.Type)
		if in.Op == OpSwitch {
			typ = p.m.Def(p.m.Def(in.Arg(0)).Type)
		}
		number, _ := numberTypeOf(typ.Op, typ.Words)
		p.number(number, words)
	case kind == KindLiteralFloat:
		p.number(numberType{width: 32, float: true}, words)
	case kind == KindLiteralExtInstInteger && in.Set.Instruction(words[0]) != nil:
		p.word(in.Name())
	case kind == KindLiteralSpecConstantOpInteger:
		p.word(strings.TrimPrefix(OpByCode(words[0]).String(), "Op"))
	case kind.Category() == CategoryBitEnum && words[0] == 0 && kind.Enumerant(0) == nil:
		p.word("None")
	default:
		p.word(kind.Format(words[0]))
	}
}

func (p *printer) rawWords(words []uint32) {
	p.raw = true
	for _, word := range words {
		p.text = strconv.AppendUint(append(p.text, " !0x"...), uint64(word), 16)
	}
}

// number falls back to raw words where no literal has these bits, as when the unused ones are set.
func (p *printer) number(typ numberType, words []uint32) {
	text := string(typ.spell(nil, words))
	again, ok := typ.parse(nil, text)
	if ok && slices.Equal(again, words) {
		p.word(text)
	} else {
		p.rawWords(words)
	}
}

func (p *printer) quoted(words []uint32) {
	text, _ := Text(words)
	padding := words[len(words)-1] >> (8 * (len(text) % 4))
	switch {
	case !p.exact:
		p.text = strconv.AppendQuote(append(p.text, ' '), text)
	case padding != 0 || !utf8.ValidString(text): // a text file would not keep these bytes
		p.rawWords(words)
	default:
		p.text = append(p.text, ' ', '"')
		for _, c := range []byte(text) {
			if c == '"' || c == '\\' {
				p.text = append(p.text, '\\')
			}
			p.text = append(p.text, c)
		}
		p.text = append(p.text, '"')
	}
}

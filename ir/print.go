package ir

import (
	"io"
	"strconv"
	"strings"
)

// The printer appends to one buffer, and writes that out a chunk at a time. This file has the outline of a module.

// chunk is how much text is gathered before it is written.
const chunk = 64 << 10

type printer struct {
	*Module
	out     []byte
	w       io.Writer
	written int64
	err     error

	numbers     []uint32  // by local value: its number, or the suffix of its name
	uses        []nameUse // by string
	nodeNumbers []uint32  // by Meta
	groups      []string
	groupIndex  map[string]int
}

// nameUse counts the values of one function that have a name.
type nameUse struct {
	function Value
	count    uint32
}

// WriteTo writes the module as LLVM assembly. Equal modules give equal text.
func (m *Module) WriteTo(w io.Writer) (int64, error) {
	p := m.newPrinter(w)
	p.module()
	p.flush()
	return p.written, p.err
}

func (m *Module) newPrinter(w io.Writer) *printer {
	return &printer{
		Module: m, w: w,
		out:         make([]byte, 0, min(chunk+chunk/8, 1024+48*len(m.values))),
		numbers:     make([]uint32, len(m.values)),
		uses:        make([]nameUse, len(m.strings)),
		nodeNumbers: make([]uint32, len(m.metas)),
		groupIndex:  map[string]int{},
	}
}

// String returns the module as LLVM assembly.
func (m *Module) String() string {
	var text strings.Builder
	_, _ = m.WriteTo(&text) // a Builder never fails
	return text.String()
}

func (p *printer) flush() {
	if p.err == nil {
		var n int
		n, p.err = p.w.Write(p.out)
		p.written += int64(n)
	}
	p.out = p.out[:0]
}

func (p *printer) text(s string) { p.out = append(p.out, s...) }

func (p *printer) char(c byte) { p.out = append(p.out, c) }

func (p *printer) number(n uint64) { p.out = strconv.AppendUint(p.out, n, 10) }

func (p *printer) quoted(s string) { p.out = appendQuoted(p.out, s) }

func (p *printer) typ(t Type) { p.text(p.info(t).text) }

// word prints s and a space, unless s is empty.
func (p *printer) word(s string) {
	if s != "" {
		p.out = append(append(p.out, s...), ' ')
	}
}

func (p *printer) comma(i int) {
	if i > 0 {
		p.out = append(p.out, ',', ' ')
	}
}

func (p *printer) endLine() {
	p.char('\n')
	if len(p.out) >= chunk {
		p.flush()
	}
}

// paragraph leaves an empty line before the first item of a list.
func (p *printer) paragraph(started *bool) {
	if !*started {
		*started = true
		p.char('\n')
	}
}

func (p *printer) module() {
	next := uint32(0)
	for i := range p.metas {
		if p.metas[i].kind == metaNode {
			p.nodeNumbers[i] = next
			next++
		}
	}
	p.header("target datalayout = ", p.DataLayout)
	p.header("target triple = ", p.Triple)
	p.structs()
	var globals, declarations, groups bool
	for v := range p.Globals() {
		p.paragraph(&globals)
		p.global(v)
	}
	for v := range p.Functions() {
		if p.Entry(v) != 0 {
			p.definition(v)
		}
	}
	for v := range p.Functions() {
		if p.Entry(v) == 0 {
			p.paragraph(&declarations)
			p.text("declare ")
			p.attachments(v, "", " ")
			p.signature(v, false)
			p.endLine()
		}
	}
	for i, attributes := range p.groups {
		p.paragraph(&groups)
		p.text("attributes #")
		p.number(uint64(i))
		p.text(" = { ")
		p.text(attributes)
		p.text(" }")
		p.endLine()
	}
	p.metadata()
}

// header prints a line of the form key "text", unless the text is empty.
func (p *printer) header(key, text string) {
	if text != "" {
		p.text(key)
		p.quoted(text)
		p.endLine()
	}
}

func (p *printer) structs() {
	started := false
	for i := range p.types {
		t := &p.types[i]
		if t.named {
			p.paragraph(&started)
			p.text(t.text)
			p.text(" = type ")
			if t.opaque {
				p.text("opaque")
			} else {
				p.out = p.appendStruct(p.out, t.packed, t.members)
			}
			p.endLine()
		}
	}
}

func (p *printer) global(v Value) {
	x := &p.values[v]
	s := &p.symbols[x.aux]
	p.value(v)
	p.text(" = ")
	if x.n == 0 {
		p.text("external ")
	} else {
		p.text(linkageNames[s.options.Linkage])
	}
	if s.options.UnnamedAddr {
		p.text("unnamed_addr ")
	}
	if s.options.AddressSpace != 0 {
		p.addressSpace(x.typ)
		p.char(' ')
	}
	if s.options.ExternallyInitialized {
		p.text("externally_initialized ")
	}
	if s.options.Constant {
		p.text("constant ")
	} else {
		p.text("global ")
	}
	p.typ(s.content)
	if x.n != 0 {
		p.char(' ')
		p.value(p.operands[x.first])
	}
	p.alignment(x)
	p.attachments(v, ", ", "")
	p.group(v)
	p.endLine()
}

func (p *printer) alignment(x *value) {
	if x.align != 0 {
		p.text(", align ")
		p.number(1 << (x.align - 1))
	}
}

// group prints the number of v's attribute group.
func (p *printer) group(v Value) {
	attributes := p.Attributes(v)
	if attributes == "" {
		return
	}
	i, ok := p.groupIndex[attributes]
	if !ok {
		i = len(p.groups)
		p.groups = append(p.groups, attributes)
		p.groupIndex[attributes] = i
	}
	p.text(" #")
	p.number(uint64(i))
}

func (p *printer) signature(v Value, defined bool) {
	x := &p.values[v]
	s := &p.symbols[x.aux]
	p.text(conventionNames[x.sub])
	p.word(s.resultAttributes)
	p.typ(p.Elem(s.content))
	p.char(' ')
	p.value(v)
	p.char('(')
	for i, param := range p.Operands(v) {
		p.comma(i)
		p.typ(p.TypeOf(param))
		attributes := p.Attributes(param)
		if attributes != "" {
			p.char(' ')
			p.text(attributes)
		}
		if defined {
			p.char(' ')
			p.value(param)
		}
	}
	if p.IsVariadic(s.content) {
		p.comma(int(x.n))
		p.text("...")
	}
	p.char(')')
	if x.typ != Ptr {
		p.char(' ')
		p.addressSpace(x.typ)
	}
	p.group(v)
}

func (p *printer) addressSpace(pointer Type) {
	p.text(strings.TrimPrefix(p.info(pointer).text, "ptr "))
}

func (p *printer) definition(function Value) {
	p.numberLocals(function)
	p.text("\ndefine ")
	p.text(linkageNames[p.Linkage(function)])
	p.signature(function, true)
	p.attachments(function, " ", "")
	p.text(" {")
	for block := range p.Blocks(function) {
		p.char('\n')
		p.local(block)
		p.text(":\n")
		for v := p.blockOf(block).first; v != 0; v = p.values[v].next {
			p.instruction(v)
			p.endLine()
		}
	}
	p.char('}')
	p.endLine()
}

// numberLocals numbers the values that have no name, and those that share one.
func (p *printer) numberLocals(function Value) {
	next := uint32(0)
	number := func(v Value) {
		x := &p.values[v]
		switch {
		case x.typ == Void:
		case x.name == 0:
			p.numbers[v] = next
			next++
		default:
			use := &p.uses[x.name]
			if use.function != function {
				*use = nameUse{function: function}
				if endsInSuffix(p.strings[x.name]) {
					use.count = 1 // so that "x.1" cannot meet the second "x"
				}
			}
			p.numbers[v] = use.count
			use.count++
		}
	}
	for _, param := range p.Operands(function) {
		number(param)
	}
	for block := range p.Blocks(function) {
		number(block)
		for v := p.blockOf(block).first; v != 0; v = p.values[v].next {
			number(v)
		}
	}
}

func (p *printer) local(v Value) {
	name := p.values[v].name
	if name != 0 {
		p.out = appendName(p.out, p.strings[name], p.numbers[v])
	} else {
		p.number(uint64(p.numbers[v]))
	}
}

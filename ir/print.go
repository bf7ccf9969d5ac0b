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
	numbering
	out     []byte
	limit   int // the length at which out is written
	w       io.Writer
	written int64
	err     error
}

// WriteTo writes the module as LLVM assembly. Equal modules give equal text.
// A large module is printed on several cores (see [Module.Cores]), but only one goroutine at a time uses w.
func (m *Module) WriteTo(w io.Writer) (int64, error) {
	p := m.newPrinter(w)
	p.module()
	p.flush()
	return p.written, p.err
}

func (m *Module) newPrinter(w io.Writer) *printer {
	p := &printer{Module: m, w: w, limit: chunk}
	p.out = make([]byte, 0, min(chunk+chunk/8, 1024+40*len(m.values)+24*len(m.metas)))
	p.beginNumbers()
	return p
}

// String returns the module as LLVM assembly.
func (m *Module) String() string {
	var text strings.Builder
	_, _ = m.WriteTo(&text) // a Builder never fails
	return text.String()
}

func (p *printer) flush() {
	p.write(p.out)
	p.out = p.out[:0]
}

func (p *printer) write(text []byte) {
	if p.err == nil {
		var n int
		n, p.err = p.w.Write(text)
		p.written += int64(n)
	}
}

func (p *printer) text(s string) { p.out = append(p.out, s...) }

func (p *printer) char(c byte) { p.out = append(p.out, c) }

func (p *printer) number(n uint64) { p.out = appendNumber(p.out, n) }

// appendNumber spells the usual numbers itself, as they are a fifth of the text.
func appendNumber(out []byte, n uint64) []byte {
	digit := func(place uint64) byte { return byte('0' + n/place%10) }
	switch {
	case n < 10:
		return append(out, digit(1))
	case n < 100:
		return append(out, digit(10), digit(1))
	case n < 1000:
		return append(out, digit(100), digit(10), digit(1))
	}
	return strconv.AppendUint(out, n, 10)
}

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
	if len(p.out) >= p.limit {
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
	p.numberSymbols()
	p.header("target datalayout = ", p.DataLayout)
	p.header("target triple = ", p.Triple)
	p.structs()
	var globals, declarations, groups bool
	for v := range p.Globals() {
		p.paragraph(&globals)
		p.global(v)
	}
	p.definitions()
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
	if p.Attributes(v) != "" {
		p.text(" #")
		p.number(uint64(p.groupNumbers[p.values[v].extra]))
	}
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
	p.text("\ndefine ")
	p.text(linkageNames[p.Linkage(function)])
	p.signature(function, true)
	p.attachments(function, " ", "")
	p.text(" {")
	for block := range p.Blocks(function) {
		p.char('\n')
		p.local(block)
		p.text(":\n")
		for v := p.blockOf(block).first; v != 0 && p.err == nil; v = p.values[v].next {
			p.instruction(v)
			p.endLine()
		}
	}
	p.char('}')
	p.endLine()
}

func (p *printer) local(v Value) {
	name := p.values[v].name
	if name != 0 {
		p.name(name, p.numbers[v])
	} else {
		p.number(uint64(p.numbers[v]))
	}
}

// name spells one of the module's strings as a name, with its suffix unless that is 0.
func (p *printer) name(name, suffix uint32) {
	if !p.uses[name].plain {
		p.out = appendName(p.out, p.strings[name], suffix)
		return
	}
	p.text(p.strings[name])
	if suffix != 0 {
		p.char('.')
		p.number(uint64(suffix))
	}
}

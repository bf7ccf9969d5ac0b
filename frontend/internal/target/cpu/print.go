package cpu

// Each call that prints gets a function, which makes the text and gives it to spv2ir_print. That is a weak function,
// which a program may define for itself.

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/printing"
	"github.com/spv2ir/spv2ir/ir"
)

const printName = "spv2ir_print"

type printer struct {
	unit *pass.Unit
	// The functions that the messages call. They are 0 until the first is made.
	output, snprintf ir.Value
}

// printMessages is package printing's pass. It leaves calls that take only scalars.
func printMessages(u *pass.Unit) { printing.Expand(u, &printer{unit: u}) }

func (p *printer) Label(b emit.Builder) printing.Message {
	if isDrawn(p.unit) {
		return printing.Label(b, strings.ToLower(p.unit.EntryPoint.Stage), pixel(b, 0), pixel(b, 1))
	}
	at := builtins.On(p.unit, b)
	return printing.Label(b, "invocation", at.GlobalID(0), at.GlobalID(1), at.GlobalID(2))
}

func pixel(b emit.Builder, k int64) ir.Value {
	return b.Unsigned(pass.Pixel.Call(b, ir.I32, b.I32(k)), ir.I64)
}

// place returns the two i64 by which messages are put in order: the number of the workgroup, and the index in that.
// A draw's are an instance and a vertex, and after all of those, a row and a column.
func (p *printer) place(b emit.Builder) []ir.Value {
	switch p.unit.EntryPoint.Stage {
	case "Vertex":
		return []ir.Value{pixel(b, 1), pixel(b, 0)}
	case "Fragment":
		return []ir.Value{b.With(ir.OpAdd, pixel(b, 1), 1<<32), pixel(b, 0)}
	}
	ask := func(marker pass.Marker, k int64) ir.Value {
		return b.Unsigned(marker.Call(b, ir.I32, b.I32(k)), ir.I64)
	}
	group := ask(pass.GroupID, 2)
	for k := int64(1); k >= 0; k-- {
		group = b.Add(b.Mul(group, ask(pass.GroupCount, k)), ask(pass.GroupID, k))
	}
	return []ir.Value{group, b.Unsigned(builtins.On(p.unit, b).LocalIndex(), ir.I64)}
}

func (p *printer) Print(b emit.Builder, m printing.Message) ir.Value {
	if p.output == 0 {
		p.declare()
	}
	return b.Call(p.defineMessage(m), append(p.place(b), m.Args...)...)
}

// declare makes spv2ir_print, which by default writes to standard output.
func (p *printer) declare() {
	u, b := p.unit, emit.New(p.unit.Module)
	for _, name := range [...]string{printName, "printf", "snprintf"} {
		if u.Lookup(name) != 0 {
			u.Refuse("links nothing, so it cannot import %q", name)
		}
	}
	printf := u.NewFunction("printf", u.VariadicType(ir.I32, ir.Ptr), ir.External, ir.C)
	p.snprintf = u.NewFunction("snprintf", u.VariadicType(ir.I32, ir.Ptr, ir.I64, ir.Ptr), ir.External, ir.C)

	params := b.Export(printName, ir.I32, emit.Param{Name: "workgroup", Type: ir.I64},
		emit.Param{Name: "index", Type: ir.I64}, emit.Param{Name: "text", Type: ir.Ptr})
	p.output = b.Function()
	u.SetLinkage(p.output, ir.Weak)
	written := b.Call(printf, b.Text("%s"), params[2])
	b.Ret(b.Signed(b.Is(written, ir.SLT, 0), ir.I32))
}

// defineMessage returns a function that takes the invocation's place and the message's arguments.
func (p *printer) defineMessage(m printing.Message) ir.Value {
	b := emit.New(p.unit.Module)
	params := []emit.Param{{Name: "workgroup", Type: ir.I64}, {Name: "index", Type: ir.I64}}
	for _, arg := range m.Args {
		params = append(params, emit.Param{Type: b.TypeOf(arg)})
	}
	args := b.Start("spv2ir.message", "cold noinline nounwind "+probeStack, ir.I32, params...)
	var values []ir.Value
	for _, x := range args[2:] {
		if b.TypeOf(x) == ir.I8 {
			x = p.escape(b, x)
		}
		values = append(values, x)
	}
	text := p.format(b, m.Bytes, b.Text(m.Format), values...)
	status := b.Call(p.output, args[0], args[1], text)
	b.Ret(b.Signed(b.Is(status, ir.NE, 0), ir.I32))
	return b.Function()
}

// escape returns a character as a string that a terminal will only show.
func (p *printer) escape(b emit.Builder, character ir.Value) ir.Value {
	code := b.Unsigned(character, ir.I32)
	isShown := b.And(b.Is(code, ir.UGE, ' '), b.Is(code, ir.ULE, '~'))
	isSpace := b.Or(b.Is(code, ir.EQ, '\n'), b.Is(code, ir.EQ, '\t'))
	format := b.Select(b.Or(isShown, isSpace), b.Text("%c"), b.Text(`\x%02x`))
	return p.format(b, printing.CharacterBytes, format, code)
}

// format returns a new string of up to some bytes.
func (p *printer) format(b emit.Builder, bytes int, format ir.Value, values ...ir.Value) ir.Value {
	size := int64(bytes + 1)
	text := b.Alloca(b.ArrayType(ir.I8, uint64(size)), 1)
	b.Call(p.snprintf, append([]ir.Value{text, b.I64(size), format}, values...)...)
	return text
}

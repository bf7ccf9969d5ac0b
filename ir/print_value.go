package ir

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
)

// This file spells a value where it is used. For a constant, that is all of it.

func (p *printer) typed(v Value) {
	x := p.at(v)
	out := append(append(p.out, p.info(x.typ).text...), ' ')
	if x.constant || x.op == OpNone || x.name != 0 {
		p.out = out
		p.value(v)
		return
	}
	p.out = appendNumber(append(out, '%'), uint64(p.numbers[v])) // the usual operand
}

func (p *printer) typedList(list []Value) {
	for i, v := range list {
		p.comma(i)
		p.typed(v)
	}
}

// value prints v as an operand.
func (p *printer) value(v Value) {
	x := p.at(v)
	if !x.constant && x.op != OpNone {
		p.char('%')
		p.local(v)
		return
	}
	switch x.op {
	case OpNone:
		p.text("<none>")
	case OpGlobal, OpFunction:
		p.char('@')
		p.name(x.name, 0)
	case OpInt:
		p.integer(x)
	case OpFloat:
		p.float(v, x)
	case OpZero, OpPoison, OpUndef:
		if x.op == OpZero && p.Kind(x.typ) == KindPointer {
			p.text("null")
		} else {
			p.text(ops[x.op].name)
		}
	case OpAggregate:
		p.aggregate(p.info(x.typ), p.Operands(v))
	case OpBytes:
		p.char('c')
		p.quoted(p.strings[x.aux])
	case OpInlineAsm:
		p.assembly(v)
	case OpMetadata:
		p.meta(Meta(x.aux))
	default:
		p.expression(x, p.Operands(v))
	}
}

func (p *printer) assembly(v Value) {
	code, constraints, sideEffects := p.InlineAsmParts(v)
	p.text("asm ")
	if sideEffects {
		p.text("sideeffect ")
	}
	p.quoted(code)
	p.text(", ")
	p.quoted(constraints)
}

func (p *printer) integer(x *value) {
	switch {
	case x.sub == wide:
		p.text(p.strings[x.aux])
	case x.typ == I1:
		p.out = strconv.AppendBool(p.out, p.bits[x.aux] != 0)
	case int64(p.bits[x.aux]) >= 0:
		p.number(p.bits[x.aux])
	default:
		p.out = strconv.AppendInt(p.out, int64(p.bits[x.aux]), 10)
	}
}

// float prints a short decimal where that is exact, and the encoding otherwise.
func (p *printer) float(v Value, x *value) {
	f, _ := p.FloatValue(v)
	scaled := f * 1024
	if math.Abs(f) < 1e12 && scaled == math.Trunc(scaled) {
		p.out = strconv.AppendFloat(p.out, f, 'f', -1, 64)
		if f == math.Trunc(f) {
			p.text(".0")
		}
		return
	}
	prefix, encoding, digits := "0x", math.Float64bits(f), 16
	switch x.typ {
	case Half:
		prefix, encoding, digits = "0xH", p.bits[x.aux], 4
	case BFloat:
		prefix, encoding, digits = "0xR", p.bits[x.aux], 4
	}
	p.text(prefix)
	for digits--; digits >= 0; digits-- {
		p.char(hexDigits[encoding>>(4*digits)&15])
	}
}

func (p *printer) aggregate(t *typeInfo, parts []Value) {
	open, end := "[", "]"
	switch {
	case t.kind == KindStruct:
		open, end = structBrackets(t.packed)
	case t.kind != KindVector:
	case slices.ContainsFunc(parts, func(v Value) bool { return v != parts[0] }):
		open, end = "<", ">"
	default:
		open, end, parts = "splat (", ")", parts[:1]
	}
	p.text(open)
	p.typedList(parts)
	p.text(end)
	if len(p.out) >= p.limit {
		p.flush()
	}
}

func (p *printer) expression(x *value, args []Value) {
	p.word(ops[x.op].name)
	p.flagWords(x.flags)
	p.char('(')
	if x.op == OpGetElementPtr {
		p.typ(Type(x.aux))
		p.text(", ")
	}
	p.typedList(args)
	if x.op.IsCast() {
		p.text(" to ")
		p.typ(x.typ)
	}
	p.char(')')
}

func (p *printer) flagWords(flags Flags) {
	if flags == Fast {
		p.text("fast ")
		return
	}
	for ; flags != 0; flags &= flags - 1 {
		p.word(flagNames[bits.TrailingZeros16(uint16(flags))])
	}
}

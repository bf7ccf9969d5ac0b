package ir

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
)

func (p *printer) typed(v Value) {
	p.typ(p.at(v).typ)
	p.char(' ')
	p.value(v)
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
		p.out = appendName(p.out, p.strings[x.name], 0)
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
	default:
		p.out = strconv.AppendInt(p.out, int64(p.bits[x.aux]), 10)
	}
}

// float prints a short decimal where that is exact, and the encoding otherwise.
func (p *printer) float(v Value, x *value) {
	f, _ := p.FloatValue(v)
	if scaled := f * 1024; math.Abs(f) < 1e12 && scaled == math.Trunc(scaled) {
		if p.out = strconv.AppendFloat(p.out, f, 'f', -1, 64); f == math.Trunc(f) {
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
	if len(p.out) >= chunk {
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

func (p *printer) instruction(v Value) {
	x := &p.values[v]
	args := p.operands[x.first : x.first+x.n]
	p.text("  ")
	if x.typ != Void {
		p.value(v)
		p.text(" = ")
	}
	p.text(ops[x.op].name)
	switch x.op {
	case OpDbgDeclare, OpDbgValue:
		p.debugRecord(x, args)
		return
	case OpUnreachable, OpFence:
	default:
		p.char(' ')
		if x.orders != 0 && (x.op == OpLoad || x.op == OpStore) {
			p.text("atomic ")
		}
		p.flagWords(x.flags)
		p.arguments(v, x, args)
	}
	if x.orders != 0 {
		p.ordering(x)
	}
	p.alignment(x)
	if x.op == OpAlloca && x.typ != Ptr {
		p.text(", ")
		p.addressSpace(x.typ)
	}
	if x.location != 0 {
		p.text(", !dbg ")
		p.meta(x.location)
	}
	p.attachments(v, ", ", "")
}

func (p *printer) arguments(v Value, x *value, args []Value) {
	switch op := x.op; {
	case op.IsBinary(), op == OpICmp, op == OpFCmp:
		p.word(predicateNames[x.sub])
		p.typed(args[0])
		p.text(", ")
		p.value(args[1])
	case op.IsCast():
		p.typed(args[0])
		p.text(" to ")
		p.typ(x.typ)
	case op == OpCall:
		p.call(v, x, args[0], args[1:])
	case op == OpLoad:
		p.typeThen(x.typ, args)
	case op == OpAlloca, op == OpGetElementPtr:
		p.typeThen(Type(x.aux), args)
	case op == OpExtractValue, op == OpInsertValue:
		p.typedList(args[:len(args)-1])
		p.text(", ")
		p.value(args[len(args)-1])
	case op == OpPhi:
		p.phi(x.typ, args)
	case op == OpSwitch:
		p.cases(args)
	case op == OpAtomicRMW:
		p.word(rmwNames[x.sub])
		p.typedList(args)
	case op == OpRet && len(args) == 0:
		p.text("void")
	default:
		p.typedList(args)
	}
}

func (p *printer) typeThen(t Type, args []Value) {
	p.typ(t)
	p.comma(len(args))
	p.typedList(args)
}

func (p *printer) phi(t Type, incoming []Value) {
	p.typ(t)
	p.char(' ')
	for i := 0; i+1 < len(incoming); i += 2 {
		p.comma(i)
		p.text("[ ")
		p.value(incoming[i])
		p.text(", ")
		p.value(incoming[i+1])
		p.text(" ]")
	}
}

func (p *printer) cases(args []Value) {
	p.typedList(args[:2])
	p.text(" [")
	for i := 2; i+1 < len(args); i += 2 {
		p.text("\n    ")
		p.typedList(args[i : i+2])
	}
	if len(args) > 2 {
		p.text("\n  ")
	}
	p.char(']')
}

func (p *printer) call(v Value, x *value, callee Value, args []Value) {
	var params []Value
	p.text(conventionNames[x.sub])
	if f := p.at(callee); f.op == OpFunction && p.symbols[f.aux].content == Type(x.aux) {
		params = p.Operands(callee)
		p.word(p.symbols[f.aux].resultAttributes)
	}
	if t := p.TypeOf(callee); t != Ptr {
		p.addressSpace(t)
		p.char(' ')
	}
	if variadic := p.info(Type(x.aux)).packed; variadic {
		p.typ(Type(x.aux))
	} else {
		p.typ(x.typ)
	}
	p.char(' ')
	p.value(callee)
	p.char('(')
	for i, arg := range args {
		p.comma(i)
		p.typ(p.TypeOf(arg))
		p.char(' ')
		if i < len(params) {
			p.word(p.Attributes(params[i]))
		}
		if own := p.extras[x.extra].arguments; i < len(own) {
			p.word(own[i])
		}
		p.value(arg)
	}
	p.char(')')
	p.group(v)
}

func (p *printer) ordering(x *value) {
	if x.scope != 0 {
		p.text(" syncscope(")
		p.quoted(p.scopes[x.scope])
		p.char(')')
	}
	for orders := x.orders; orders != 0; orders >>= 4 {
		p.char(' ')
		p.text(orderingNames[orders&15])
	}
}

func (p *printer) debugRecord(x *value, args []Value) {
	p.char('(')
	p.typed(args[0])
	for _, arg := range args[1:] {
		p.text(", ")
		p.value(arg)
	}
	p.text(", ")
	p.meta(x.location)
	p.char(')')
}

package ir

// This file spells an instruction where it is defined.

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
	op := x.op
	switch {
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
	f := p.at(callee)
	if f.op == OpFunction && p.symbols[f.aux].content == Type(x.aux) {
		params = p.Operands(callee)
		p.word(p.symbols[f.aux].resultAttributes)
	}
	t := p.TypeOf(callee)
	if t != Ptr {
		p.addressSpace(t)
		p.char(' ')
	}
	if p.IsVariadic(Type(x.aux)) {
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
		own := p.extras[x.extra].arguments
		if i < len(own) {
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

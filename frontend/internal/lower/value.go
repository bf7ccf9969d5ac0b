package lower

// Each SPIR-V object has one IR value, which is kept by its id. This file finds it, and changes its form where
// SPIR-V sees no difference and LLVM does.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// value returns the value of an object, in the form that valueType gives. It may emit code.
func (l *lowerer) value(id ID) ir.Value {
	if v := l.values[id]; v != 0 {
		return v
	}
	if home, inMemory := l.home(id); inMemory {
		return l.b.Load(l.valueType(home.pointee), home.address, l.alignment(home.pointer))
	}
	return l.moduleValue(id)
}

// arg returns the value of operand word i.
func (l *lowerer) arg(in *Inst, i int) ir.Value { return l.value(in.Arg(i)) }

// undefined returns an arbitrary but fixed value: SPIR-V's undefined is weaker than poison.
func (l *lowerer) undefined(t *typed.Type) ir.Value {
	info := l.sized(t)
	kind := l.b.Kind(info.value)
	if (kind == ir.KindArray || kind == ir.KindStruct) && !info.noZero {
		return l.b.Zero(info.value)
	}
	return l.b.Freeze(l.b.Poison(info.value))
}

// toStored widens a Boolean, or a vector of them, for memory or an aggregate.
func (l *lowerer) toStored(v ir.Value, t *typed.Type) ir.Value {
	info := l.info(t)
	if info.stored == info.value {
		return v
	}
	return l.b.Unsigned(v, info.stored)
}

// fromStored undoes toStored.
func (l *lowerer) fromStored(v ir.Value, t *typed.Type) ir.Value {
	info := l.info(t)
	if info.stored == info.value {
		return v
	}
	return l.b.Compare(ir.NE, v, l.b.Zero(info.stored))
}

// reshape gives v a type that has the same shape, as two declarations of one struct do.
func (l *lowerer) reshape(v ir.Value, t ir.Type) ir.Value {
	b := l.b
	from := b.TypeOf(v)
	if from == t {
		return v
	}
	if b.Kind(from) == b.Kind(t) && b.Len(from) == b.Len(t) {
		switch b.Kind(t) {
		case ir.KindPointer:
			return b.Cast(ir.OpAddrSpaceCast, v, t)
		case ir.KindTarget:
			return l.callHelper(portable.Cast, t, v)
		case ir.KindArray, ir.KindStruct:
			return l.reshapeParts(v, t)
		}
	}
	l.refuse("a value of type %s stands where %s is needed", b.TypeString(from), b.TypeString(t))
	return 0
}

func (l *lowerer) reshapeParts(v ir.Value, t ir.Type) ir.Value {
	b := l.b
	var parts []ir.Value
	for i := range int(b.Len(t)) {
		l.step()
		l.spendParts(1)
		parts = append(parts, l.reshape(b.Extract(v, i), b.Member(t, i)))
	}
	return b.Construct(t, parts...)
}

// build makes a vector or an aggregate of type t, part by part. Unlike the builder's own, it folds no constant
// and keeps to the limits, so t may be large.
func (l *lowerer) build(t ir.Type, part func(i int) ir.Value) ir.Value {
	whole := l.b.Poison(t)
	for i := range int(l.b.Len(t)) {
		l.step()
		whole = l.b.Insert(whole, part(i), i)
	}
	return whole
}

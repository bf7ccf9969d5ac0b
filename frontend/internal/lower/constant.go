package lower

// Most of SPIR-V's constants are LLVM constants too. This file makes those, and emits no code. It gives 0 for the
// others, which constant_code.go computes with instructions.
//
// LLVM spells a constant out in full wherever it is used. Its weight is the number of parts that this takes.

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type constantState struct {
	known   map[*typed.Constant]ir.Value // composites and expressions; 0 if LLVM has no constant for it
	weights map[ir.Value]uint64          // of aggregates and expressions
	depth   int                          // of the constants that are being made, one for another
	folding bool                         // casts and getelementptrs make constant expressions
}

// enterConstant and leaveConstant stand around each step of a recursion through constants.
func (l *lowerer) enterConstant() {
	l.constants.depth++
	if l.constants.depth > maxConstantDepth {
		l.refuse("constants depend on each other more than %d deep", maxConstantDepth)
	}
}

func (l *lowerer) leaveConstant() { l.constants.depth-- }

// constantOf also takes a variable, whose address is a symbolic constant.
func (l *lowerer) constantOf(id ID) *typed.Constant {
	if c := l.m.Constant(id); c.Form != typed.NoConstant {
		return c
	}
	return &typed.Constant{Form: typed.Symbolic, Type: l.m.TypeOf(id), ID: id}
}

func isZeroOrUndefined(c *typed.Constant) bool {
	return c.Form == typed.Null || c.Form == typed.Undefined
}

// constantValue returns a constant, or the address of a module-scope variable, as an LLVM constant; or 0.
func (l *lowerer) constantValue(id ID) ir.Value { return l.constant(l.constantOf(id)) }

func (l *lowerer) constant(c *typed.Constant) ir.Value {
	switch c.Form {
	case typed.NoConstant:
		return 0
	case typed.Scalar:
		return l.scalar(c, l.valueType(c.Type))
	case typed.Null, typed.Undefined:
		if l.sized(c.Type).noZero {
			return 0
		}
		return l.b.Zero(l.valueType(c.Type))
	}
	v, known := l.constants.known[c]
	if known {
		return v
	}
	l.enterConstant()
	if c.Form == typed.Symbolic {
		v = l.symbolic(l.m.Def(c.ID))
	} else {
		v = l.aggregate(c, l.valueType(c.Type))
	}
	l.leaveConstant()
	put(&l.constants.known, c, v)
	return v
}

// storedConstant is like constant, but gives the stored form.
func (l *lowerer) storedConstant(c *typed.Constant) ir.Value {
	info := l.info(c.Type)
	switch {
	case isZeroOrUndefined(c):
		return l.zeroOrUndef(c.Type)
	case info.stored == info.value:
		return l.constant(c)
	case c.Form == typed.Scalar:
		return l.scalar(c, info.stored)
	case c.Form == typed.Symbolic || c.Form == typed.NoConstant:
		return 0
	}
	return l.aggregate(c, info.stored)
}

// zeroOrUndef returns a t's zero value, in its stored form, if LLVM has one.
func (l *lowerer) zeroOrUndef(t *typed.Type) ir.Value {
	info := l.sized(t)
	if info.noZero {
		return l.b.Undef(info.stored)
	}
	return l.b.Zero(info.stored)
}

func (l *lowerer) scalar(c *typed.Constant, t ir.Type) ir.Value {
	switch {
	case l.b.IsFloat(t):
		return l.b.FloatBits(t, c.Bits)
	case len(c.Words) > 0:
		return l.integer(t, c.Words)
	}
	return l.b.Int(t, int64(c.Bits))
}

// integer returns the number that words spell, low word first.
func (l *lowerer) integer(t ir.Type, words []uint32) ir.Value {
	if l.b.Bits(t) <= 64 {
		low := uint64(words[0])
		if len(words) > 1 {
			low |= uint64(words[1]) << 32
		}
		return l.b.Int(t, int64(low))
	}
	bytes := make([]byte, 0, 4*len(words))
	for _, word := range slices.Backward(words) {
		bytes = binary.BigEndian.AppendUint32(bytes, word)
	}
	return l.b.BigInt(t, new(big.Int).SetBytes(bytes))
}

// aggregate makes a composite constant as a t, which is its type's value form or its stored form.
func (l *lowerer) aggregate(c *typed.Constant, t ir.Type) ir.Value {
	b, length := l.b, c.Type.Len
	if isForeignComposite(c.Type) {
		return 0
	}
	part := func(i int) ir.Value {
		if b.Kind(t) == ir.KindVector && t == l.valueType(c.Type) {
			return l.constant(c.Elem(uint64(i)))
		}
		return l.storedConstant(c.Elem(uint64(i)))
	}
	if c.Form == typed.Splat && b.IsZero(part(0)) {
		return b.Zero(t)
	}
	if c.Form == typed.Composite && uint64(len(c.Elems)) != length {
		l.refuse("%s has %d constituents, but its type has %d after specialisation",
			l.m.Label(c.ID), len(c.Elems), length)
	}
	l.spendParts(length)
	parts, weight := make([]ir.Value, length), length
	for i := range parts {
		v := part(i)
		if v == 0 {
			return 0
		}
		parts[i] = l.reshape(v, b.Member(t, i))
		weight += l.constants.weights[parts[i]]
	}
	return l.withWeight(l.aggregateOrText(t, parts), weight)
}

// aggregateOrText spells an array of bytes as a string, if all of them are plain numbers and not all are zero.
func (l *lowerer) aggregateOrText(t ir.Type, parts []ir.Value) ir.Value {
	b := l.b
	aggregate := b.Aggregate(t, parts...)
	if b.Kind(t) != ir.KindArray || b.Elem(t) != ir.I8 || b.IsZero(aggregate) {
		return aggregate
	}
	text := make([]byte, len(parts))
	for i, part := range parts {
		n, isNumber := b.IntValue(part)
		if !isNumber {
			return aggregate
		}
		text[i] = byte(n)
	}
	return b.Bytes(string(text))
}

// withWeight records the weight of a constant, and returns that constant.
func (l *lowerer) withWeight(v ir.Value, weight uint64) ir.Value {
	if !l.b.IsZero(v) {
		l.checkParts(weight)
		put(&l.constants.weights, v, weight)
	}
	return v
}

// symbolic returns an address, or an expression over addresses, or 0.
func (l *lowerer) symbolic(def *Inst) ir.Value {
	switch def.Op {
	case spirv.OpVariable, spirv.OpUntypedVariableKHR:
		if isBuffer(l.m.TypeOf(def.ID).Storage) || l.isKernelBuiltIn(def) {
			return 0 // its global may not be its memory
		}
		return l.global(def.ID)
	case spirv.OpSpecConstantOp:
		return l.expression(operation(def))
	case spirv.OpConstantDataKHR, spirv.OpSpecConstantDataKHR:
		return l.constantData(def)
	case spirv.OpPoisonKHR:
		return l.b.Poison(l.sized(l.m.Type(def.Type)).value)
	case spirv.OpConstantFunctionPointerINTEL:
		return l.functionPointer(def)
	}
	return 0
}

// operation returns the instruction that an OpSpecConstantOp encodes.
func operation(def *Inst) *Inst {
	in := *def
	in.Op = spirv.OpByCode(def.Word(0))
	in.Words = def.Words[1:]
	in.Offset++
	return &in
}

// hasConstantExpression reports whether an operation is one of the few that LLVM has a constant for.
func (l *lowerer) hasConstantExpression(op spirv.Op) bool {
	switch op {
	case spirv.OpIAdd, spirv.OpISub, spirv.OpBitcast, spirv.OpConvertPtrToU, spirv.OpConvertUToPtr,
		spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr:
		return true
	}
	_, isChain := op.AccessChain()
	return isChain && l.kernel
}

// expression lowers an operation as a constant expression, or gives 0.
func (l *lowerer) expression(in *Inst) ir.Value {
	if !l.hasConstantExpression(in.Op) {
		return 0
	}
	form, isChain := in.Op.AccessChain()
	weight := uint64(1)
	for _, id := range in.Args(form.Base) {
		operand := l.constantValue(id)
		if operand == 0 {
			return 0
		}
		weight += l.constants.weights[operand]
	}
	if weight > maxLeaves {
		return 0 // each use would spell it again
	}
	at, folding := l.at, l.constants.folding
	l.at, l.constants.folding = in, true
	var v ir.Value
	switch {
	case isChain:
		l.accessChain(in, form)
		v = l.values[in.ID]
	case in.Op == spirv.OpIAdd || in.Op == spirv.OpISub:
		v = l.b.ConstBinary(binaryOps[in.Op], l.constantValue(in.Arg(0)), l.constantValue(in.Arg(1)))
	default:
		v = l.conversion(in)
	}
	l.at, l.constants.folding = at, folding
	return l.withWeight(v, weight)
}

// constantData unpacks the words of OpConstantDataKHR into its array of integers.
func (l *lowerer) constantData(def *Inst) ir.Value {
	t := l.m.Type(def.Type)
	element, width := l.valueType(t.Elem), int(t.Elem.Width)
	if width == 0 || t.Len > uint64(32*len(def.Words)/width) {
		l.refuse("the data of %s does not fill %s", l.m.Label(def.ID), l.m.Describe(t))
	}
	parts := make([]ir.Value, t.Len)
	for i := range parts {
		word, shift := i*width/32, i*width%32
		bits := uint64(def.Word(word+1))<<32 | uint64(def.Word(word))
		parts[i] = l.b.Int(element, int64(bits>>shift))
	}
	return l.withWeight(l.aggregateOrText(l.valueType(t), parts), t.Len)
}

// constantGlobal puts a large constant in memory, so that it is spelt once.
func (l *lowerer) constantGlobal(id ID, c ir.Value) ir.Value {
	l.spendParts(l.constants.weights[c])
	global := l.b.NewGlobal(l.internalName(id, "constant"), l.b.TypeOf(c), ir.GlobalOptions{
		Linkage:      ir.Private,
		Constant:     true,
		UnnamedAddr:  true,
		Align:        l.info(l.m.TypeOf(id)).align,
		AddressSpace: portable.AddressSpace(spirv.StorageClassUniformConstant),
	})
	l.b.SetOperands(global, c)
	return global
}

package lower

import (
	"math/big"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Limits on constants, which LLVM spells out in full however much of them is shared.
const (
	baseConstantParts = 1 << 20
	partsPerWord      = 16
	maxConstantDepth  = 2 * typed.MaxTypeDepth
)

type constantState struct {
	known   map[*typed.Constant]ir.Value // composites and expressions; 0 if LLVM has no constant for it
	weights map[ir.Value]uint64          // the parts that an aggregate or an expression prints
	spent   uint64
	depth   int
	folding bool // casts and getelementptrs make constant expressions
}

// spendConstant counts parts of constants against the limit.
func (l *Lowerer) spendConstant(parts uint64) {
	l.constants.spent += parts
	l.checkConstant(l.constants.spent)
}

func (l *Lowerer) checkConstant(parts uint64) {
	if words := uint64(l.M.Insts[len(l.M.Insts)-1].Offset); parts > baseConstantParts+partsPerWord*words {
		l.Unsupported("constants would pass the limit of %d parts, plus %d for each word of the module", baseConstantParts, partsPerWord)
	}
}

func (l *Lowerer) deeper() {
	if l.constants.depth++; l.constants.depth > maxConstantDepth {
		l.Unsupported("constants depend on each other more than %d deep", maxConstantDepth)
	}
}

// moduleValue returns the value of an id from outside the function. What is no LLVM constant
// is computed once in each function, in its entry block.
func (l *Lowerer) moduleValue(id ID) ir.Value {
	def, c := l.M.Def(id), l.M.Constant(id)
	switch {
	case def.Op == spirv.OpFunction:
		return l.Function(l.M.Function(id))
	case def.Op == spirv.OpNone || def.Type == 0 || l.M.FunctionOf(def) != nil:
		l.Unsupported("%s has no value where it is used", l.M.Label(id))
	case c.Form != typed.NoConstant && c.Form != typed.Undefined || l.constants.folding:
		if v := l.Constant(id); v != 0 {
			l.values[id] = v
			return v
		}
	}
	v := l.inPrologue(func() ir.Value {
		l.deeper()
		defer func() { l.constants.depth-- }()
		switch {
		case def.Op.IsVariable():
			return l.variableAddress(def)
		case c.Form != typed.NoConstant && c.Form != typed.Symbolic:
			return l.compute(c)
		}
		return l.computeSymbolic(def)
	})
	l.values[id], l.body.borrowed = v, append(l.body.borrowed, id)
	return v
}

// compute builds a constant that has parts which only instructions can make.
func (l *Lowerer) compute(c *typed.Constant) ir.Value {
	switch t := c.Type; {
	case c.Form == typed.Undefined || c.Form == typed.Null:
		return l.undefined(t)
	case isForeignComposite(t) && c.Form == typed.Splat:
		return l.Helper(portable.Splat, Pure, l.Type(t), l.computePart(c.Elems[0]))
	case isForeignComposite(t) && len(c.Elems) > 0:
		list := l.B.ArrayType(l.Type(c.Elems[0].Type), uint64(len(c.Elems)))
		return l.Helper(portable.Construct, Pure, l.Type(t), l.Build(list, func(i int) ir.Value { return l.computePart(c.Elems[i]) }))
	}
	v := l.B.Poison(l.Type(c.Type))
	for i := range c.Type.Len {
		l.step()
		v = l.insertPart(v, c.Type, l.computePart(c.Elem(i)), uint32(i))
	}
	return v
}

func (l *Lowerer) computePart(c *typed.Constant) ir.Value {
	if c.ID != 0 {
		return l.Value(c.ID)
	}
	if v := l.constant(c); v != 0 {
		return v
	}
	return l.compute(c)
}

func (l *Lowerer) computeSymbolic(def *Inst) ir.Value {
	at := l.at
	switch def.Op {
	case spirv.OpConstantSizeOfEXT:
		return l.Helper("descriptor.size", Pure, l.resultType(def), l.B.Poison(l.Type(l.M.Type(def.Arg(0)))))
	case spirv.OpGraphConstantARM:
		return l.Helper("graph.constant", Pure, l.resultType(def), l.B.Int(ir.I32, int64(def.Word(0))))
	case spirv.OpSpecConstantOp:
		def = operation(def)
	}
	l.at = def
	first := ir.Value(l.B.NumValues())
	l.dispatch(def)
	if l.floats.any {
		l.exemptFromFloatModes(def, first)
	}
	l.at = at
	if l.values[def.ID] == 0 {
		l.Unsupported("%s (%s) has no value", l.M.Label(def.ID), def.Name())
	}
	return l.values[def.ID]
}

// operation returns the instruction that an OpSpecConstantOp encodes.
func operation(def *Inst) *Inst {
	in := *def
	in.Op, in.Words, in.Offset = spirv.OpByCode(def.Word(0)), def.Words[1:], def.Offset+1
	return &in
}

// undefined returns an arbitrary but fixed value: SPIR-V's undefined is weaker than poison.
func (l *Lowerer) undefined(t *typed.Type) ir.Value {
	info := l.sized(t)
	if kind := l.B.Kind(info.value); (kind == ir.KindArray || kind == ir.KindStruct) && !info.noZero {
		return l.B.Zero(info.value)
	}
	return l.B.Freeze(l.B.Poison(info.value))
}

// zeroOrUndef returns a t's zero value, in its stored form, if LLVM has one.
func (l *Lowerer) zeroOrUndef(t *typed.Type) ir.Value {
	if info := l.sized(t); info.noZero {
		return l.B.Undef(info.stored)
	}
	return l.B.Zero(l.StoredType(t))
}

// Zero returns the constant that fills new memory which holds a t, in a storage class.
func (l *Lowerer) Zero(t *typed.Type, class spirv.StorageClass) ir.Value {
	if content, _, _ := l.Memory(t, class); content != l.StoredType(t) {
		return l.B.Zero(content)
	}
	return l.zeroOrUndef(t)
}

func (l *Lowerer) constantOf(id ID) *typed.Constant {
	if c := l.M.Constant(id); c.Form != typed.NoConstant {
		return c
	}
	return &typed.Constant{Form: typed.Symbolic, Type: l.M.TypeOf(id), ID: id}
}

// Constant returns a constant, or the address of a module-scope variable, as an LLVM constant.
// It returns 0 if there is no such form. It emits no code.
func (l *Lowerer) Constant(id ID) ir.Value { return l.constant(l.constantOf(id)) }

func (l *Lowerer) constant(c *typed.Constant) ir.Value {
	switch c.Form {
	case typed.NoConstant:
		return 0
	case typed.Scalar:
		return l.scalar(c, l.Type(c.Type))
	case typed.Null, typed.Undefined:
		if info := l.sized(c.Type); !info.noZero {
			return l.B.Zero(info.value)
		}
		return 0
	}
	v, ok := l.constants.known[c]
	if ok {
		return v
	}
	if l.constants.known == nil {
		l.constants.known, l.constants.weights = map[*typed.Constant]ir.Value{}, map[ir.Value]uint64{}
	}
	l.deeper()
	if c.Form == typed.Symbolic {
		v = l.symbolic(l.M.Def(c.ID))
	} else {
		v = l.aggregate(c, l.Type(c.Type))
	}
	l.constants.depth--
	l.constants.known[c] = v
	return v
}

// storedConstant is like constant, but gives the stored form.
func (l *Lowerer) storedConstant(c *typed.Constant) ir.Value {
	switch info := l.info(c.Type); {
	case c.Form == typed.Null || c.Form == typed.Undefined:
		return l.zeroOrUndef(c.Type)
	case info.stored == info.value:
		return l.constant(c)
	case c.Form == typed.Scalar:
		return l.scalar(c, info.stored)
	case c.Form == typed.Symbolic || c.Form == typed.NoConstant:
		return 0
	default:
		return l.aggregate(c, info.stored)
	}
}

func (l *Lowerer) scalar(c *typed.Constant, t ir.Type) ir.Value {
	switch {
	case l.B.IsFloat(t):
		return l.B.FloatBits(t, c.Bits)
	case len(c.Words) > 0:
		return l.number(t, c.Words)
	}
	return l.B.Int(t, int64(c.Bits))
}

// number returns the integer that words spell, low word first.
func (l *Lowerer) number(t ir.Type, words []uint32) ir.Value {
	if l.B.Bits(t) <= 64 {
		low := uint64(words[0])
		if len(words) > 1 {
			low |= uint64(words[1]) << 32
		}
		return l.B.Int(t, int64(low))
	}
	bytes := make([]byte, 0, 4*len(words))
	for i := len(words) - 1; i >= 0; i-- {
		bytes = append(bytes, byte(words[i]>>24), byte(words[i]>>16), byte(words[i]>>8), byte(words[i]))
	}
	return l.B.BigInt(t, new(big.Int).SetBytes(bytes))
}

func (l *Lowerer) aggregate(c *typed.Constant, t ir.Type) ir.Value {
	b := l.B
	if isForeignComposite(c.Type) {
		return 0
	}
	part := func(i uint64) ir.Value {
		if b.Kind(t) == ir.KindVector && t == l.Type(c.Type) {
			return l.constant(c.Elem(i))
		}
		return l.storedConstant(c.Elem(i))
	}
	if c.Form == typed.Splat && b.IsZero(part(0)) {
		return b.Zero(t)
	}
	if c.Form == typed.Composite && uint64(len(c.Elems)) != c.Type.Len {
		l.Unsupported("%s has %d constituents, but its type has %d after specialisation", l.M.Label(c.ID), len(c.Elems), c.Type.Len)
	}
	l.spendConstant(c.Type.Len)
	parts, weight := make([]ir.Value, c.Type.Len), c.Type.Len
	for i := range parts {
		if parts[i] = part(uint64(i)); parts[i] == 0 {
			return 0
		}
		parts[i] = l.reshape(parts[i], b.Member(t, i))
		weight += l.constants.weights[parts[i]]
	}
	v := b.Aggregate(t, parts...)
	if t == b.ArrayType(ir.I8, c.Type.Len) {
		v = l.asText(v)
	}
	return l.weighs(v, weight)
}

func (l *Lowerer) weighs(v ir.Value, weight uint64) ir.Value {
	if !l.B.IsZero(v) && l.constants.weights != nil {
		l.checkConstant(weight)
		l.constants.weights[v] = weight
	}
	return v
}

// asText respells an array of bytes as a string, if all of them are plain numbers.
func (l *Lowerer) asText(array ir.Value) ir.Value {
	var text []byte
	for _, part := range l.B.Operands(array) {
		n, ok := l.B.IntValue(part)
		if !ok {
			return array
		}
		text = append(text, byte(n))
	}
	if text == nil {
		return array
	}
	return l.B.Bytes(string(text))
}

// symbolic returns an address, or an expression over addresses, or 0.
func (l *Lowerer) symbolic(def *Inst) ir.Value {
	switch def.Op {
	case spirv.OpVariable, spirv.OpUntypedVariableKHR:
		if IsBuffer(l.M.TypeOf(def.ID).Storage) {
			return 0 // its global may be a descriptor
		}
		return l.Global(def.ID)
	case spirv.OpSpecConstantOp:
		return l.expression(operation(def))
	case spirv.OpConstantDataKHR, spirv.OpSpecConstantDataKHR:
		return l.data(def)
	case spirv.OpPoisonKHR:
		return l.B.Poison(l.sized(l.M.Type(def.Type)).value)
	}
	return l.kernelConstant(def)
}

// expression lowers an operation as a constant expression, if it is one of the few that LLVM has.
func (l *Lowerer) expression(in *Inst) ir.Value {
	form, isChain := in.Op.AccessChain()
	switch in.Op {
	case spirv.OpIAdd, spirv.OpISub, spirv.OpBitcast, spirv.OpConvertPtrToU, spirv.OpConvertUToPtr,
		spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr:
	default:
		if !isChain || !l.kernel {
			return 0
		}
	}
	weight := uint64(1)
	for _, id := range in.Args(form.Base) {
		v := l.Constant(id)
		if v == 0 {
			return 0
		}
		weight += l.constants.weights[v]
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
		v = l.B.ConstBinary(binaryOps[in.Op], l.Constant(in.Arg(0)), l.Constant(in.Arg(1)))
	default:
		v = l.conversion(in)
	}
	l.at, l.constants.folding = at, folding
	return l.weighs(v, weight)
}

// data unpacks the words of OpConstantDataKHR into its array of integers.
func (l *Lowerer) data(def *Inst) ir.Value {
	t := l.M.Type(def.Type)
	elem, width := l.Type(t.Elem), uint64(t.Elem.Width)
	if width == 0 || t.Len > 32*uint64(len(def.Words))/width {
		l.Unsupported("the data of %s does not fill %s", l.M.Label(def.ID), l.M.Describe(t))
	}
	parts := make([]ir.Value, t.Len)
	for i := range parts {
		bit := uint64(i) * width
		parts[i] = l.B.Int(elem, int64((uint64(def.Word(int(bit/32)+1))<<32|uint64(def.Word(int(bit/32))))>>(bit%32)))
	}
	v := l.B.Aggregate(l.Type(t), parts...)
	if width == 8 {
		v = l.asText(v)
	}
	return l.weighs(v, t.Len)
}

// constantGlobal puts a large constant in memory, so that it is spelt once.
func (l *Lowerer) constantGlobal(id ID, c ir.Value) ir.Value {
	l.spendConstant(l.constants.weights[c])
	global := l.B.NewGlobal(l.InternalName(id, "constant"), l.B.TypeOf(c), ir.GlobalOptions{
		Linkage: ir.Private, Constant: true, UnnamedAddr: true, Align: l.info(l.M.TypeOf(id)).align,
		AddressSpace: portable.AddressSpace(spirv.StorageClassUniformConstant),
	})
	l.B.SetOperands(global, c)
	return global
}

package lower

// An access chain leads a pointer through indices. Where the layout is LLVM's own, they are gathered into one typed
// getelementptr. Elsewhere the chain counts bytes, and constant steps add up to one offset. An index into an array
// of buffers is neither: it chooses an address from their table.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// chain is a pointer, with the steps that are not yet in its address: some indices or an offset, and never both.
type chain struct {
	pointer
	flags   ir.Flags
	source  ir.Type // that the indices start from
	indices []ir.Value
	offset  int64
}

func (l *lowerer) accessChain(in *Inst, form spirv.AccessChain) {
	room := l.spareIndices
	l.spareIndices = nil // a constant among the operands may be a chain too
	base := in.Arg(form.Base)
	c := chain{pointer: l.pointerTo(base, l.m.ChainBaseType(in)), indices: room[:0]}
	if form.InBounds {
		c.flags = ir.InBounds
	}
	if l.stepsByResult(in, form) {
		c.pointee = l.m.Type(in.Type).Elem
	}
	if form.Element {
		l.stepElement(&c, in, in.Arg(form.Base+1), l.m.TypeOf(base))
	}
	var lastStruct *typed.Type
	var lastMember ID
	for _, index := range in.Args(form.FirstIndex()) {
		if c.pointee.IsStruct() {
			lastStruct, lastMember = c.pointee, index
		}
		if c.selectsDescriptor() {
			l.descend(&c, l.descriptorIndex(in, index))
		} else {
			l.descend(&c, l.value(index))
		}
	}
	l.settle(&c)
	l.spareIndices = c.indices
	if lastStruct != nil && !l.kernel {
		l.nameAfterMember(c.address, lastStruct, lastMember)
	}
	isTyped := l.m.Type(in.Type).Op == spirv.OpTypePointer
	if c.align != 0 && isTyped && c.align >= l.info(c.pointee).scalarAlign {
		c.align = 0 // the type says as much
	}
	l.values[in.ID] = l.cast(ir.OpAddrSpaceCast, c.address, l.resultType(in))
	l.setFacts(in.ID, c.facts)
}

// stepsByResult reports whether a chain is a constant that has only an Element. Its base and its result should then
// have one type. For the address of an array's element, llvm-spirv leaves out the cast of the array to bytes, and
// only the result's type says what the Element counts.
func (l *lowerer) stepsByResult(in *Inst, form spirv.AccessChain) bool {
	isTyped := l.m.Type(in.Type).Op == spirv.OpTypePointer
	isConstant := l.m.Def(in.ID).Op == spirv.OpSpecConstantOp
	return l.kernel && isTyped && isConstant && form.Element && len(in.Words) == form.FirstIndex()
}

// selectsDescriptor reports whether the next index chooses among resources.
func (c *chain) selectsDescriptor() bool {
	return c.class == spirv.StorageClassUniformConstant && c.pointee.IsArray() || isBufferArray(c.pointee, c.class)
}

func (l *lowerer) nameAfterMember(address ir.Value, owner *typed.Type, member ID) {
	if l.b.Op(address) == ir.OpGetElementPtr && l.b.Name(address) == "" {
		name := l.m.MemberName(owner.ID, int(l.m.Constant(member).Bits))
		l.spendText(len(name))
		l.b.SetName(address, name)
	}
}

// rawAccessChain lowers the form of OpRawAccessChainNV that asks for no bounds check.
func (l *lowerer) rawAccessChain(in *Inst) {
	b, c := l.b, chain{pointer: l.pointerOf(in.Arg(0))}
	l.advanceByID(&c, b.Unsigned(l.arg(in, 2), ir.I64), in.Arg(1))
	l.advance(&c, b.Unsigned(l.arg(in, 3), ir.I64), 1)
	l.settle(&c)
	l.values[in.ID] = c.address
	// It may lead to any member.
	l.setFacts(in.ID, facts{qualifiers: l.qualifiersAt(place{pointer: c.pointer})})
}

// partOf returns the place of a part of what p points to.
func (l *lowerer) partOf(p place, index ir.Value) place {
	l.step()
	c := chain{pointer: p.pointer}
	l.descend(&c, index)
	l.settle(&c)
	return place{c.pointer, p.access}
}

// elementStride returns the step of OpPtrAccessChain and OpPtrDiff for a pointer of a type.
func (l *lowerer) elementStride(p pointer, pointerType *typed.Type) uint64 {
	switch {
	case !l.hasExplicitLayout(p.class):
		return l.info(p.pointee).size
	case pointerType.Stride != 0:
		return uint64(pointerType.Stride)
	}
	return l.explicitLayout.LeastStride(p.pointee, p.matrix)
}

// stepElement applies the Element operand of OpPtrAccessChain.
func (l *lowerer) stepElement(c *chain, in *Inst, id ID, pointerType *typed.Type) {
	element := l.value(id)
	switch {
	case l.b.IsZero(element):
	case isBuffer(c.class) && c.pointee.StripArrays().IsBlock() && pointerType.Op == spirv.OpTypePointer:
		if c.table == 0 {
			l.refuse("OpPtrAccessChain steps from a buffer whose place in an array of buffers is not known")
		}
		l.chooseBuffer(c, l.descriptorIndex(in, id), c.pointee)
	case l.isNatural(c.pointer) && l.elementStride(c.pointer, pointerType) == l.info(c.pointee).size:
		if !c.pointee.IsVoid() {
			l.needSize(c.pointee)
		}
		c.source = l.storedType(c.pointee)
		c.indices = append(c.indices, element)
	default:
		l.advance(c, element, l.elementStride(c.pointer, pointerType))
	}
}

// descend leads c to a part of what it points to.
func (l *lowerer) descend(c *chain, index ir.Value) {
	t := c.pointee
	switch {
	case !t.IsComposite():
		l.refuse("an index leads into %s, which has no parts", l.m.Describe(t))
	case t.IsStruct():
		l.descendToMember(c, l.memberNumber(t, index))
		return
	case t.IsCooperativeMatrix():
		l.settle(c)
		matrix := l.b.Poison(l.valueType(t))
		c.address = l.callHelper(portable.ElementAddress, l.b.TypeOf(c.address), c.address, matrix, index)
	case isBufferArray(t, c.class):
		l.chooseBuffer(c, index, t.Elem)
	case l.isNatural(c.pointer):
		elementSize := l.info(t.Elem).size
		if t.IsVector() && t.Elem.IsNumber() && uint64(t.Elem.Width) != 8*elementSize {
			l.refuse("a component of %s has no address", l.m.Describe(t))
		}
		l.appendIndex(c, index)
		if c.align != 0 {
			c.moveBy(elementSize)
		}
	case l.dynamicStride(t) != 0:
		l.advanceByID(c, index, l.dynamicStride(t))
	default:
		l.advanceWithin(c, index, l.explicitLayout.Stride(t, c.matrix))
	}
	// Only a column of a row-major matrix still depends on the matrix's layout.
	if t.IsVector() || t.IsMatrix() && !c.matrix.RowMajor {
		c.matrix = typed.MatrixLayout{}
	}
	c.pointee = t.Elem
}

// memberNumber reads an index into a struct, which unlike any other is unsigned.
func (l *lowerer) memberNumber(t *typed.Type, index ir.Value) int {
	n, isConstant := l.b.IntValue(index)
	if width := l.b.Bits(l.b.TypeOf(index)); width < 32 {
		n &= 1<<width - 1
	}
	if !isConstant || uint64(n) >= t.Len {
		l.refuse("an index into %s does not name a member", l.m.Describe(t))
	}
	return int(n)
}

func (l *lowerer) descendToMember(c *chain, i int) {
	b, t := l.b, c.pointee
	info, member := l.info(t), &t.Members[i]
	switch {
	case l.isNatural(c.pointer):
		l.appendIndex(c, b.I32(int64(i)))
		if b.IsPacked(info.stored) {
			c.moveBy(1)
		} else if c.align != 0 && i > 0 {
			c.moveBy(l.info(member.Type).align)
		}
	case l.dynamicOffset(t, i) != 0:
		l.advanceByID(c, b.I64(1), l.dynamicOffset(t, i))
	default:
		l.advance(c, b.I64(int64(l.explicitLayout.Offset(t, i))), 1)
	}
	if l.hasExplicitLayout(c.class) {
		c.matrix = l.matrixLayout(member)
	}
	if info.qualifiers != 0 {
		c.qualifiers |= qualifiersIn(l.m.Decorations(t.ID).Member(i))
	}
	c.pointee = member.Type
	c.table, c.element = 0, 0
}

// chooseBuffer moves on by index values of type each, which is a buffer or an array of them.
func (l *lowerer) chooseBuffer(c *chain, index ir.Value, each *typed.Type) {
	b := l.b
	l.settle(c)
	element := b.With(ir.OpMul, b.Signed(index, ir.I64), int64(countBuffers(each)))
	if c.table == 0 {
		c.table = c.address
	} else {
		element = b.Add(c.element, element)
	}
	c.element = element
	if !each.IsArray() {
		c.address = l.bufferAt(c.table, element)
	}
}

// appendIndex adds a step to the typed getelementptr that is being gathered.
func (l *lowerer) appendIndex(c *chain, index ir.Value) {
	if len(c.indices) == 0 {
		l.settle(c)
		c.source = l.sized(c.pointee).stored
		c.indices = append(c.indices, l.b.I32(0))
	}
	c.indices = append(c.indices, index)
}

// advance moves by index times stride bytes.
func (l *lowerer) advance(c *chain, index ir.Value, stride uint64) {
	if len(c.indices) > 0 {
		l.settle(c)
	}
	if n, isConstant := l.b.IntValue(index); isConstant {
		c.offset += n * int64(stride)
		c.moveBy(uint64(n) * stride)
		return
	}
	l.settle(c)
	step := ir.I8
	if stride != 1 {
		step = l.b.ArrayType(ir.I8, stride)
	}
	l.emitStep(c, step, index)
	c.moveBy(stride)
}

// advanceWithin is advance for an index into what c points to. Unless the index is known to be in range,
// the getelementptr's type says how many parts there are, so that a pass can check it.
func (l *lowerer) advanceWithin(c *chain, index ir.Value, stride uint64) {
	b, length := l.b, c.pointee.Len
	n, isConstant := b.IntValue(index)
	if isConstant && n >= 0 && (uint64(n) < length || length == 0) {
		l.advance(c, index, stride)
		return
	}
	l.settle(c)
	l.emitStep(c, b.ArrayType(b.ArrayType(ir.I8, stride), length), b.I32(0), index)
	c.moveBy(stride)
}

// advanceByID moves by index times a constant that only the device may know.
func (l *lowerer) advanceByID(c *chain, index ir.Value, stride ID) {
	b := l.b
	if bytes, known := l.m.Specialized(stride); known {
		l.advance(c, index, bytes)
		return
	}
	l.settle(c)
	l.emitStep(c, ir.I8, b.Mul(b.Signed(index, ir.I64), b.Unsigned(l.value(stride), ir.I64)))
}

// settle brings the address up to date. Steps that lead nowhere are left out.
func (l *lowerer) settle(c *chain) {
	if c.offset != 0 {
		l.emitStep(c, ir.I8, l.b.I64(c.offset))
	}
	if slices.ContainsFunc(c.indices, func(index ir.Value) bool { return !l.b.IsZero(index) }) {
		l.emitStep(c, c.source, c.indices...)
	}
	c.offset, c.indices = 0, c.indices[:0]
}

// emitStep makes one getelementptr, which is a constant expression where one is needed.
func (l *lowerer) emitStep(c *chain, source ir.Type, indices ...ir.Value) {
	if l.constants.folding {
		c.address = l.b.ConstGEP(c.flags, source, c.address, indices...)
		return
	}
	c.address = l.b.GEP(source, c.address, indices...)
	l.b.AddFlags(c.address, c.flags)
}

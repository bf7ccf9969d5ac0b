package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// chain leads a pointer through indices, and gathers them into few getelementptrs.
type chain struct {
	Pointer
	flags   ir.Flags
	source  ir.Type // of the pending indices
	indices []ir.Value
	offset  int64 // pending; there are then no pending indices
}

func (l *Lowerer) gep(c *chain, source ir.Type, indices ...ir.Value) {
	if l.constants.folding {
		c.Addr = l.B.ConstGEP(c.flags, source, c.Addr, indices...)
		return
	}
	c.Addr = l.B.GEP(source, c.Addr, indices...)
	l.B.AddFlags(c.Addr, c.flags)
}

func (l *Lowerer) flush(c *chain) {
	if c.offset != 0 {
		l.gep(c, ir.I8, l.B.Int(ir.I64, c.offset))
	}
	for _, index := range c.indices {
		if !l.B.IsZero(index) {
			l.gep(c, c.source, c.indices...)
			break
		}
	}
	c.offset, c.indices = 0, c.indices[:0]
}

// advance moves by index times stride bytes.
func (l *Lowerer) advance(c *chain, index ir.Value, stride uint64) {
	if len(c.indices) > 0 {
		l.flush(c)
	}
	if n, ok := l.B.IntValue(index); ok {
		c.offset += n * int64(stride)
		c.moveBy(uint64(n) * stride)
		return
	}
	l.flush(c)
	if stride == 1 {
		l.gep(c, ir.I8, index)
	} else {
		l.gep(c, l.B.ArrayType(ir.I8, stride), index)
	}
	c.moveBy(stride)
}

// advanceWithin is advance for an index into what c points to. Unless the index is known to be in range,
// the getelementptr's type says how many parts there are.
func (l *Lowerer) advanceWithin(c *chain, index ir.Value, stride uint64) {
	b := l.B
	if n, ok := b.IntValue(index); ok && n >= 0 && (uint64(n) < c.Type.Len || c.Type.Len == 0) {
		l.advance(c, index, stride)
		return
	}
	l.flush(c)
	l.gep(c, b.ArrayType(b.ArrayType(ir.I8, stride), c.Type.Len), b.Int(ir.I32, 0), index)
	c.moveBy(stride)
}

// advanceByID moves by index times a constant that only the device may know.
func (l *Lowerer) advanceByID(c *chain, index ir.Value, stride ID) {
	if n, ok := l.M.Specialized(stride); ok {
		l.advance(c, index, n)
		return
	}
	l.flush(c)
	l.gep(c, ir.I8, l.B.Binary(ir.OpMul, l.B.Resize(index, ir.I64, true), l.B.Resize(l.Value(stride), ir.I64, false)))
}

// descend leads c to a part of what it points to.
func (l *Lowerer) descend(c *chain, index ir.Value) {
	t := c.Type
	n, constant := l.B.IntValue(index)
	switch {
	case !t.IsComposite():
		l.Unsupported("an index leads into %s, which has no parts", l.M.Describe(t))
	case t.IsStruct():
		if width := l.B.Bits(l.B.TypeOf(index)); width < 32 {
			n &= 1<<width - 1
		}
		if !constant || uint64(n) >= t.Len {
			l.Unsupported("an index into %s does not name a member", l.M.Describe(t))
		}
		l.descendMember(c, int(n))
		return
	case t.IsCooperativeMatrix():
		l.flush(c)
		matrix := l.B.Poison(l.Type(t))
		c.Addr, c.Type = l.Helper(portable.ElementAddress, Pure, l.B.TypeOf(c.Addr), c.Addr, matrix, index), t.Elem
		return
	}
	switch {
	case IsBufferArray(t, c.Class):
		l.chooseBuffer(c, index, t.Elem)
	case l.isNatural(c.Pointer):
		if t.IsVector() && t.Elem.IsNumber() && uint64(t.Elem.Width) != 8*l.info(t.Elem).size {
			l.Unsupported("a component of %s has no address", l.M.Describe(t))
		}
		l.appendIndex(c, index)
		if c.align != 0 {
			c.moveBy(l.info(t.Elem).size)
		}
	case l.dynamicStride(t) != 0:
		l.advanceByID(c, index, l.dynamicStride(t))
	default:
		l.advanceWithin(c, index, l.stride(t, c.matrix))
	}
	if t.IsVector() || t.IsMatrix() && !c.matrix.rowMajor {
		c.matrix = matrixLayout{}
	}
	c.Type = t.Elem
}

func (l *Lowerer) appendIndex(c *chain, index ir.Value) {
	if len(c.indices) == 0 {
		l.flush(c)
		c.source, c.indices = l.sized(c.Type).stored, append(c.indices, l.B.Int(ir.I32, 0))
	}
	c.indices = append(c.indices, index)
}

func (l *Lowerer) descendMember(c *chain, i int) {
	t, info := c.Type, l.info(c.Type)
	switch {
	case l.isNatural(c.Pointer):
		l.appendIndex(c, l.B.Int(ir.I32, int64(i)))
		if info.packed {
			c.moveBy(1)
		} else if c.align != 0 && i > 0 {
			c.moveBy(l.info(t.Members[i].Type).align)
		}
	case l.dynamicOffset(t, i) != 0:
		l.advanceByID(c, l.B.Int(ir.I64, 1), l.dynamicOffset(t, i))
	default:
		l.advance(c, l.B.Int(ir.I64, int64(info.offsets[i])), 1)
	}
	if l.hasExplicitLayout(c.Class) {
		c.matrix = l.matrixLayout(&t.Members[i])
	}
	if info.qualifiers != 0 {
		c.qualifiers |= qualifiersIn(l.M.Decorations(t.ID).Member(i))
	}
	c.Type, c.table, c.element = t.Members[i].Type, 0, 0
}

// chooseBuffer moves on by index values of type each, which is a buffer or an array of them.
func (l *Lowerer) chooseBuffer(c *chain, index ir.Value, each *typed.Type) {
	l.flush(c)
	b, count := l.B, uint64(1)
	for t := each; t.IsArray(); t = t.Elem {
		count *= t.Len
	}
	if index = b.Resize(index, ir.I64, true); count != 1 {
		index = b.Binary(ir.OpMul, index, b.Int(ir.I64, int64(count)))
	}
	if c.table == 0 {
		c.table = c.Addr
	} else {
		index = b.Binary(ir.OpAdd, c.element, index)
	}
	if c.element = index; !each.IsArray() {
		c.Addr = l.bufferAt(c.table, index)
	}
}

// Part returns a pointer to a part of what p points to.
func (l *Lowerer) Part(p Pointer, index ir.Value) Pointer {
	l.step()
	c := chain{Pointer: p}
	l.descend(&c, index)
	l.flush(&c)
	return c.Pointer
}

// elementStride returns the step of OpPtrAccessChain and OpPtrDiff for a pointer of a type.
func (l *Lowerer) elementStride(p Pointer, pointerType *typed.Type) uint64 {
	switch {
	case !l.hasExplicitLayout(p.Class):
		return l.info(p.Type).size
	case pointerType.Stride != 0:
		return uint64(pointerType.Stride)
	}
	return l.padded(p.Type, l.extent(p.Type, p.matrix))
}

// stepElement applies the Element operand of OpPtrAccessChain.
func (l *Lowerer) stepElement(c *chain, element ir.Value, pointerType *typed.Type) {
	switch {
	case l.B.IsZero(element):
	case IsBuffer(c.Class) && c.Type.StripArrays().IsBlock() && pointerType.Op == spirv.OpTypePointer:
		if c.table == 0 {
			l.Unsupported("OpPtrAccessChain steps from a buffer whose place in an array of buffers is not known")
		}
		l.chooseBuffer(c, element, c.Type)
	case l.isNatural(c.Pointer) && l.elementStride(c.Pointer, pointerType) == l.info(c.Type).size:
		if !c.Type.IsVoid() {
			l.sized(c.Type)
		}
		c.source, c.indices = l.StoredType(c.Type), append(c.indices, element)
	default:
		l.advance(c, element, l.elementStride(c.Pointer, pointerType))
	}
}

func (l *Lowerer) accessChain(in *Inst, form spirv.AccessChain) {
	var room [8]ir.Value
	base := in.Arg(form.Base)
	c := chain{Pointer: l.pointerTo(base, l.M.ChainBaseType(in)), indices: room[:0]}
	if form.InBounds {
		c.flags = ir.InBounds
	}
	if form.Element {
		l.stepElement(&c, l.arg(in, form.Base+1), l.M.TypeOf(base))
	}
	var owner *typed.Type
	var member uint64
	for _, index := range in.Args(form.FirstIndex()) {
		if c.Type.IsStruct() {
			owner, member = c.Type, l.M.Constant(index).Bits
		}
		l.descend(&c, l.chainIndex(in, &c, index))
	}
	l.flush(&c)
	if owner != nil && !l.kernel && l.B.Op(c.Addr) == ir.OpGetElementPtr && l.B.Name(c.Addr) == "" {
		name := l.M.MemberName(owner.ID, int(member))
		l.spendText(len(name))
		l.B.SetName(c.Addr, name)
	}
	if c.align != 0 && c.align >= l.info(c.Type).scalarAlign && l.M.Type(in.Type).Op == spirv.OpTypePointer {
		c.align = 0
	}
	l.values[in.ID] = l.cast(ir.OpAddrSpaceCast, c.Addr, l.resultType(in))
	l.setFacts(in.ID, c.facts)
}

// rawAccessChain lowers the form that asks for no bounds check.
func (l *Lowerer) rawAccessChain(in *Inst) {
	b, c := l.B, chain{Pointer: l.Pointer(in.Arg(0))}
	l.advanceByID(&c, b.Resize(l.arg(in, 2), ir.I64, false), in.Arg(1))
	l.advance(&c, b.Resize(l.arg(in, 3), ir.I64, false), 1)
	l.flush(&c)
	l.values[in.ID] = c.Addr
}

package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Pointer is an address, and what is needed to reach what lies there.
type Pointer struct {
	Type  *typed.Type // of what it points to
	Addr  ir.Value
	Class spirv.StorageClass
	Root  ID // the variable that it leads into, if that is known
	facts
}

// facts are what a pointer's type does not tell.
type facts struct {
	matrix matrixLayout
	// align, unless 0, bounds the alignment. If proven, it holds even beyond what the scalars need.
	align  uint64
	proven bool
	qualifiers
	// table and element lead to the buffer, or the first of the buffers, that an index into an array of them chose.
	table, element ir.Value
	// home is the address of a value that is no pointer, but is kept in memory.
	home ir.Value
}

// Pointer returns the pointer that id is. An untyped one points to no type until the caller sets one.
func (l *Lowerer) Pointer(id ID) Pointer {
	t := l.M.TypeOf(id)
	if !t.IsPointer() {
		l.Unsupported("%s is used as a pointer, but is %s", l.M.Label(id), l.M.Describe(t))
	}
	p := Pointer{Addr: l.Value(id), Type: t.Pointee(), Class: t.Storage, Root: l.M.Value(id).Root, facts: l.facts[l.details[id]]}
	p.qualifiers |= l.qualifiersOf(id, p)
	if l.notes.misaligned && p.Root == 0 && l.hasExplicitLayout(p.Class) {
		p.align = 1
	}
	return p
}

// pointerTo is like Pointer, but takes an untyped pointer to point to a t.
func (l *Lowerer) pointerTo(id ID, t *typed.Type) Pointer {
	p := l.Pointer(id)
	if !p.Type.IsNone() && !p.Type.IsVoid() {
		return p
	}
	if p.Type = t; !t.StripArrays().IsMatrix() && (!t.IsVector() || !p.matrix.rowMajor) {
		p.matrix = matrixLayout{}
	}
	isTable := p.Root == id && IsBufferArray(l.M.DataType(id), p.Class)
	switch wantsTable := IsBufferArray(t, p.Class); {
	case isTable && !wantsTable:
		p.table, p.element = p.Addr, l.B.Int(ir.I64, 0)
		p.Addr = l.bufferAt(p.table, p.element)
	case wantsTable && !isTable && p.Root == id:
		l.Unsupported("%s is one buffer, but is used as an array of them", l.M.Label(id))
	}
	return p
}

func (l *Lowerer) setFacts(id ID, f facts) {
	if l.details[id] = 0; f != (facts{}) {
		l.details[id] = uint32(len(l.facts))
		l.facts = append(l.facts, f)
	}
}

// passed returns the value of id where only its type goes with it: to a function, or into memory.
func (l *Lowerer) passed(id ID) ir.Value {
	if l.details[id] != 0 && l.carried(id) != (facts{}) {
		l.Unsupported("%s points into a matrix whose RowMajor or MatrixStride would be lost here", l.M.Label(id))
	}
	return l.Value(id)
}

// carried returns the facts without which a pointer cannot be used, and which a phi or a select must keep.
func (l *Lowerer) carried(id ID) facts {
	f, t := l.facts[l.details[id]], l.M.TypeOf(id)
	if f.element != 0 && IsBufferArray(t.Pointee(), t.Storage) {
		l.Unsupported("%s is a part of an array of arrays of buffers, which can only be indexed", l.M.Label(id))
	}
	return facts{matrix: f.matrix}
}

// isNatural reports whether LLVM's own layout of what p points to is the right one.
func (l *Lowerer) isNatural(p Pointer) bool {
	if !l.hasExplicitLayout(p.Class) {
		return true
	}
	return l.info(p.Type).natural && p.matrix == matrixLayout{} && !IsBufferArray(p.Type, p.Class)
}

// alignment returns what an access through p may claim.
func (l *Lowerer) alignment(p Pointer) uint64 {
	needed := l.info(p.Type).scalarAlign
	if p.align != 0 && (p.proven || p.align < needed) {
		return p.align
	}
	return needed
}

// moveBy lowers the alignment to what a multiple of step keeps.
func (p *Pointer) moveBy(step uint64) {
	const widestScalar = 8
	if step &= -step; step != 0 && (step < p.align || p.align == 0 && step < widestScalar) {
		p.align = step
	}
}

func (l *Lowerer) arrayLength(in *Inst) ir.Value {
	b, first := l.B, 0
	if in.Op == spirv.OpUntypedArrayLengthKHR {
		first = 1
	}
	p, i := l.pointerTo(in.Arg(first), l.M.Type(in.Arg(0))), in.Word(first+1)
	member := &p.Type.Members[i]
	stride := max(l.stride(member.Type, l.matrixLayout(member)), 1)
	bytes := b.Math("llvm.usub.sat", l.Helper(portable.BufferBytes, Pure, ir.I64, p.Addr), b.Int(ir.I64, int64(l.info(p.Type).offsets[i])))
	return b.Resize(b.Binary(ir.OpUDiv, bytes, b.Int(ir.I64, int64(stride))), l.resultType(in), false)
}

func (l *Lowerer) pointerDifference(in *Inst) ir.Value {
	b, size, p := l.B, l.SizeType(), l.Pointer(in.Arg(0))
	difference := b.Binary(ir.OpSub, b.Cast(ir.OpPtrToInt, p.Addr, size), b.Cast(ir.OpPtrToInt, l.arg(in, 1), size))
	pointerType := l.M.TypeOf(in.Arg(0))
	stride := uint64(pointerType.Stride)
	if !p.Type.IsNone() {
		stride = l.elementStride(p, pointerType)
	}
	if stride > 1 {
		difference = b.Binary(ir.OpSDiv, difference, b.Int(size, int64(stride)))
	}
	return b.Resize(difference, l.resultType(in), true)
}

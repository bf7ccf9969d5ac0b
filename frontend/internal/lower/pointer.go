package lower

// An LLVM pointer is only an address. To reach what lies there, lowering also needs the type, and what the way from
// the variable has shown: how its matrices are laid out, how it is aligned, and whether it is volatile.
// Those facts follow an id through access chains and copies. They cannot follow it into a function or into memory.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// pointer is an address, and what is needed to reach what lies there.
type pointer struct {
	pointee *typed.Type
	address ir.Value
	class   spirv.StorageClass
	root    ID // the variable that it leads into, if that is known
	facts
}

// facts are what a pointer's type does not tell.
type facts struct {
	// align, unless 0, bounds the alignment. If proven, it holds even beyond what the scalars need.
	align  uint64
	matrix typed.MatrixLayout
	// table and element lead to the buffer, or the first of the buffers, that an index into an array of them chose.
	table, element ir.Value
	// home is the address of a value that is no pointer, but is kept in memory.
	home   ir.Value
	proven bool
	qualifiers
}

func (l *lowerer) hasFacts(id ID) bool { return l.factsIndex[id] != 0 }

func (l *lowerer) factsOf(id ID) facts { return l.facts[l.factsIndex[id]] }

func (l *lowerer) setFacts(id ID, f facts) {
	if f == (facts{}) {
		l.factsIndex[id] = 0
		return
	}
	l.factsIndex[id] = uint32(len(l.facts))
	l.facts = append(l.facts, f)
}

// pointerOf returns the pointer that id is. An untyped one points to no type.
func (l *lowerer) pointerOf(id ID) pointer {
	t := l.m.TypeOf(id)
	if !t.IsPointer() {
		l.refuse("%s is used as a pointer, but is %s", l.m.Label(id), l.m.Describe(t))
	}
	address := l.value(id)
	p := pointer{t.Pointee(), address, t.Storage, l.m.Value(id).Root, l.factsOf(id)}
	if l.hasQualifiers {
		p.qualifiers |= l.qualifiersOf(id, p)
	}
	if l.misaligned && p.root == 0 && l.hasExplicitLayout(p.class) {
		p.align = 1
	}
	return p
}

// pointerTo is like pointerOf, but takes an untyped pointer to point to a t.
func (l *lowerer) pointerTo(id ID, t *typed.Type) pointer {
	p := l.pointerOf(id)
	if !p.pointee.IsNone() && !p.pointee.IsVoid() {
		return p
	}
	p.pointee = t
	isRowMajorColumn := t.IsVector() && p.matrix.RowMajor
	if !t.StripArrays().IsMatrix() && !isRowMajorColumn {
		p.matrix = typed.MatrixLayout{}
	}
	if p.root != id {
		return p
	}
	isTable, wantsTable := isBufferArray(l.m.DataType(id), p.class), isBufferArray(t, p.class)
	switch {
	case isTable && !wantsTable: // it sees the first buffer
		p.table, p.element = p.address, l.b.I64(0)
		p.address = l.bufferAt(p.table, p.element)
	case wantsTable && !isTable:
		l.refuse("%s is one buffer, but is used as an array of them", l.m.Label(id))
	}
	return p
}

// passed returns the value of id where only its type goes with it: to a function, or into memory.
func (l *lowerer) passed(id ID) ir.Value {
	if l.hasFacts(id) && l.essentialFacts(id) != (facts{}) {
		l.refuse("%s points into a matrix whose RowMajor or MatrixStride would be lost here", l.m.Label(id))
	}
	return l.value(id)
}

// essentialFacts returns those without which a pointer cannot be used, and which a phi or a select must keep.
func (l *lowerer) essentialFacts(id ID) facts {
	f, t := l.factsOf(id), l.m.TypeOf(id)
	if f.element != 0 && isBufferArray(t.Pointee(), t.Storage) {
		l.refuse("%s is a part of an array of arrays of buffers, which can only be indexed", l.m.Label(id))
	}
	return facts{matrix: f.matrix}
}

// needSameFacts refuses to choose between pointers into matrices that are laid out differently.
// A null or undefined pointer goes with any.
func (l *lowerer) needSameFacts(x, y ID) {
	isConstant := l.m.Constant(x).Form != typed.NoConstant || l.m.Constant(y).Form != typed.NoConstant
	if !isConstant && l.essentialFacts(x) != l.essentialFacts(y) {
		l.refuse("%s chooses between pointers whose matrices differ in RowMajor or MatrixStride", l.at.Name())
	}
}

// isNatural reports whether LLVM's own layout of what p points to is the right one.
func (l *lowerer) isNatural(p pointer) bool {
	if !l.hasExplicitLayout(p.class) {
		return true
	}
	return p.matrix == typed.MatrixLayout{} && !isBufferArray(p.pointee, p.class) && l.isNaturalType(p.pointee)
}

// alignment returns what an access through p may claim.
func (l *lowerer) alignment(p pointer) uint64 {
	needed := l.info(p.pointee).scalarAlign
	if p.align != 0 && (p.proven || p.align < needed) {
		return p.align
	}
	return needed
}

// moveBy lowers the alignment to what a multiple of step keeps.
func (p *pointer) moveBy(step uint64) {
	const widestScalar = 8
	kept := lowestBit(step)
	if kept != 0 && kept < cmp.Or(p.align, widestScalar) {
		p.align = kept
	}
}

// arrayLength counts the elements of a runtime array that fit between its start and the end of the buffer.
func (l *lowerer) arrayLength(in *Inst) ir.Value {
	b, first := l.b, 0
	if in.Op == spirv.OpUntypedArrayLengthKHR {
		first = 1
	}
	p, i := l.pointerTo(in.Arg(first), l.m.Type(in.Arg(0))), int(in.Word(first+1))
	member := &p.pointee.Members[i]
	offset := l.explicitLayout.Offset(p.pointee, i)
	stride := max(l.explicitLayout.Stride(member.Type, l.matrixLayout(member)), 1)

	bufferBytes := l.callHelper(portable.BufferBytes, ir.I64, p.address)
	arrayBytes := b.Math("llvm.usub.sat", bufferBytes, b.I64(int64(offset)))
	return b.Unsigned(b.With(ir.OpUDiv, arrayBytes, int64(stride)), l.resultType(in))
}

func (l *lowerer) pointerDifference(in *Inst) ir.Value {
	b, p, t := l.b, l.pointerOf(in.Arg(0)), l.m.TypeOf(in.Arg(0))
	x := b.Cast(ir.OpPtrToInt, p.address, l.sizeType())
	y := b.Cast(ir.OpPtrToInt, l.arg(in, 1), l.sizeType())
	stride := uint64(t.Stride)
	if !p.pointee.IsNone() {
		stride = l.elementStride(p, t)
	}
	elements := b.With(ir.OpSDiv, b.Sub(x, y), int64(max(stride, 1)))
	return b.Signed(elements, l.resultType(in))
}

func (l *lowerer) comparePointers(in *Inst, predicate ir.Predicate) ir.Value {
	x := l.arg(in, 0)
	return l.b.Compare(predicate, x, l.reshape(l.arg(in, 1), l.b.TypeOf(x)))
}

package simd

// Each lane needs its own copy of a variable that is still in memory. Where all accesses to it have one size,
// the copies are interleaved: what lay at offset n lies, for all lanes in a row, at offset n × lanes. An access
// with an index that the lanes share is then one vector access. Any other variable has its copies one after
// the other, so that a pointer into it is a real address, with which a kernel may do anything.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass/order"
	"github.com/spv2ir/spv2ir/ir"
)

type variable struct {
	// steps has a bit set for each offset and stride in the variable, and sizes one for each size of an access.
	steps, sizes uint64
	escapes      bool
}

// findInterleaved returns the pointers into the variables that can be interleaved.
func findInterleaved(m *ir.Module, layout *ir.Layout, tree *order.Tree) map[ir.Value]bool {
	variables := map[ir.Value]*variable{} // by pointer
	for _, n := range tree.Blocks {
		for v := range m.Instructions(n.Block) {
			if m.Op(v) == ir.OpAlloca {
				variables[v] = &variable{}
			} else if m.Op(v) == ir.OpGetElementPtr && variables[m.Operands(v)[0]] != nil {
				variables[v] = variables[m.Operands(v)[0]]
				variables[v].noteSteps(m, layout, v)
			}
		}
	}
	for _, n := range tree.Blocks {
		for v := range m.Instructions(n.Block) {
			for i, operand := range m.Operands(v) {
				if found := variables[operand]; found != nil {
					found.noteUse(m, layout, v, i)
				}
			}
		}
	}
	interleaved := map[ir.Value]bool{}
	for pointer, v := range variables {
		oneSize := v.sizes&(v.sizes-1) == 0
		interleaved[pointer] = !v.escapes && oneSize && v.steps&(v.sizes-1) == 0
	}
	return interleaved
}

func (v *variable) noteSteps(m *ir.Module, layout *ir.Layout, gep ir.Value) {
	offset, steps := layout.Steps(gep)
	for _, step := range steps {
		if n, known := m.IntValue(step.Index); known {
			offset += n * step.Stride
		} else {
			v.steps |= uint64(step.Stride)
		}
	}
	v.steps |= uint64(offset)
}

func (v *variable) noteUse(m *ir.Module, layout *ir.Layout, user ir.Value, i int) {
	t := m.TypeOf(user)
	switch op := m.Op(user); {
	case op == ir.OpGetElementPtr:
		return
	case op == ir.OpStore && i == 1:
		t = m.TypeOf(m.Operands(user)[0])
	case op != ir.OpLoad:
		v.escapes = true
	}
	size := layout.Size(t)
	packs := m.Bits(t) != 0 && uint64(m.Bits(t)) != 8*size // a vector of these is not an array of them
	v.sizes |= size
	v.escapes = v.escapes || packs || isOrdered(m, user)
}

func (w *widener) alloca(v ir.Value) wide {
	const cacheLine = 64
	t := w.ValueType(v)
	align := max(w.Align(v), w.layout.Align(t))
	size := (w.layout.Size(t) + align - 1) / align * align
	room := w.ArrayType(ir.I8, size*uint64(w.width))
	copies := wide{v: w.Named(w.Name(v), w.Alloca(room, max(align, cacheLine)))}
	if !w.facts.interleaved[v] {
		copies.terms = []term{{wide{v: w.Ramp(w.width, 1), step: 1, stepped: true}, int64(size)}}
	}
	return copies
}

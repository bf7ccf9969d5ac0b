package matrices

// Each invocation loads and stores its own elements, with plain accesses that package bounds then checks.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// A placement says where a matrix lies in memory, and how it is to be accessed.
type placement struct {
	start               ir.Value
	rowStep, columnStep ir.Value // i64 bytes
	mask                spirv.MemoryAccess
	scope               ir.Value // of MakePointerAvailable or MakePointerVisible; 0 if it has neither
}

// placementOf reads the operands from the layout on.
func (e *expander) placementOf(c call, s *shape, operands []ir.Value) placement {
	u := e.unit
	unit := cmp.Or(c.Element, ir.I8) // With an untyped pointer, the stride is in bytes.
	layout := spirv.CooperativeMatrixLayout(u.Constant(c.Call, operands[0], "layout"))
	switch {
	case layout != spirv.CooperativeMatrixLayoutRowMajorKHR && layout != spirv.CooperativeMatrixLayoutColumnMajorKHR:
		u.Refuse("has no matrix layout %v", layout)
	case len(operands) < 2:
		u.Refuse("needs a stride for %s", c.Name)
	case e.layout.Size(unit) != e.layout.StoreSize(unit):
		u.Refuse("cannot count the stride of %s in values of type %s, which have padding", c.Name, e.TypeString(unit))
	}
	stride := e.With(ir.OpMul, e.Unsigned(operands[1], ir.I64), int64(e.layout.Size(unit)))
	p := placement{start: c.Args[0], rowStep: stride, columnStep: e.I64(int64(e.layout.Size(s.component)))}
	if layout == spirv.CooperativeMatrixLayoutColumnMajorKHR {
		p.rowStep, p.columnStep = p.columnStep, p.rowStep
	}
	if len(operands) > 2 {
		p.mask = spirv.MemoryAccess(u.Constant(c.Call, operands[2], "memory operand"))
	}
	p.scope = max(c.Operand("MakePointerAvailable"), c.Operand("MakePointerVisible"))
	return p
}

func (e *expander) address(p placement, row, column ir.Value) ir.Value {
	offset := e.Add(e.Mul(e.Unsigned(row, ir.I64), p.rowStep), e.Mul(e.Unsigned(column, ir.I64), p.columnStep))
	return e.GEP(ir.I8, p.start, offset)
}

// qualify gives an access the meaning of the memory operands, as lowering does for any other.
func (e *expander) qualify(access ir.Value, p placement) ir.Value {
	if p.mask&spirv.MemoryAccessVolatile != 0 {
		e.AddFlags(access, ir.Volatile)
	}
	if p.scope != 0 {
		e.SetAtomic(access, ir.Monotonic, portable.SyncScope(e.IntValue(p.scope)))
	}
	return access
}

func (e *expander) load(c call) ir.Value {
	s := c.result
	p := e.placementOf(c, s, c.Args[1:])
	return e.fromElements(s, func(_, row, column ir.Value) ir.Value {
		return e.qualify(e.Load(s.component, e.address(p, row, column), e.layout.Size(s.component)), p)
	})
}

// store waits before and after, so that it is one step for all the holders, as it is where they run in lockstep.
func (e *expander) store(c call) {
	s := c.args[1]
	p := e.placementOf(c, s, c.Args[2:])
	e.meet(s)
	e.eachElement(c, 1, func(x, number ir.Value) {
		row, column := e.position(s, number)
		e.qualify(e.Store(x, e.address(p, row, column), e.layout.Size(s.component)), p)
	})
	e.meet(s)
}

// Package matrices spreads each KHR cooperative matrix over the invocations of its scope.
//
// The elements are numbered row by row, and dealt out in turn: of L invocations, invocation l holds element i × L + l
// as its component i. So a matrix becomes an array in each invocation, and all matrices of one size are spread alike,
// whatever their use and their type. An instruction becomes a loop over the components. Only a product needs
// those of other invocations, which it gets through Workgroup memory.
package matrices

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/narrow"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Spread expects one function, whose variables are promoted. It leaves no cooperative matrix, and refuses
// an instruction on one that it does not know. It leaves the markers for barriers, and accesses that are unchecked.
var Spread = pass.Pass{Name: "matrices", Run: spread}

// An expander replaces the calls of one unit.
type expander struct {
	builtins.Values
	unit   *pass.Unit
	change *spaces.Change
	layout *ir.Layout
	// scratch has the variables through which a loop reaches components. No two instructions need them at once.
	scratch map[scratchKey]ir.Value
	tiles   map[spirv.Scope]*tile
}

type scratchKey struct {
	array ir.Type
	place int
}

// A call is an operation, with the shapes that its result and its arguments had. What was no matrix has nil.
type call struct {
	pass.Call
	result *shape
	args   []*shape
}

func spread(u *pass.Unit) {
	e := &expander{
		unit: u, layout: ir.NewLayout(u.Module), scratch: map[scratchKey]ir.Value{}, tiles: map[spirv.Scope]*tile{},
	}
	e.change = spaces.NewChange(u.Module, func(t ir.Type) ir.Type {
		if s := shapeOf(u, t); s != nil {
			return s.array
		}
		return t
	})
	if !e.change.Touches(u.Function) {
		return
	}
	e.survey()
	e.remeasure()
	e.change.Apply(u.Function)
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		if !e.change.Alters(u.ValueType(c.Value)) {
			return c.Value
		}
		e.Values = builtins.On(u, b)
		return e.instruction(e.withShapes(c))
	})
	edit.Promote(u.Module, u.Function)
	edit.Tidy(u.Module, u.Function)
}

// survey refuses a matrix that comes from outside or goes there, and measures the products.
func (e *expander) survey() {
	u := e.unit
	if e.change.Alters(u.ValueType(u.Function)) {
		u.Refuse("cannot pass a cooperative matrix to a kernel")
	}
	for v := range u.Code(u.Function) {
		if u.Op(v) != ir.OpCall || !e.change.Alters(u.ValueType(v)) {
			continue
		}
		operation := shader.OperationOf(u.Module, v)
		if operation == nil {
			u.Refuse("links nothing, so it has no function %q", u.Name(u.Callee(v)))
		}
		if operation.Opcode == spirv.OpCooperativeMatrixMulAddKHR.Def().Value {
			e.reserveTile(e.withShapes(pass.Call{Operation: operation, Value: v}))
		}
	}
}

func (e *expander) withShapes(c pass.Call) call {
	u := e.unit
	signature := u.ValueType(c.Value)
	shaped := call{Call: c, result: shapeOf(u, u.Elem(signature))}
	for _, t := range u.Members(signature) {
		shaped.args = append(shaped.args, shapeOf(u, t))
	}
	return shaped
}

func (e *expander) instruction(c call) ir.Value {
	switch {
	case c.Name == portable.Splat, c.Op == spirv.OpCompositeConstruct, c.Op == spirv.OpCompositeConstructReplicateEXT:
		return e.Build(c.Result, func(int) ir.Value { return c.Args[0] })
	case c.Op == spirv.OpCooperativeMatrixLengthKHR:
		return e.Int(c.Result, c.args[0].length)
	case c.Name == portable.ElementAddress:
		return e.GEP(c.args[1].array, c.Args[0], e.I32(0), c.Args[2])
	case c.Name == portable.ElementExtract:
		if i, inside := e.componentNumber(c, c.Args[1]); inside {
			return e.Extract(c.Args[0], i)
		}
		return e.Zero(c.Result)
	case c.Name == portable.ElementInsert:
		if i, inside := e.componentNumber(c, c.Args[2]); inside {
			return e.Insert(c.Args[0], c.Args[1], i)
		}
		return c.Args[0]
	case c.Op == spirv.OpCooperativeMatrixLoadKHR:
		return e.load(c)
	case c.Op == spirv.OpCooperativeMatrixStoreKHR:
		e.store(c)
		return 0
	case !narrow.Knows(c.Call):
	case c.Op == spirv.OpCooperativeMatrixMulAddKHR:
		return e.mulAdd(c)
	default:
		if operation := e.elementwise(c); operation != nil {
			return e.applyToEach(c, operation)
		}
	}
	e.unit.Refuse("has no form for %s on a cooperative matrix", c.Name)
	return 0
}

// componentNumber reads a constant index. One past the end is undefined, but may stand in code that never runs.
func (e *expander) componentNumber(c call, index ir.Value) (i int, inside bool) {
	n := e.unit.Constant(c.Call, index, "index")
	return int(n), uint64(n) < uint64(c.args[0].length)
}

// A shape is a type of matrix, and how it is spread.
type shape struct {
	component     ir.Type
	scope         spirv.Scope
	rows, columns int64
	use           uint32
	holders       int64   // the invocations that share it
	length        int64   // the components of each; the last ones may stand for no element
	array         ir.Type // of those
}

// maxLength bounds the components of one invocation, each of which is a value of its own between two instructions.
const maxLength = 1024

// shapeOf returns nil for a type that is no matrix.
func shapeOf(u *pass.Unit, t ir.Type) *shape {
	if u.Kind(t) != ir.KindTarget || !strings.HasPrefix(u.TypeName(t), "spirv.CooperativeMatrixKHR") {
		return nil
	}
	numbers := u.TargetNumbers(t)
	s := &shape{
		component: u.Members(t)[0], scope: spirv.Scope(numbers[0]),
		rows: int64(numbers[1]), columns: int64(numbers[2]), use: numbers[3],
	}
	if !slices.Contains([]int{8, 16, 32, 64}, u.Bits(s.component)) {
		u.Refuse("has no cooperative matrices of %s", u.TypeString(s.component))
	}
	s.holders = holdersOf(u, s.scope)
	if elements := uint64(s.rows) * uint64(s.columns); elements == 0 || elements > uint64(maxLength*s.holders) {
		u.Refuse("takes cooperative matrices of 1 to %d elements for each invocation, not %d × %d for %d invocations",
			maxLength, s.rows, s.columns, s.holders)
	}
	s.length = (s.elements() + s.holders - 1) / s.holders
	s.array = u.ArrayType(s.component, uint64(s.length))
	return s
}

func (s *shape) elements() int64 { return s.rows * s.columns }

// holdersOf counts the invocations in a scope.
func holdersOf(u *pass.Unit, scope spirv.Scope) int64 {
	invocations, subgroup := u.Invocations(), int64(u.SubgroupSize)
	switch {
	case scope != spirv.ScopeSubgroup && scope != spirv.ScopeWorkgroup:
		u.Refuse("has no cooperative matrices of scope %v", scope)
	case invocations == 0:
		u.Refuse("needs the size of a workgroup, to spread a cooperative matrix over it")
	case scope == spirv.ScopeWorkgroup || invocations <= subgroup:
		return invocations
	case invocations%subgroup != 0:
		u.Refuse("needs whole subgroups for a cooperative matrix, and %d invocations are no multiple of the subgroup size %d",
			invocations, subgroup)
	}
	return subgroup
}

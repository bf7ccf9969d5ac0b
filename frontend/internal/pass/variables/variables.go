// Package variables gives each invocation its own variables, and takes those out of memory that can be.
package variables

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// Localize expects one function. It turns each Private global into an alloca, which starts as the global did.
var Localize = pass.Pass{Name: "localize", Run: localize}

// Promote expects one function. It keeps in SSA values each variable that is only loaded and stored at constant
// offsets, unless debug information describes it. Pointers and handles can then be followed to where they came from.
var Promote = pass.Pass{Name: "promote", Run: promote}

func localize(u *pass.Unit) {
	variables := u.Used("Private")
	if len(variables) == 0 {
		return
	}
	// The initializers go in first, since they may hold the addresses of other such variables.
	u.AtStart(func(b emit.Builder) {
		for _, v := range variables {
			Initialize(u, b, v, v.Global)
		}
	})
	u.ReplaceGlobals(variables, func(b emit.Builder, v *shader.Variable) ir.Value { return Own(u, b, v) })
}

// Own returns new memory of the invocation's own, for what a global holds.
func Own(u *pass.Unit, b emit.Builder, v *shader.Variable) ir.Value {
	alloca := b.Named(v.Name, b.Alloca(b.ValueType(v.Global), b.Align(v.Global)))
	u.Origins[alloca] = v
	return alloca
}

// Initialize stores a variable's initializer at an address.
func Initialize(u *pass.Unit, b emit.Builder, v *shader.Variable, address ir.Value) {
	const mostByValue = 64
	if len(b.Operands(v.Global)) == 0 {
		u.Refuse("links nothing, so it cannot import the variable %q", v.Name)
	}
	layout := ir.NewLayout(u.Module)
	initializer, t := b.Operands(v.Global)[0], b.ValueType(v.Global)
	bytes := b.I64(int64(layout.Size(t)))
	switch {
	case b.Op(initializer) == ir.OpUndef:
	case layout.Scalars(t) <= mostByValue:
		b.Store(initializer, address, 0)
	case b.IsZero(initializer):
		Clear(b, address, bytes)
	default:
		const uniformConstant = 2
		options := ir.GlobalOptions{Linkage: ir.Private, Constant: true, AddressSpace: uniformConstant}
		source := b.NewGlobal("spv2ir.initializer", t, options)
		b.SetOperands(source, initializer)
		overloads := []ir.Type{b.TypeOf(address), b.TypeOf(source), ir.I64}
		b.Intrinsic("llvm.memcpy", overloads, ir.Void, address, source, bytes, b.Bool(false))
	}
}

// Clear writes some zero bytes.
func Clear(b emit.Builder, address, bytes ir.Value) {
	overloads := []ir.Type{b.TypeOf(address), b.TypeOf(bytes)}
	b.Intrinsic("llvm.memset", overloads, ir.Void, address, b.Zero(ir.I8), bytes, b.Bool(false))
}

func promote(u *pass.Unit) {
	// A variable whose address was kept in another can follow in the next round.
	const maxRounds = 6
	for round := 0; round < maxRounds && edit.Promote(u.Module, u.Function); round++ {
		edit.Tidy(u.Module, u.Function)
	}
	edit.Tidy(u.Module, u.Function)
}

// Package inline puts all of an entry point's code into one function.
//
// GPUs' compilers do the same, and it keeps every later pass simple: a pointer or a handle can be followed to
// its variable, and no function needs hidden parameters.
package inline

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// All expects the portable IR. It leaves a new function that calls only declared ones, and that has the entry point's parameters
// and no attribute on them. It drops the hints that would only stand in the way of later passes.
// It refuses recursion and indirect calls.
var All = pass.Pass{Name: "inline", Run: all}

// maxDepth bounds the calls within calls, since each level takes a walk over the function.
const maxDepth = 1 << 10

func all(u *pass.Unit) {
	entry := u.Function
	sizes := measurer{Unit: u, sizes: map[ir.Value]measure{}}
	whole := sizes.of(entry, 0)
	u.Spend(whole.values)
	start(u, entry)
	layout := ir.NewLayout(u.Module)
	// Each walk inlines one level of calls, and the last one only drops hints.
	for range 1 + whole.depth + 1 {
		u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
			if callee := u.Callee(v); u.Entry(callee) != 0 {
				return b.Inline(callee, copiedArguments(b, layout, v)...)
			}
			return withoutHint(u, v)
		})
	}
	edit.Tidy(u.Module, u.Function)
}

// start makes the new function, which at first only calls the entry point.
func start(u *pass.Unit, entry ir.Value) {
	b := emit.New(u.Module)
	var params []emit.Param
	for _, param := range u.Operands(entry) {
		params = append(params, emit.Param{Name: u.Name(param), Type: u.TypeOf(param)})
	}
	u.Parameters = u.Operands(entry)
	args := b.Start("spv2ir.invocation", "convergent nounwind", ir.Void, params...)
	u.Function = b.Function()
	describe(u)
	b.Location = u.Nowhere()
	b.Call(entry, args...)
	b.Ret(0)
}

// describe gives the new function a DISubprogram, if any other has one: inlined locations must end in one.
func describe(u *pass.Unit) {
	for function := range u.Functions() {
		model := u.Attachment(function, "dbg")
		if model == 0 || u.Entry(function) == 0 {
			continue
		}
		own := u.NewNode(true)
		u.SetNode(own, "DISubprogram",
			ir.Field{Name: "name", Value: u.MetaString(u.Name(u.Function))},
			ir.Field{Name: "file", Value: u.MetaField(model, "file")},
			ir.Field{Name: "type", Value: u.Node("DISubroutineType", ir.Field{Name: "types", Value: u.Tuple()})},
			ir.Field{Name: "flags", Value: u.MetaWord("DIFlagArtificial")},
			ir.Field{Name: "spFlags", Value: u.MetaWord("DISPFlagDefinition")},
			ir.Field{Name: "unit", Value: u.MetaField(model, "unit")})
		u.Attach(u.Function, "dbg", own)
		return
	}
}

// copiedArguments returns those of a call, with a copy of each that is passed by value.
func copiedArguments(b emit.Builder, layout *ir.Layout, call ir.Value) []ir.Value {
	args := slices.Clone(b.Arguments(call))
	for i, param := range b.Operands(b.Callee(call)) {
		t := b.ByValue(param)
		if t == 0 {
			continue
		}
		own := b.Named(b.Name(param), b.Alloca(t, 0))
		overloads := []ir.Type{ir.Ptr, b.TypeOf(args[i]), ir.I64}
		b.Intrinsic("llvm.memcpy", overloads, ir.Void, own, args[i], b.I64(int64(layout.Size(t))), b.Bool(false))
		args[i] = b.Cast(ir.OpAddrSpaceCast, own, b.TypeOf(param))
	}
	return args
}

// withoutHint returns what stands for an instruction once hints are gone. The targets take any resource
// to be non-uniform.
func withoutHint(u *pass.Unit, v ir.Value) ir.Value {
	// Alias scopes hold within one call, so two copies of a function must not share them.
	u.Detach(v, "alias.scope")
	u.Detach(v, "noalias")
	switch intrinsic := u.IntrinsicName(v); {
	case intrinsic == "llvm.assume", strings.HasPrefix(intrinsic, "llvm.lifetime."):
		return 0
	case intrinsic == "llvm.expect", intrinsic == "llvm.annotation", intrinsic == "llvm.ptr.annotation":
		return u.Arguments(v)[0]
	}
	switch operation := shader.OperationOf(u.Module, v); {
	case operation == nil:
	case operation.Name == portable.NonUniform:
		return u.Arguments(v)[0]
	case operation.Name == "DebugBreak":
		return 0
	}
	return v
}

// measure is the size of a function once all its calls are inlined.
type measure struct {
	values uint64
	depth  int
	known  bool
}

type measurer struct {
	*pass.Unit
	sizes map[ir.Value]measure
}

func (m measurer) of(function ir.Value, depth int) measure {
	size, seen := m.sizes[function]
	switch {
	case seen && !size.known:
		m.Refuse("cannot run the recursive function %q", m.Name(function))
	case depth+size.depth > maxDepth:
		m.Refuse("takes calls up to %d deep", maxDepth)
	case seen:
		return size
	}
	m.sizes[function] = size
	for v := range m.Code(function) {
		size.values++
		callee := m.Callee(v)
		if m.Op(v) == ir.OpCall && m.ValueType(callee) != m.ValueType(v) {
			m.Refuse("has no function pointers and no inline assembly, which %q calls", m.Name(function))
		}
		if m.Entry(callee) != 0 {
			inner := m.of(callee, depth+1)
			size.values = min(size.values+inner.values, ir.MaxSize)
			size.depth = max(size.depth, inner.depth+1)
		}
	}
	size.known = true
	m.sizes[function] = size
	return size
}

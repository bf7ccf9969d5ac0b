// Package cleanup has the passes that make sure that nothing of SPIR-V is left in a target's IR.
package cleanup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// Leftovers refuses, by name, each instruction, handle and variable that no pass before it has replaced. What may
// stay are markers, intrinsics, variables that the module defines, and the functions that passes have declared.
// It removes the variables and declarations that are no longer used.
var Leftovers = pass.Pass{Name: "leftovers", Run: leftovers}

func leftovers(u *pass.Unit) {
	u.Walk(func(_ emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		callee := u.Callee(v)
		operation := shader.OperationOf(u.Module, v)
		switch {
		case u.Convention(callee) != ir.SPIRFunc:
		case operation == nil:
			u.Refuse("links nothing, so it has no function %q", u.Name(callee))
		default:
			u.Refuse("has no form for %s%s", operation.Name, encodingOf(operation))
		}
		return v
	})
	u.KeepOnly(u.ReachedByAny())
	reached := pass.Reached(u.Module, u.Function)
	for _, v := range u.View.Variables {
		switch {
		case !reached[v.Global]:
		case v.Resource != nil:
			u.Refuse("cannot bind the %s %q", strings.ReplaceAll(v.Resource.Kind, "-", " "), v.Name)
		case !slices.Contains([]string{"Workgroup", "CrossWorkgroup", "UniformConstant"}, v.Class):
			u.Refuse("has no %s variables, such as %q", v.Class, v.Name)
		case len(u.Operands(v.Global)) == 0:
			u.Refuse("links nothing, so it cannot import the variable %q", v.Name)
		}
	}
	for v := range u.Code(u.Function) {
		for _, t := range [...]ir.Type{u.TypeOf(v), u.ValueType(v)} {
			if u.Kind(t) == ir.KindTarget {
				u.Refuse("has no values of type %s", u.TypeName(t))
			}
		}
	}
}

// encodingOf names the narrow float that an operation works on, if that is why it is a call.
func encodingOf(operation *shader.Operation) string {
	encoding := operation.Encoding
	for _, operand := range operation.Operands {
		encoding = cmp.Or(encoding, operand.Encoding)
	}
	if encoding == "" {
		return ""
	}
	return " on the narrow float " + encoding
}

// Prune expects each unit's calls to be inlined. It removes what no unit reaches. The variables that stay become
// internal, under names that no library and no kernel has.
var Prune = pass.Pass{Name: "prune", Run: prune, Once: true}

func prune(u *pass.Unit) {
	u.KeepOnly(u.ReachedByAny())
	for global := range u.Globals() {
		if len(u.Operands(global)) > 0 {
			u.SetLinkage(global, ir.Internal)
			u.Rename(global, "spv."+u.Name(global))
		}
	}
}

// Strip removes what the external functions do not reach, and the metadata that is only about SPIR-V.
var Strip = pass.Pass{Name: "strip", Run: strip, Once: true}

func strip(u *pass.Unit) {
	var roots []ir.Value
	for function := range u.Functions() {
		if u.Entry(function) != 0 && u.Linkage(function) == ir.External {
			roots = append(roots, function)
		}
	}
	u.KeepOnly(pass.Reached(u.Module, roots...))
	for global := range u.Globals() {
		detachOurs(u.Module, global)
	}
	for function := range u.Functions() {
		detachOurs(u.Module, function)
		for v := range u.Code(function) {
			detachOurs(u.Module, v)
		}
	}
	for name := range maps.Collect(u.NamedMetas()) {
		if isOurs(name) {
			u.RemoveNamedMeta(name)
		}
	}
	u.RemoveUnusedMetadata()
}

func isOurs(name string) bool {
	return strings.HasPrefix(name, "spirv.") || strings.HasPrefix(name, "spv2ir.")
}

func detachOurs(m *ir.Module, v ir.Value) {
	var kinds []string
	for kind := range m.Attachments(v) {
		if isOurs(kind) {
			kinds = append(kinds, kind)
		}
	}
	for _, kind := range kinds {
		m.Detach(v, kind)
	}
}

// DebugRecords takes out the records that describe variables, and keeps the source lines.
func DebugRecords(u *pass.Unit) {
	u.Walk(func(_ emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if u.Op(v).IsDebugRecord() {
			return 0
		}
		return v
	})
}

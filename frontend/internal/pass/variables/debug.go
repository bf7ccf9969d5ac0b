package variables

// Once a global is a variable of the invocation's own, a debugger can only know it as a local one.

import (
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// Describe expects one function. It declares each global that has become an alloca, and that has debug information, in
// every function that was inlined. So a breakpoint anywhere can ask for gl_FragCoord.
var Describe = pass.Pass{Name: "describe", Run: describe}

// maxDeclarations bounds the product of globals and calls. The first calls are served first.
const maxDeclarations = 1 << 14

// A frame is one call of a function of the source.
type frame struct{ subprogram, inlinedAt ir.Meta }

func describe(u *pass.Unit) {
	allocas := slices.DeleteFunc(slices.Sorted(maps.Keys(u.Origins)), func(alloca ir.Value) bool {
		return u.Attachment(u.Origins[alloca].Global, "dbg") == 0
	})
	if len(allocas) == 0 {
		return
	}
	seen, declared := map[frame]bool{}, 0
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		location := b.Attachment(v, "dbg")
		f := frame{subprogramOf(u.Module, b.MetaField(location, "scope")), b.MetaField(location, "inlinedAt")}
		if f.inlinedAt == 0 || seen[f] || declared > maxDeclarations || b.Op(v) == ir.OpPhi || b.Op(v) == ir.OpAlloca {
			return v
		}
		seen[f], declared = true, declared+len(allocas)
		for _, alloca := range allocas {
			global := b.MetaField(b.Attachment(u.Origins[alloca].Global, "dbg"), "var")
			fields := []ir.Field{{Name: "scope", Value: f.subprogram}}
			for _, name := range [...]string{"name", "file", "line", "type"} {
				if value := b.MetaField(global, name); value != 0 {
					fields = append(fields, ir.Field{Name: name, Value: value})
				}
			}
			b.DebugRecord(ir.OpDbgDeclare, alloca, b.Node("DILocalVariable", fields...), b.Node("DIExpression"))
		}
		return v
	})
}

// subprogramOf leaves the blocks that a scope is in. Only a subprogram has a unit.
func subprogramOf(m *ir.Module, scope ir.Meta) ir.Meta {
	for scope != 0 && m.MetaField(scope, "unit") == 0 {
		scope = m.MetaField(scope, "scope")
	}
	return scope
}

// Package library lets a pass call the functions of C's math library, whatever a target calls them.
package library

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

const (
	prefix = "library."
	pure   = "nounwind willreturn memory(none)"
)

// Call applies a function, named as C names it for double, to floats or to each lane of vectors of them.
// The result has the type of the first argument. Halves are computed as floats.
func Call(b emit.Builder, name string, args ...ir.Value) ir.Value {
	t := b.TypeOf(args[0])
	working := b.Scalar(t)
	if b.Bits(t) < 32 {
		working = ir.Float
	}
	return b.Build(t, func(lane int) ir.Value {
		column := make([]ir.Value, len(args))
		for i, arg := range args {
			column[i] = arg
			if b.IsComposite(t) {
				column[i] = b.Extract(arg, lane)
			}
			if b.IsFloat(b.TypeOf(arg)) {
				column[i] = b.ResizeFloat(column[i], working)
			}
		}
		return b.ResizeFloat(pass.NewMarker(prefix+name, pure).Call(b, working, column...), b.Scalar(t))
	})
}

// Link returns the pass that turns each such call into one of a target's own symbol for float or for double.
func Link(symbol func(name string, t ir.Type) string) pass.Pass {
	return pass.Pass{Name: "library", Run: func(u *pass.Unit) {
		u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
			name, found := strings.CutPrefix(c.Name, prefix)
			if !found {
				return c.Value
			}
			return b.External(symbol(name, c.Result), pure, c.Result, c.Args...)
		})
	}}
}

// InC returns a function's name in C, which has an f at its end for float.
func InC(name string, t ir.Type) string {
	if t == ir.Float {
		return name + "f"
	}
	return name
}

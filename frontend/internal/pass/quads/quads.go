// Package quads computes derivatives. Four consecutive invocations are a quad: the first two are its upper row.
package quads

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// The bits of an invocation's place in its quad.
const (
	Column = 1 << iota
	Row
)

// Expand replaces the instructions for derivatives, and leaves the marker Neighbor. Those that may be either
// coarse or fine are fine.
var Expand = pass.Pass{Name: "derivatives", Run: expand}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		name, coarse := strings.CutSuffix(strings.TrimSuffix(c.Name, "Fine"), "Coarse")
		along := func(axis int64) ir.Value {
			parts := b.Parts(c.Args[0])
			return b.Build(c.Result, func(i int) ir.Value { return Derivative(u, b, parts[i], axis, coarse) })
		}
		switch name {
		case "OpDPdx":
			return along(Column)
		case "OpDPdy":
			return along(Row)
		case "OpFwidth":
			return b.Add(b.Abs(along(Column)), b.Abs(along(Row)))
		}
		return c.Value
	})
}

// Derivative returns by how much a scalar grows from one Column or Row to the next. A coarse one is the same
// in the whole quad.
func Derivative(u *pass.Unit, b emit.Builder, x ir.Value, axis int64, coarse bool) ir.Value {
	if u.EntryPoint.Stage != "Fragment" && !u.EntryPoint.Modes.Has("DerivativeGroupLinearKHR") {
		u.Refuse("takes derivatives only in a fragment shader, or under DerivativeGroupLinearKHR")
	}
	kept := (Column | Row) &^ axis
	if coarse {
		kept = 0
	}
	return b.Sub(From(b, x, kept, axis), From(b, x, kept, 0))
}

// From returns a scalar as another invocation of the quad has it. That one's place has some bits of this one's
// kept, and then some flipped.
func From(b emit.Builder, x ir.Value, kept, flipped int64) ir.Value {
	return pass.Neighbor.Call(b, b.TypeOf(x), x, b.I32(kept), b.I32(flipped))
}

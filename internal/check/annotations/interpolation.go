// An input or an output is interpolated in one way, at one place. That is said of the variable, or of the members of
// its struct, and no deeper.

package annotations

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	interpolationConflict = diag.Declare(diag.Rule{
		ID: "interpolation-conflict", Class: diag.Warning,
		Doc: "In a shader, an id or a member is at most one of Flat and NoPerspective, and at most one of Patch, " +
			"Centroid and Sample.",
	})
	nestedInterpolation = diag.Declare(diag.Rule{
		ID: "interpolation-nested", Class: diag.Warning,
		Doc: "In a shader, Flat, NoPerspective, Patch, Centroid and Sample are on no member of a struct that lies " +
			"within the struct of an input or output.",
	})
)

// The two choices that decorations make about interpolation.
const (
	chooseManner = iota + 1
	choosePlace
)

// choiceOf returns the choice that a decoration makes, or zero.
func choiceOf(kind spirv.Decoration) int {
	switch kind {
	case spirv.DecorationFlat, spirv.DecorationNoPerspective:
		return chooseManner
	case spirv.DecorationPatch, spirv.DecorationCentroid, spirv.DecorationSample:
		return choosePlace
	}
	return 0
}

// interpolation compares a decoration that makes a choice with the earlier ones of its target.
func (c checker) interpolation(d *typed.Decoration, earlier []*typed.Decoration) {
	for _, first := range earlier {
		if first.Kind != d.Kind && choiceOf(first.Kind) == choiceOf(d.Kind) && c.Has(spirv.CapabilityShader) {
			c.Report(interpolationConflict, d.At, "%s is decorated both %v and %v; want at most one",
				c.TargetLabel(d), first.Kind, d.Kind).
				Note(first.At, "%v is given here", first.Kind)
		}
	}
}

// nestedInterpolation looks below the top-level members of each input and output.
func (c checker) nestedInterpolation() {
	// By Type.Index, such a decoration on a member: at any depth, and below the top level.
	anywhere, nested := make([]*typed.Decoration, c.NumTypes()), make([]*typed.Decoration, c.NumTypes())
	types := c.Types()
	for i := range types {
		t := &types[i]
		if !t.IsStruct() {
			continue
		}
		for _, member := range t.Members {
			nested[t.Index] = cmp.Or(nested[t.Index], anywhere[member.Type.StripArrays().Index])
		}
		anywhere[t.Index] = nested[t.Index]
		list := c.Decorations(t.ID)
		own := slices.IndexFunc(list, func(d typed.Decoration) bool {
			return d.Member != typed.NoMember && choiceOf(d.Kind) != 0
		})
		if own >= 0 {
			anywhere[t.Index] = &list[own]
		}
	}
	for _, v := range c.Variables {
		class := c.TypeOf(v.ID).Storage
		d := nested[c.DataType(v.ID).StripArrays().Index]
		if d != nil && (class == spirv.StorageClassInput || class == spirv.StorageClassOutput) {
			c.Report(nestedInterpolation, d.At,
				"%s is %v, but its struct lies within that of the %v variable %v; want it on a top-level member",
				c.TargetLabel(d), d.Kind, class, v.ID)
		}
	}
}

// A workgroup's size comes from LocalSize, from LocalSizeId, or from a constant that is decorated WorkgroupSize and
// overrides both.

package modes

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidQuads  = "VUID-StandaloneSpirv-DerivativeGroupQuadsKHR-10151"
	vuidLinear = "VUID-StandaloneSpirv-DerivativeGroupLinearKHR-10152"
)

var (
	sizeMissing = diag.Declare(diag.Rule{
		ID: "workgroup-size-missing", Class: diag.Client, VUID: "VUID-StandaloneSpirv-None-10685",
		Doc: "In Vulkan, a compute, task or mesh entry point has a workgroup size: from LocalSize, LocalSizeId, " +
			"TileShadingRateQCOM or the WorkgroupSize built-in.",
	})
	sizeZero = diag.Declare(diag.Rule{
		ID: "workgroup-size-zero", Class: diag.Error,
		Doc: "A workgroup size that cannot be specialised has no dimension of 0.",
	})
	sizeTwice = diag.Declare(diag.Rule{
		ID: "workgroup-size-twice", Class: diag.Warning,
		Doc: "An entry point has at most one of LocalSize and LocalSizeId, and at most one of LocalSizeHint and " +
			"LocalSizeHintId. Of two sizes, LocalSizeId counts.",
	})
	sizeAndHint = diag.Declare(diag.Rule{
		ID: "workgroup-size-and-hint", Class: diag.Note,
		Doc: "A kernel has a workgroup size or a hint of one, and not both. " +
			"llvm-spirv writes both for a kernel that has both attributes.",
	})
	derivativeGroup = diag.Declare(diag.Rule{
		ID: "derivative-group-size", Class: diag.Warning, VUIDs: []string{vuidQuads, vuidLinear},
		Doc: "With DerivativeGroupQuadsKHR, a workgroup's x and y are even. " +
			"With DerivativeGroupLinearKHR, its number of invocations is a multiple of 4.",
	})
)

// builtInSize finds what is decorated WorkgroupSize, which overrides every entry point's modes.
func (c *checker) builtInSize() {
	for _, d := range c.AllDecorations() {
		if d.Kind != spirv.DecorationBuiltIn || spirv.BuiltIn(d.Word(0)) != spirv.BuiltInWorkgroupSize {
			continue
		}
		def := c.Def(d.Target)
		c.hasBuiltInSize = true
		if def.Op.IsConstant() {
			c.sizeConstant = def
		}
		if size, fixed := c.fixedSize(def); fixed {
			c.nonZero(def, size)
		}
	}
}

// fixedSize returns the size that a mode or a constant gives, if no specialisation can change it.
func (c *checker) fixedSize(in *typed.Inst) (size [3]uint64, fixed bool) {
	parts := in.Args(0)
	switch {
	case c.Faulty(in):
		return size, false
	case in.Op == spirv.OpExecutionMode || in.Op == spirv.OpExecutionModeId:
		parts = in.Args(2)
		if spirv.ExecutionMode(in.Word(1)) == spirv.ExecutionModeLocalSize {
			return [3]uint64{uint64(in.Word(2)), uint64(in.Word(3)), uint64(in.Word(4))}, true
		}
	case in.Op != spirv.OpConstantComposite || len(parts) != len(size):
		return size, false
	}
	for i, part := range parts {
		size[i], fixed = c.Int(part)
		if !fixed {
			break
		}
	}
	return size, fixed
}

// settledSize returns the size that a mode or a constant gives with the user's values. A dimension that is still
// open is 0.
func (c *checker) settledSize(in *typed.Inst) (size [3]uint64) {
	parts := in.Args(0)
	if in.Op == spirv.OpExecutionModeId {
		parts = in.Args(2)
	}
	for i := 0; len(parts) == len(size) && i < len(size) && !c.Faulty(in); i++ {
		size[i], _ = c.Settled(parts[i])
	}
	return size
}

func (c *checker) nonZero(at *typed.Inst, size [3]uint64) bool {
	if min(size[0], size[1], size[2]) == 0 {
		c.Report(sizeZero, at, "the workgroup size is %d by %d by %d; want at least 1 in each dimension",
			size[0], size[1], size[2])
		return false
	}
	return true
}

func (c *checker) workgroupSize(ep *typed.EntryPoint) {
	quads := ep.Modes.Find(spirv.ExecutionModeDerivativeGroupQuadsKHR)
	linear := ep.Modes.Find(spirv.ExecutionModeDerivativeGroupLinearKHR)
	check := func(at *typed.Inst) {
		size, fixed := c.fixedSize(at)
		if fixed && !c.nonZero(at, size) {
			return
		}
		if !fixed {
			size = c.settledSize(at)
		}
		if slices.Contains(size[:], 0) {
			return
		}
		if quads != nil && (size[0]|size[1])%2 != 0 {
			c.Report(derivativeGroup, quads.At, "%v needs an even x and y, but the workgroup of %q is %d by %d",
				quads.Kind, ep.Name, size[0], size[1]).
				VUID(vuidQuads).Note(at, "the size is set here")
		}
		if linear != nil && size[0]*size[1]*size[2]%4 != 0 {
			c.Report(derivativeGroup, linear.At,
				"%v needs a multiple of 4 invocations, but the workgroup of %q is %d by %d by %d",
				linear.Kind, ep.Name, size[0], size[1], size[2]).
				VUID(vuidLinear).Note(at, "the size is set here")
		}
	}
	c.chosenSize(ep)
	c.oneSize(ep)
	if c.sizeConstant != nil {
		check(c.sizeConstant)
		return
	}
	for _, mode := range ep.Modes {
		if mode.Kind == spirv.ExecutionModeLocalSize || mode.Kind == spirv.ExecutionModeLocalSizeId {
			check(mode.At)
		}
	}
}

// oneSize checks that only one mode speaks of the workgroup's size.
func (c *checker) oneSize(ep *typed.EntryPoint) {
	if len(ep.Modes) < 2 {
		return
	}
	both := func(r *diag.Rule, first, second *typed.Mode) *typed.Mode {
		if first != nil && second != nil {
			c.Report(r, second.At, "%q has both %v and %v; want only one", ep.Name, first.Kind, second.Kind).
				Note(first.At, "the other is declared here")
		}
		return cmp.Or(first, second)
	}
	find := ep.Modes.Find
	size := both(sizeTwice, find(spirv.ExecutionModeLocalSize), find(spirv.ExecutionModeLocalSizeId))
	hint := both(sizeTwice, find(spirv.ExecutionModeLocalSizeHint), find(spirv.ExecutionModeLocalSizeHintId))
	both(sizeAndHint, size, hint)
}

// chosenSize reports a workgroup that the user's values for specialisation constants have made empty.
func (c *checker) chosenSize(ep *typed.EntryPoint) {
	size, at := c.WorkgroupSize(ep)
	if at == nil || c.Faulty(at) || at.Op == spirv.OpExecutionMode {
		return
	}
	for axis, length := range size {
		id := c.Constant(at.ID).Elem(uint64(axis)).ID
		if at.Op == spirv.OpExecutionModeId {
			id = at.Arg(2 + axis)
		}
		if length == 0 {
			c.ReportChosen(at, c.Sprintf("the workgroup's %c size is 0", "xyz"[axis]), id)
		}
	}
}

// requireSize checks that a Vulkan entry point with workgroups has exactly one source of their size.
func (c *checker) requireSize(ep *typed.EntryPoint) {
	if !c.Vulkan() || ep.Stage&workgroupStages == 0 {
		return
	}
	local := ep.Modes.Has(spirv.ExecutionModeLocalSize) || ep.Modes.Has(spirv.ExecutionModeLocalSizeId)
	tile := ep.Modes.Find(spirv.ExecutionModeTileShadingRateQCOM)
	switch {
	case tile != nil && local:
		c.Report(vulkanMode, tile.At, "%q has both %v and a local size; want only one", ep.Name, tile.Kind).
			VUID(vuidTileSize)
	case tile == nil && !local && !c.hasBuiltInSize && !c.strayMode:
		c.Report(sizeMissing, ep.At,
			"the %v entry point %q has no workgroup size; want LocalSize, LocalSizeId or a WorkgroupSize built-in",
			ep.Model, ep.Name)
	}
}

// An execution mode is checked by itself as it is declared, and again with the other modes of its entry point.

package modes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidLowerLeft      = "VUID-StandaloneSpirv-OriginLowerLeft-04653"
	vuidPixelCenter    = "VUID-StandaloneSpirv-PixelCenterInteger-04654"
	vuidMeshVertices   = "VUID-StandaloneSpirv-MeshEXT-07330"
	vuidMeshPrimitives = "VUID-StandaloneSpirv-MeshEXT-07331"
	vuidTileRead       = "VUID-StandaloneSpirv-Execution-10687"
	vuidTileRate       = "VUID-StandaloneSpirv-Execution-10688"
	vuidTileSize       = "VUID-StandaloneSpirv-TileShadingRateQCOM-10692"
)

var (
	modeTarget = diag.Declare(diag.Rule{
		ID: "mode-target", Class: diag.Warning,
		Doc: "An execution mode applies to the function of an entry point. Any other is ignored.",
	})
	modeOpcode = diag.Declare(diag.Rule{
		ID: "mode-opcode", Class: diag.Warning,
		Doc: "A mode whose operands are ids is declared by OpExecutionModeId, and any other by OpExecutionMode.",
	})
	modeStage = diag.Declare(diag.Rule{
		ID: "mode-stage", Class: diag.Warning,
		Doc: "An entry point has only the execution modes that its execution model allows.",
	})
	modeRepeated = diag.Declare(diag.Rule{
		ID: "mode-repeated", Class: diag.Warning,
		Doc: "An entry point has a mode once; a mode about floats, once for each type.",
	})
	modeMissing = diag.Declare(diag.Rule{
		ID: "mode-missing", Class: diag.Warning,
		Doc: "A fragment entry point declares its origin, a geometry entry point its input and output primitives, " +
			"and a MeshEXT entry point its output primitive and its numbers of vertices and primitives.",
	})
	modeConflict = diag.Declare(diag.Rule{
		ID: "mode-conflict", Class: diag.Error,
		Doc: "An entry point has at most one origin, depth hint, stencil hint for each face, interlock, spacing, " +
			"vertex order, input primitive and output primitive. " +
			"It does not have one mode twice with different operands. For a width of float, it has one rounding " +
			"mode, and does not both keep and flush denormals.",
	})
	vulkanMode = diag.Declare(diag.Rule{
		ID: "vulkan-mode", Class: diag.Client,
		VUIDs: []string{
			vuidLowerLeft, vuidPixelCenter, vuidMeshVertices, vuidMeshPrimitives, vuidTileRead, vuidTileRate,
			vuidTileSize,
		},
		Doc: "Vulkan has no OriginLowerLeft or PixelCenterInteger, and before 1.3 no LocalSizeId without " +
			"--allow-localsizeid. A MeshEXT entry point outputs at least one vertex and one primitive. " +
			"NonCoherentTileAttachmentReadQCOM is for fragment shaders. " +
			"TileShadingRateQCOM is for compute shaders, replaces the local size, and has powers of 2 for x and y.",
	})
)

// mode checks one declaration by itself.
func (c *checker) mode(in *typed.Inst) {
	kind := spirv.ExecutionMode(in.Word(1))
	f := c.Function(in.Arg(0))
	c.strayMode = c.strayMode || f == nil || !f.IsEntry
	switch {
	case f == nil:
		c.Report(modeTarget, in, "%v applies to %v, which comes from %v; want an entry point's function",
			kind, in.Arg(0), c.Def(in.Arg(0)))
		return
	case !f.IsEntry:
		c.Report(modeTarget, in, "%v applies to %v, which is not an entry point", kind, f.ID)
	}
	want := spirv.OpExecutionMode
	if len(in.Words) > 2 && c.Kinds(in)[2].IsID() {
		want = spirv.OpExecutionModeId
	}
	if in.Op != want {
		c.Report(modeOpcode, in, "%v is declared by %v; want %v", kind, in, want)
	}
	if want == spirv.OpExecutionModeId && !c.idOperands(in, kind) {
		return
	}
	if c.Vulkan() {
		c.vulkanMode(in, kind)
	}
}

// idOperands checks a mode whose operands are constants, and reports whether they are sound.
func (c *checker) idOperands(in *typed.Inst, kind spirv.ExecutionMode) bool {
	shape := rule.Int
	switch kind {
	case spirv.ExecutionModeFPFastMathDefault:
		return c.fastMathDefault(in)
	case spirv.ExecutionModeIsApiEntryAMDX, spirv.ExecutionModeOpacityMicromapIdKHR:
		shape = rule.Bool
	}
	for word := 2; word < len(in.Words); word++ {
		if kind == spirv.ExecutionModeSharesInputWithAMDX && word == 2 {
			name := c.Def(in.Arg(word)).Op
			if name != spirv.OpConstantStringAMDX && name != spirv.OpSpecConstantStringAMDX &&
				!c.WantConstant(in, word) {
				return false
			}
			continue
		}
		if !c.WantConstant(in, word) || !c.WantOperand(in, word, shape) {
			return false
		}
	}
	return true
}

func (c *checker) vulkanMode(in *typed.Inst, kind spirv.ExecutionMode) {
	switch kind {
	case spirv.ExecutionModeOriginLowerLeft:
		c.Report(vulkanMode, in, "Vulkan has no %v; want OriginUpperLeft", kind).VUID(vuidLowerLeft)
	case spirv.ExecutionModePixelCenterInteger:
		c.Report(vulkanMode, in, "Vulkan has no %v; its pixel centers are at half-integers", kind).VUID(vuidPixelCenter)
	case spirv.ExecutionModeLocalSizeId:
		if !c.Relax.LocalSizeID {
			c.Report(vulkanMode, in, "%v needs Vulkan 1.3, or the maintenance4 feature and --allow-localsizeid", kind)
		}
	case spirv.ExecutionModeTileShadingRateQCOM:
		x, y := in.Word(2), in.Word(3)
		if x&(x-1) != 0 || y&(y-1) != 0 {
			c.Report(vulkanMode, in, "%v has x = %d and y = %d; want powers of 2", kind, x, y)
		}
	}
}

// modeStages checks that an entry point's stage allows each of its modes.
func (c *checker) modeStages(ep *typed.EntryPoint) {
	const message = "%v is declared for the %v entry point %q; it is allowed only in %v"
	for _, mode := range ep.Modes {
		allowed := stagesOf(mode.Kind)
		switch {
		case c.Faulty(mode.At):
		case ep.Stage&allowed == 0:
			c.Report(modeStage, mode.At, message, mode.Kind, ep.Model, ep.Name, allowed)
		case !c.Vulkan():
		case mode.Kind == spirv.ExecutionModeNonCoherentTileAttachmentReadQCOM && ep.Stage != typed.Fragment:
			c.Report(vulkanMode, mode.At, message, mode.Kind, ep.Model, ep.Name, typed.Fragment).VUID(vuidTileRead)
		case mode.Kind == spirv.ExecutionModeTileShadingRateQCOM && ep.Stage != typed.Compute:
			c.Report(vulkanMode, mode.At, message, mode.Kind, ep.Model, ep.Name, typed.Compute).VUID(vuidTileRate)
		case ep.Stage != typed.MeshEXT:
		case mode.Kind == spirv.ExecutionModeOutputVertices && mode.Params[0] == 0:
			c.Report(vulkanMode, mode.At, "the mesh shader %q outputs 0 vertices; want at least 1", ep.Name).
				VUID(vuidMeshVertices)
		case mode.Kind == spirv.ExecutionModeOutputPrimitivesEXT && mode.Params[0] == 0:
			c.Report(vulkanMode, mode.At, "the mesh shader %q outputs 0 primitives; want at least 1", ep.Name).
				VUID(vuidMeshPrimitives)
		}
	}
}

// modeChoices checks that an entry point has at most one mode of each set of choices, and one where it must.
func (c *checker) modeChoices(ep *typed.EntryPoint) {
	if !c.Has(spirv.CapabilityShader) {
		return
	}
	for i := range choices {
		choice := &choices[i]
		if choice.stages&ep.Stage == 0 {
			continue
		}
		var chosen *typed.Mode
		for k := range ep.Modes {
			mode := &ep.Modes[k]
			switch {
			case !slices.Contains(choice.modes, mode.Kind):
			case chosen == nil:
				chosen = mode
			case chosen.Kind != mode.Kind:
				c.Report(modeConflict, mode.At, "%q has both %v and %v; want only one",
					ep.Name, chosen.Kind, mode.Kind).
					Note(chosen.At, "the other is declared here")
			}
		}
		if chosen == nil && choice.required && !c.strayMode {
			c.Report(modeMissing, ep.At, "the %v entry point %q needs the execution mode %s",
				ep.Model, ep.Name, alternatives(choice.modes))
		}
	}
}

func alternatives(modes modeList) string {
	names := make([]string, len(modes))
	for i, mode := range modes {
		names[i] = mode.String()
	}
	return strings.Join(names, " or ")
}

// compareModes orders modes so that two are equal if an entry point may have only one of them.
func compareModes(a, b typed.Mode) int {
	if family(a.Kind) == family(b.Kind) && isPerType(a.Kind) {
		return cmp.Compare(a.Params[0], b.Params[0])
	}
	return cmp.Compare(family(a.Kind), family(b.Kind))
}

func (c *checker) repeatedModes(ep *typed.EntryPoint) {
	if len(ep.Modes) < 2 {
		return
	}
	c.sorted = append(c.sorted[:0], ep.Modes...)
	slices.SortStableFunc(c.sorted, compareModes)
	for i := 1; i < len(c.sorted); i++ {
		first, mode := c.sorted[i-1], c.sorted[i]
		if compareModes(first, mode) != 0 || c.Faulty(mode.At) {
			continue
		}
		switch {
		case first.Kind != mode.Kind:
			c.Report(modeConflict, mode.At, "%q has both %v and %v for %d-bit floats; want only one",
				ep.Name, first.Kind, mode.Kind, mode.Params[0]).
				Note(first.At, "the other is declared here")
		case slices.Equal(first.Params, mode.Params):
			c.Report(modeRepeated, mode.At, "%q already has %v; want it once", ep.Name, mode.Kind).
				Note(first.At, "it is declared here")
		default:
			c.Report(modeConflict, mode.At, "%q already has %v, with other operands", ep.Name, mode.Kind).
				Note(first.At, "it is declared here")
		}
	}
}

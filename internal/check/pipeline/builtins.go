// Built-ins whose use in one stage depends on another.

package pipeline

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidGeometryPrimitiveID = graphicsInfo + "pStages-00740"
	vuidMeshPrimitiveID     = graphicsInfo + "PrimitiveId-06264"
)

var (
	otherBlock = diag.Declare(diag.Rule{
		ID: "pipeline-builtin-block", Class: diag.Client, VUID: vuidDecorations,
		Doc: "Where two stages before the rasteriser both have a block of built-ins between them, " +
			"it has the same members in the same order.",
	})
	noPrimitiveID = diag.Declare(diag.Rule{
		ID: "pipeline-primitive-id", Class: diag.Client, VUIDs: []string{vuidGeometryPrimitiveID, vuidMeshPrimitiveID},
		Doc: "If the fragment stage reads PrimitiveId, the geometry or mesh stage before it writes that.",
	})
	viewportMask = diag.Declare(diag.Rule{
		ID: "pipeline-viewport-mask", Class: diag.Client, VUID: "VUID-StandaloneSpirv-ViewportMaskNV-04674",
		Doc: "If one stage before the rasteriser uses the output ViewportMaskNV, no other uses ViewportIndex.",
	})
)

// matchBuiltIns takes two stages of which one feeds the other.
func (p *Pipeline) matchBuiltIns(before, after *stage) {
	if after.kind == typed.Fragment {
		p.primitiveID(before, after)
		return
	}
	outputs, inputs := before.block(spirv.StorageClassOutput), after.block(spirv.StorageClassInput)
	sameKind := func(a, b *builtIn) bool { return a.kind == b.kind }
	if outputs != nil && inputs != nil && !slices.EqualFunc(outputs, inputs, sameKind) {
		p.report(otherBlock, inputs[0].at, "%v takes a block of %s; want the members that the %v stage gives",
			after, listKinds(inputs), before.kind).
			note(outputs[0].at, "%v gives a block of %s", before, listKinds(outputs))
	}
}

// block returns the members of the stage's block of built-in inputs or outputs.
func (s *stage) block(class spirv.StorageClass) (members []*builtIn) {
	for _, b := range s.builtIns {
		if b.inBlock && b.class == class && (members == nil || members[0].at == b.at) {
			members = append(members, b)
		}
	}
	return members
}

func listKinds(members []*builtIn) string {
	const most = 12
	var names []string
	for _, b := range members[:min(len(members), most)] {
		names = append(names, b.kind.String())
	}
	if len(members) > most {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}

func (p *Pipeline) primitiveID(before, fragment *stage) {
	if before.kind&(typed.Geometry|typed.Mesh) == 0 {
		return // the rasteriser counts the primitives
	}
	input, output := fragment.input(spirv.BuiltInPrimitiveId), before.output(spirv.BuiltInPrimitiveId)
	if !input.is(mayBeRead) || output.is(mayBeWritten) {
		return
	}
	vuid := vuidMeshPrimitiveID
	if before.kind == typed.Geometry {
		vuid = vuidGeometryPrimitiveID
	}
	p.report(noPrimitiveID, input.usedAt, "%v reads PrimitiveId, which the %v stage never writes",
		fragment, before.kind).
		vuid(vuid).noteStage(before)
}

// viewports compares different stages. One that uses both breaks a rule of its module.
func (p *Pipeline) viewports() {
	for _, masker := range p.stages {
		mask := masker.output(spirv.BuiltInViewportMaskNV)
		if !mask.is(used) {
			continue
		}
		for _, other := range p.stages {
			index := other.output(spirv.BuiltInViewportIndex)
			if other != masker && index.is(used) {
				p.report(viewportMask, mask.usedAt,
					"%v uses ViewportMaskNV, and the %v stage ViewportIndex; want only one",
					masker, other.kind).
					note(index.usedAt, "%v uses ViewportIndex here", other)
			}
		}
	}
}

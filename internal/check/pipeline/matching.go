// Each component that a stage takes in must come from the stage before it. The specification matches whole variables
// by their types. Drivers and the validation layer look only at the components, and programs rely on that, so what
// only the stricter reading refuses is a note.

package pipeline

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidDecorations   = runtimeSpirv + "OpVariable-08746"
	vuidLinkPreRaster = graphicsInfo + "pStages-00742"
	vuidLinkFragment  = graphicsInfo + "None-04889"
)

var (
	missingOutput = diag.Declare(diag.Rule{
		ID: "pipeline-missing-output", Class: diag.Client, VUID: runtimeSpirv + "OpEntryPoint-08743",
		Doc: "Each component of each input that a stage lists, read or not, has an output in the stage just before. " +
			"The array that counts vertices or primitives takes no locations.",
	})
	otherNumber = diag.Declare(diag.Rule{
		ID: "pipeline-component-type", Class: diag.Client, VUID: runtimeSpirv + "OpEntryPoint-07754",
		Doc: "Each component of an input has the same kind of number, integer or float, and the same width as its output.",
	})
	longerVector = diag.Declare(diag.Rule{
		ID: "pipeline-vector-length", Class: diag.Client, VUID: runtimeSpirv + "maintenance4-06817",
		Doc: "Without maintenance4, an output vector is no longer than its input vector. A device's profile decides " +
			"whether that feature is on. With no device, it is on from Vulkan 1.3.",
	})
	otherRate = diag.Declare(diag.Rule{
		ID: "pipeline-decoration", Class: diag.Client, VUID: vuidDecorations,
		Doc: "Patch and PerPrimitiveEXT are on both an output and its input, or on neither.",
	})
	looseMatch = diag.Declare(diag.Rule{
		ID: "pipeline-loose-match", Class: diag.Note, VUIDs: []string{vuidLinkPreRaster, vuidLinkFragment},
		Doc: "What two graphics stages share has one type in both, and the tessellation stages agree on spacing and " +
			"vertex order. The validation layer takes another sign, length or grouping of the same components, and " +
			"a task payload of another type and the same size.",
	})
)

func (p *Pipeline) matchVaryings(before, after *stage) {
	// A slot can have several outputs, as Patch variables and each geometry stream have locations of their own.
	outputs := map[slot][]*varying{}
	for _, output := range before.outputs {
		same := func(v *varying) bool { return v.rate == output.rate && v.number == output.number }
		if !slices.ContainsFunc(outputs[output.slot], same) {
			outputs[output.slot] = append(outputs[output.slot], output.varying)
		}
	}
	var loose []component // of inputs: the first in each variable whose output has another type
	refused := map[*variable]bool{}
	for _, input := range after.inputs {
		output := closest(outputs[input.slot], input.varying)
		switch {
		case refused[input.whole]: // one mistake often moves all that follows it in a block
		case output == nil:
			p.reportMissing(before, after, input, outputs)
			refused[input.whole] = true
		case !p.matchComponent(before, after, output, input):
			refused[input.whole] = true
		case len(loose) > 0 && loose[len(loose)-1].whole == input.whole:
		case output.whole.shape != input.whole.shape && !isLongerVector(output, input.varying):
			loose = append(loose, input)
		}
	}
	for _, input := range loose {
		if !refused[input.whole] {
			p.reportLoose(before, after, closest(outputs[input.slot], input.varying).whole, input.whole)
		}
	}
}

// closest returns the output that agrees best with an input, or nil if there is none.
func closest(outputs []*varying, input *varying) (best *varying) {
	for _, output := range outputs {
		if best == nil || output.rate == input.rate && (best.rate != input.rate || output.number == input.number) {
			best = output
		}
	}
	return best
}

func isLongerVector(output, input *varying) bool {
	return output.bareVector && input.bareVector && output.lanes > input.lanes
}

// matchComponent reports whether an output serves a component of an input.
func (p *Pipeline) matchComponent(before, after *stage, output *varying, input component) bool {
	at := input.whole.at
	var f finding
	switch {
	case output.rate != input.rate:
		f = p.report(otherRate, at, "location %d is %v in %s of %v, but %v in the %v stage; want the same in both",
			input.location, input.rate, input.label, after, output.rate, before.kind)
	case output.number != input.number:
		f = p.report(otherNumber, at, "%v is %s in %s of %v, but %s in the %v stage; want the same kind and width",
			input.slot, input.typeName, input.label, after, output.typeName, before.kind)
	case isLongerVector(output, input.varying) && !p.hasMaintenance4():
		f = p.report(longerVector, at,
			"location %d is %s in %s of %v, but %s in the %v stage; a longer output needs maintenance4",
			input.location, input.typeName, input.label, after, output.typeName, before.kind)
	default:
		return true
	}
	f.note(output.whole.at, "the output is %s of %v", output.label, before)
	return false
}

// reportMissing points to an output in the same location, or else to the stage that has none.
func (p *Pipeline) reportMissing(before, after *stage, input component, outputs map[slot][]*varying) {
	f := p.report(missingOutput, input.whole.at, "%v takes %v in %s, but the %v stage has no output there",
		after, input.slot, input.label, before.kind)
	for index := range uint32(4) {
		near := slot{input.location, index}
		output := closest(outputs[near], input.varying)
		if output != nil {
			f.note(output.whole.at, "%v has %s in %s, from %v", before, output.typeName, output.label, near)
			return
		}
	}
	f.noteStage(before)
}

func (p *Pipeline) hasMaintenance4() bool {
	if p.device != nil {
		return p.has(vulkan.Maintenance4)
	}
	return p.Env.Release >= 13
}

func (p *Pipeline) reportLoose(before, after *stage, output, input *variable) {
	vuid := vuidLinkPreRaster
	if after.kind == typed.Fragment {
		vuid = vuidLinkFragment
	}
	p.report(looseMatch, input.at, "%s of %v is %s, which is not the type that the %v stage gives it",
		input.label, after, input.typeName, before.kind).
		vuid(vuid).note(output.at, "%s of %v is %s", output.label, before, output.typeName)
}

// A subpass input reads the attachment that its InputAttachmentIndex names, and an array of them reads those that
// follow too. Its type chooses the aspect: a float the colour or the depth, and an integer the colour or the stencil.

package interfaces

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidAttachmentArray = "VUID-RuntimeSpirv-OpTypeImage-09644"
	vuidAttachmentTwice = "VUID-RuntimeSpirv-OpEntryPoint-08727"
)

var attachmentIndex = diag.Declare(diag.Rule{
	ID: "input-attachment-index", Class: diag.ClientWarning, VUIDs: []string{vuidAttachmentArray, vuidAttachmentTwice},
	Doc: "In Vulkan, an array of subpass inputs has an InputAttachmentIndex. An entry point uses two subpass inputs " +
		"of one index only for a depth and a stencil, so one of them holds floats and the other integers.",
})

func (c *checker) attachmentArray(v *typed.Inst) {
	t := c.DataType(v.ID)
	if t.Op != spirv.OpTypeArray {
		return
	}
	image, _ := t.StripArrays().Image()
	if image.Dim == spirv.DimSubpassData && !c.Decorated(v.ID, spirv.DecorationInputAttachmentIndex) {
		c.Report(attachmentIndex, v, "%v is an array of subpass inputs; want an InputAttachmentIndex on it", v.ID).
			VUID(vuidAttachmentArray)
	}
}

// attachments looks for two subpass inputs of an entry point that read one aspect of one attachment.
func (c *checker) attachments(ep *typed.EntryPoint) {
	if !c.UsesDecoration(spirv.DecorationInputAttachmentIndex) {
		return
	}
	var inputs []run
	for _, id := range c.Globals(ep) {
		d, t := c.Decoration(id, spirv.DecorationInputAttachmentIndex), c.DataType(id)
		image, _ := t.StripArrays().Image()
		if d == nil || image.Dim != spirv.DimSubpassData {
			continue
		}
		count, _ := c.Settled(t.LenID)
		first := uint64(d.Word(0))
		inputs = append(inputs, run{
			space: uint64(image.Texel.Op), first: first, end: typed.Plus(first, max(count, 1)), variable: id,
		})
	}
	slices.SortStableFunc(inputs, compareRuns)
	var longest *run
	for i := range inputs {
		r := &inputs[i]
		sameAspect := longest != nil && longest.space == r.space
		if sameAspect && r.first < longest.end {
			c.Report(attachmentIndex, c.Def(r.variable),
				"%v and %v both read one aspect of input attachment %d in the entry point %q; want one variable for it",
				r.variable, longest.variable, r.first, ep.Name).
				VUID(vuidAttachmentTwice).Note(c.Def(longest.variable), "%v is declared here", longest.variable)
		}
		if !sameAspect || r.end > longest.end {
			longest = r
		}
	}
}

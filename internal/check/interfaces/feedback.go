// Transform feedback copies each output that has an Offset into a buffer. The outputs of one buffer must agree on its
// stride and its stream, be aligned in it, and keep clear of each other.

package interfaces

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidStrides      = "VUID-StandaloneSpirv-XfbBuffer-04693"
	vuidStreams      = "VUID-StandaloneSpirv-Stream-04694"
	vuidAlign64      = "VUID-StandaloneSpirv-Offset-04687"
	vuidBlockSize    = "VUID-StandaloneSpirv-Offset-04689"
	vuidBlockStart   = "VUID-StandaloneSpirv-Offset-04690"
	vuidAlign32      = "VUID-StandaloneSpirv-Offset-04691"
	vuidNarrow       = "VUID-StandaloneSpirv-Offset-04692"
	vuidSameBytes    = "VUID-StandaloneSpirv-XfbBuffer-04696"
	vuidBlockBuffers = "VUID-StandaloneSpirv-XfbBuffer-04697"

	holds64     = typed.HoldsInt64 | typed.HoldsFloat64
	holds32     = typed.HoldsInt32 | typed.HoldsFloat32
	holdsNarrow = typed.HoldsInt8 | typed.HoldsInt16 | typed.HoldsFloat8 | typed.HoldsFloat16 | typed.HoldsBFloat16 |
		typed.HoldsOtherNumber
)

var (
	feedbackBuffer = diag.Declare(diag.Rule{
		ID: "feedback-buffer", Class: diag.Warning, VUIDs: []string{vuidStrides, vuidStreams},
		Doc: "The outputs of an entry point that have one XfbBuffer have one XfbStride, and those that are " +
			"captured have one Stream.",
	})
	feedbackLayout = diag.Declare(diag.Rule{
		ID: "feedback-layout", Class: diag.ClientWarning,
		VUIDs: []string{
			vuidOutputOffset, vuidAlign64, vuidBlockSize, vuidBlockStart, vuidAlign32, vuidNarrow, vuidSameBytes,
			vuidBlockBuffers,
		},
		Doc: "In Vulkan, an output with an Offset has an XfbBuffer and an XfbStride, holds only 32-bit and 64-bit " +
			"numbers, is aligned to the widest of them, and shares no byte with another. The members of a block go " +
			"to one buffer. If one of them has 64 bits, the block starts at a multiple of 8 bytes, and its last " +
			"member or the stride ends it at one.",
	})
)

// output is a variable or a member of its struct, with the decorations that it has or inherits. Each may be nil.
type output struct {
	variable                       typed.ID
	member                         int
	t                              *typed.Type
	offset, buffer, stride, stream *typed.Decoration
	start, end                     uint64 // in the buffer, if it has an offset
}

func (c *checker) outputLabel(o *output) string {
	return c.runLabel(&run{variable: o.variable, member: o.member})
}

// feedback checks the outputs that an entry point gives to transform feedback.
func (c *checker) feedback(ep *typed.EntryPoint) {
	mayCapture := c.UsesDecoration(spirv.DecorationOffset) || c.UsesDecoration(spirv.DecorationXfbBuffer)
	if !mayCapture || ep.Stage&(typed.Vertex|typed.Tessellation|typed.Geometry) == 0 {
		return
	}
	var outputs []output
	for _, id := range c.variables {
		if c.class(id) != spirv.StorageClassOutput {
			continue
		}
		first := len(outputs)
		outputs = c.appendOutputs(outputs, ep, id)
		if c.Vulkan() {
			c.capturedVariable(outputs[first:])
		}
	}
	outputs = slices.DeleteFunc(outputs, func(o output) bool { return o.buffer == nil })
	slices.SortStableFunc(outputs, func(a, b output) int {
		return cmp.Or(cmp.Compare(a.buffer.Word(0), b.buffer.Word(0)), cmp.Compare(a.start, b.start))
	})
	for len(outputs) > 0 {
		n := 1
		for n < len(outputs) && outputs[n].buffer.Word(0) == outputs[0].buffer.Word(0) {
			n++
		}
		c.sameBuffer(outputs[:n])
		outputs = outputs[n:]
	}
}

// appendOutputs appends a variable and its members, as far as they have anything to do with transform feedback.
func (c *checker) appendOutputs(outputs []output, ep *typed.EntryPoint, id typed.ID) []output {
	t, whole := c.InterfaceType(ep.Stage, id), c.Decorations(id)
	block := t.StripArrays()
	// Without the capability, a member's Offset is a fault of its own.
	if !c.Has(spirv.CapabilityTransformFeedback) || !block.IsStruct() {
		return c.appendOutput(outputs, output{variable: id, member: typed.NoMember, t: t}, whole, nil)
	}
	byMember := !whole.Has(spirv.DecorationOffset) || block.Block && c.Decorations(block.ID).Has(spirv.DecorationOffset)
	if !byMember {
		return c.appendOutput(outputs, output{variable: id, member: typed.NoMember, t: t}, whole, nil)
	}
	for i, member := range block.Members {
		own := c.Decorations(block.ID).Member(i)
		outputs = c.appendOutput(outputs, output{variable: id, member: i, t: member.Type}, own, whole)
	}
	return outputs
}

func (c *checker) appendOutput(outputs []output, o output, own, inherited typed.Decorations) []output {
	find := func(kind spirv.Decoration) *typed.Decoration { return cmp.Or(own.Find(kind), inherited.Find(kind)) }
	o.offset, o.buffer = own.Find(spirv.DecorationOffset), find(spirv.DecorationXfbBuffer)
	if o.offset == nil && o.buffer == nil {
		return outputs
	}
	o.stride, o.stream = find(spirv.DecorationXfbStride), find(spirv.DecorationStream)
	if o.offset != nil {
		if c.captured == nil {
			c.captured = c.NewLayout(typed.LayoutRules{Packing: typed.ScalarPacking})
		}
		o.start = uint64(o.offset.Word(0))
		o.end = typed.Plus(o.start, c.captured.Of(o.t, typed.MatrixLayout{}).Size)
	}
	return append(outputs, o)
}

// capturedVariable holds the outputs of one variable to Vulkan's rules.
func (c *checker) capturedVariable(outputs []output) {
	var buffered, first, last *output
	wide, sound := false, true
	for i := range outputs {
		o := &outputs[i]
		if o.buffer != nil {
			buffered = cmp.Or(buffered, o)
			if o.buffer.Word(0) != buffered.buffer.Word(0) {
				c.Report(feedbackLayout, o.buffer.At,
					"%s goes to XfbBuffer %d, and member %d to %d; want one for the block",
					c.outputLabel(o), o.buffer.Word(0), buffered.member, buffered.buffer.Word(0)).
					VUID(vuidBlockBuffers)
			}
		}
		if o.offset == nil {
			continue
		}
		sound = c.capturedOutput(o) && sound
		wide = wide || o.t.Holds&holds64 != 0
		first = cmp.Or(first, o)
		if last == nil || o.end > last.end {
			last = o
		}
	}
	switch {
	case !wide || !sound || first.member == typed.NoMember:
	case first.start%8 != 0:
		c.Report(feedbackLayout, first.offset.At,
			"%s starts a block with 64-bit numbers at offset %d; want a multiple of 8",
			c.outputLabel(first), first.start).
			VUID(vuidBlockStart)
	case last.end%8 != 0 && last.stride.Word(0)%8 != 0:
		c.Report(feedbackLayout, last.stride.At,
			"%v holds 64-bit numbers, but ends at byte %d and has a stride of %d; want it padded to a multiple of 8",
			last.variable, last.end, last.stride.Word(0)).
			VUID(vuidBlockSize)
	}
}

// capturedOutput checks an output that has an Offset, and reports whether it is sound.
func (c *checker) capturedOutput(o *output) bool {
	bad := func(vuid, format string, args ...any) bool {
		c.Report(feedbackLayout, o.offset.At, "%s %s", c.outputLabel(o), c.Sprintf(format, args...)).VUID(vuid)
		return false
	}
	switch {
	case o.buffer == nil || o.stride == nil:
		return bad(vuidOutputOffset, "has an Offset, so it is captured; want both an XfbBuffer and an XfbStride")
	case o.t.Holds&holdsNarrow != 0:
		return bad(vuidNarrow, "is captured, and holds %v; want only numbers of 32 or 64 bits", o.t)
	case o.t.Holds&holds64 != 0 && o.start%8 != 0:
		return bad(vuidAlign64, "holds 64-bit numbers at offset %d; want a multiple of 8", o.start)
	case o.t.Holds&holds32 != 0 && o.start%4 != 0:
		return bad(vuidAlign32, "holds 32-bit numbers at offset %d; want a multiple of 4", o.start)
	}
	return true
}

// sameBuffer compares the outputs of one buffer, which are in order of their offsets.
func (c *checker) sameBuffer(outputs []output) {
	var strided, streamed, longest *output
	for i := range outputs {
		o := &outputs[i]
		if o.stride != nil {
			strided = cmp.Or(strided, o)
			if o.stride.Word(0) != strided.stride.Word(0) {
				c.Report(feedbackBuffer, o.stride.At,
					"%s gives XfbBuffer %d a stride of %d, and %s one of %d; want the same",
					c.outputLabel(o), o.buffer.Word(0), o.stride.Word(0), c.outputLabel(strided),
					strided.stride.Word(0)).
					VUID(vuidStrides).Note(strided.stride.At, "the other is given here")
			}
		}
		if o.offset == nil { // glslang gives buffer 0 to what is not captured, whatever its stream
			continue
		}
		streamed = cmp.Or(streamed, o)
		if o.streamNumber() != streamed.streamNumber() {
			c.Report(feedbackBuffer, cmp.Or(o.stream, o.buffer).At,
				"%s goes to XfbBuffer %d from stream %d, and %s from stream %d; want one stream for a buffer",
				c.outputLabel(o), o.buffer.Word(0), o.streamNumber(), c.outputLabel(streamed), streamed.streamNumber()).
				VUID(vuidStreams)
		} else if longest != nil && o.start < longest.end && c.Vulkan() {
			c.Report(feedbackLayout, o.offset.At, "%s starts at byte %d of XfbBuffer %d, inside %s; want at least %d",
				c.outputLabel(o), o.start, o.buffer.Word(0), c.outputLabel(longest), longest.end).
				VUID(vuidSameBytes).Note(longest.offset.At, "that one is placed here")
		}
		if longest == nil || o.end > longest.end {
			longest = o
		}
	}
}

func (o *output) streamNumber() uint32 {
	if o.stream == nil {
		return 0
	}
	return o.stream.Word(0)
}

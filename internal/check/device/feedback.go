// Transform feedback writes a stage's outputs to buffers, in one or more streams. The device limits how many and
// how much.

package device

import (
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidBufferData   = runtimeSpirv + "Offset-06308"
	vuidStreamData   = runtimeSpirv + "XfbBuffer-06309"
	vuidEmitStream   = runtimeSpirv + "OpEmitStreamVertex-06310"
	vuidManyStreams  = runtimeSpirv + "transformFeedbackStreamsLinesTriangles-06311"
	vuidStreamNumber = runtimeSpirv + "Stream-06312"
	vuidXfbStride    = runtimeSpirv + "XfbStride-06313"
)

var (
	feedbackRule = diag.Declare(diag.Rule{
		ID: "device-transform-feedback", Class: diag.Device,
		VUIDs: []string{vuidBufferData, vuidStreamData, vuidXfbStride},
		Doc: "The stride and data of each transform feedback buffer, and the data of each stream, are within the " +
			"device's limits. So is the buffer's number, if the profile gives that limit.",
	})
	streamRule = diag.Declare(diag.Rule{
		ID: "device-vertex-stream", Class: diag.Device,
		VUIDs: []string{vuidEmitStream, vuidManyStreams, vuidStreamNumber},
		Doc: "The device has each vertex stream that is named, and can emit lines or triangles to " +
			"several if the shader does.",
	})
)

// decorations states the needs of the decorations that a device limits.
func (c *checker) decorations() {
	all := c.AllDecorations()
	for i := range all {
		d := &all[i]
		switch d.Kind {
		case spirv.DecorationXfbStride:
			c.needLimit(feedbackRule, vuidXfbStride, d.At, "XfbStride", vulkan.MaxTransformFeedbackBufferDataStride,
				uint64(d.Word(0)))
		case spirv.DecorationXfbBuffer:
			if d.Word(0) > 0 {
				c.needGiven(feedbackRule, "", d.At, "the XfbBuffer's number", vulkan.MaxTransformFeedbackBuffers,
					uint64(d.Word(0))+1)
			}
		case spirv.DecorationStream:
			c.needLimit(streamRule, vuidStreamNumber, d.At, "the Stream's number",
				vulkan.MaxTransformFeedbackStreams, uint64(d.Word(0))+1)
		case spirv.DecorationFPFastMathMode:
			c.fastMathDecoration(d)
		}
	}
}

// streamOf returns the stream that an instruction emits to or ends.
func (c *checker) streamOf(in *typed.Inst) uint64 {
	stream, _ := c.Specialized(in.Arg(0))
	return stream
}

func (c *checker) streamInstruction(f *typed.Function, in *typed.Inst) {
	if in.Op != spirv.OpEmitVertex && f.Stages != 0 {
		c.needLimit(streamRule, vuidEmitStream, in, "the stream's number",
			vulkan.MaxTransformFeedbackStreams, typed.Plus(c.streamOf(in), 1))
	}
	if in.Op != spirv.OpEndStreamPrimitive {
		c.noteEmit(&c.summaries[f.Index], in)
	}
}

// noteEmit records an instruction that emits a vertex, until two different streams are known.
func (c *checker) noteEmit(s *summary, in *typed.Inst) {
	switch {
	case in == nil, s.otherStream != nil:
	case s.emit == nil:
		s.emit = in
	case c.streamOf(in) != c.streamOf(s.emit):
		s.otherStream = in
	}
}

// capture is the extent of what is written to one buffer.
type capture struct {
	at     *typed.Inst
	stream uint32
	end    uint64
}

// transformFeedback adds up what an entry point writes to each buffer, and to each stream.
func (c *checker) transformFeedback(ep *typed.EntryPoint) {
	other := c.summaries[ep.Func.Index].otherStream
	if other != nil && !ep.Modes.Has(spirv.ExecutionModeOutputPoints) {
		c.Need(streamRule, vuidManyStreams, other, "emitting lines or triangles to a second stream",
			vulkan.On(vulkan.TransformFeedbackStreamsLinesTriangles))
	}
	if !c.Has(spirv.CapabilityTransformFeedback) {
		return
	}
	buffers := map[uint32]capture{}
	for _, id := range ep.Interface {
		if c.storageOf(id) != spirv.StorageClassOutput {
			continue
		}
		t, whole := c.DataType(id), c.Decorations(id)
		c.capture(buffers, id, t, whole, nil)
		block := t.StripArrays()
		if block.Block {
			for i, member := range block.Members {
				c.capture(buffers, id, member.Type, c.Decorations(block.ID).Member(i), whole)
			}
		}
	}
	streams := map[uint32]uint64{}
	for _, number := range slices.Sorted(maps.Keys(buffers)) {
		buffer := buffers[number]
		streams[buffer.stream] = typed.Plus(streams[buffer.stream], buffer.end)
		c.needLimit(feedbackRule, vuidStreamData, buffer.at, "the data of this output's stream",
			vulkan.MaxTransformFeedbackStreamDataSize, streams[buffer.stream])
	}
}

// capture adds an output, or a member that inherits its buffer and stream from the block's variable.
func (c *checker) capture(
	buffers map[uint32]capture, variable typed.ID, t *typed.Type, own, inherited typed.Decorations,
) {
	find := func(kind spirv.Decoration) *typed.Decoration {
		if d := own.Find(kind); d != nil {
			return d
		}
		return inherited.Find(kind)
	}
	offset := own.Find(spirv.DecorationOffset)
	buffer := find(spirv.DecorationXfbBuffer)
	if offset == nil || buffer == nil {
		return
	}
	found := capture{at: c.Def(variable), end: typed.Plus(uint64(offset.Word(0)), c.tallyOf(t).captured)}
	if stream := find(spirv.DecorationStream); stream != nil {
		found.stream = stream.Word(0)
	}
	c.needLimit(feedbackRule, vuidBufferData, found.at, "the output's Offset plus its size",
		vulkan.MaxTransformFeedbackBufferDataSize, found.end)
	if found.end > buffers[buffer.Word(0)].end {
		buffers[buffer.Word(0)] = found
	}
}

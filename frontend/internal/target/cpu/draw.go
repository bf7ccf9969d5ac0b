package cpu

// The C entry points of vertex and fragment shaders. Each takes a struct of work, and runs all of it.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/images"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/simd"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/stages"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// drawStages has each stage's entry point, and the invocations of its workgroups.
var drawStages = map[string]struct {
	symbol      string
	invocations int64
}{
	"Vertex":   {"spv2ir_shade_vertices", stages.VerticesPerGroup},
	"Fragment": {"spv2ir_shade_fragments", stages.PixelsPerBlock},
}

func isDrawn(u *pass.Unit) bool { return drawStages[u.EntryPoint.Stage].symbol != "" }

// placeInDraw makes each Check a Guard that names the vertex or the pixel.
func placeInDraw(u *pass.Unit) {
	stages.Place(u, func(b emit.Builder, c pass.Call, id []ir.Value) ir.Value {
		if c.Name != pass.Check.Name {
			return c.Value
		}
		simd.Guard.Call(b, ir.Void, append(c.Args, id...)...)
		return 0
	})
}

// beginDraw starts the entry point, and returns how many workgroups its work has, as an i64.
func (e *entry) beginDraw() ir.Value {
	e.unit.Symbol = drawStages[e.unit.EntryPoint.Stage].symbol
	params := e.Export(e.unit.Symbol, ir.I32,
		emit.Param{Name: "job", Type: ir.Ptr}, emit.Param{Name: "work", Type: ir.Ptr}, emit.Param{Name: "error", Type: ir.Ptr})
	e.begin(params[0], params[2])
	e.work = params[1]
	// A Guard has the whole id here, so a report must add nothing to it.
	for k := range int64(3) {
		e.SetField(e.I32(0), e.group, groupSize+4*k)
		e.SetField(e.I64(0), e.group, groupOffset+8*k)
		e.SetField(e.I32(0), e.group, groupID+4*k)
	}
	if e.unit.EntryPoint.Stage == "Fragment" {
		return e.Unsigned(e.Field(ir.I32, e.work, stages.FragmentsBlockCount), ir.I64)
	}
	count := e.Unsigned(e.Field(ir.I32, e.work, stages.VerticesCount), ir.I64)
	words := e.Mul(count, e.Unsigned(e.Field(ir.I32, e.work, stages.VerticesRecordWords), ir.I64))
	e.refuse(e.Is(words, ir.UGT, maxBufferBytes/4), statusTooLarge,
		"the records of one call are larger than the limit of %u bytes", e.I32(maxBufferBytes))
	return e.With(ir.OpUDiv, e.With(ir.OpAdd, count, stages.VerticesPerGroup-1), stages.VerticesPerGroup)
}

// bindWork returns the address of the struct that one of a draw's arguments stands for. That of a target may be null.
func (e *entry) bindWork(a *pass.Argument) ir.Value {
	switch a.Kind {
	case pass.Attribute:
		return e.bindAttribute(a)
	case pass.ColorTarget:
		color, given := e.atLocation(a, stages.FragmentsColors, stages.FragmentsColorCount,
			images.ImageBytes, images.ImageData)
		return e.bindTarget(a, color, given)
	case pass.DepthTarget:
		a.Format, _ = texel.ParseFormat("d32f")
		a.Scalar = ir.Float
		depth := e.Field(ir.Ptr, e.work, stages.FragmentsDepth)
		return e.bindTarget(a, depth, e.Compare(ir.NE, depth, e.Zero(ir.Ptr)))
	}
	field := int64(stages.VerticesRecordWords)
	if e.unit.EntryPoint.Stage == "Fragment" {
		field = stages.FragmentsRecordWords
	}
	words := e.Field(ir.I32, e.work, field)
	e.refuse(e.Is(words, ir.ULT, int64(a.Least)), statusUnbound,
		"the shader needs records of %u words, not %u", e.I32(int64(a.Least)), words)
	return e.work
}

// atLocation returns an argument's element of one of the work's arrays, and whether that has any data.
func (e *entry) atLocation(a *pass.Argument, list, count, stride, data int64) (element, given ir.Value) {
	element = e.At(e.Field(ir.Ptr, e.work, list), int64(a.Index)*stride)
	return element, e.Either(e.Is(e.Field(ir.I32, e.work, count), ir.UGT, int64(a.Index)),
		func() ir.Value { return e.Compare(ir.NE, e.Field(ir.Ptr, element, data), e.Zero(ir.Ptr)) },
		func() ir.Value { return e.Bool(false) })
}

func (e *entry) bindAttribute(a *pass.Argument) ir.Value {
	attribute, given := e.atLocation(a,
		stages.VerticesAttributes, stages.VerticesAttributeCount, stages.AttributeBytes, stages.AttributeData)
	e.refuse(e.Not(given), statusUnbound, "the shader uses "+a.Name+", which is not given")
	e.checkFormat(a.Name, a.Format, e.Field(ir.I32, attribute, stages.AttributeFormat), a.Scalar)
	wide := func(field int64) ir.Value { return e.Unsigned(e.Field(ir.I32, attribute, field), ir.I64) }
	e.refuse(e.Is(e.Mul(wide(stages.AttributeCount), wide(stages.AttributeStride)), ir.UGT, maxBufferBytes),
		statusTooLarge,
		a.Name+" is larger than the limit of %u bytes", e.I32(maxBufferBytes))
	return attribute
}

func (e *entry) bindTarget(a *pass.Argument, image, given ir.Value) ir.Value {
	e.When(given, func() {
		e.checkFormat(a.Name, a.Format, e.Field(ir.I32, image, images.ImageFormat), a.Scalar)
		e.checkSizes(a.Name, a.Format, image)
	})
	return e.Select(given, image, e.Zero(ir.Ptr))
}

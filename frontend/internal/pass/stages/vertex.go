package stages

// A vertex reads its attributes, runs, and writes its record.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/images"
	"github.com/spv2ir/spv2ir/ir"
)

// struct spv2ir_vertices
const (
	VerticesAttributes     = 0
	VerticesAttributeCount = 8
	verticesInstance       = 12
	verticesFirst          = 16
	VerticesCount          = 20
	verticesIndices        = 24
	verticesRecords        = 32
	VerticesRecordWords    = 40
)

// struct spv2ir_attribute
const (
	AttributeData        = 0
	AttributeFormat      = 8
	AttributeStride      = 12
	AttributeCount       = 16
	attributePerInstance = 20
	AttributeBytes       = 24
)

type vertex struct {
	stage
	number          ir.Value // among those of the call
	index, instance ir.Value
	attributes      map[int]attribute // by location
}

type attribute struct {
	format *images.Format
	color  images.Color
}

func (v *vertex) connect() {
	v.attributes = map[int]attribute{}
	returns := v.returns()
	v.localize()
	v.unit.AtStart(func(b emit.Builder) {
		v.Builder = b
		v.locate()
		for _, input := range v.inputs {
			v.fill(input.own, input, v.input)
		}
	})
	v.atEnd(returns, v.writeRecord)
}

func (v *vertex) locate() {
	work := v.work.Data
	v.number = builtins.On(v.unit, v.Builder).GlobalID(0)
	v.When(v.Compare(ir.UGE, v.number, v.field(ir.I32, work, VerticesCount)), func() { v.Ret(0) })
	counted := v.Add(v.field(ir.I32, work, verticesFirst), v.number)
	indices := v.field(v.pointerType(), work, verticesIndices)
	v.index = v.Either(v.Compare(ir.EQ, indices, v.Zero(v.pointerType())),
		func() ir.Value { return counted },
		func() ir.Value { return v.field(ir.I32, v.Element(indices, counted, 4), 0) })
	v.instance = v.field(ir.I32, work, verticesInstance)
	place.Call(v.Builder, ir.Void, v.index, v.instance, v.I32(0))
}

func (v *vertex) input(x scalar) ir.Value {
	switch x.builtIn {
	case "":
		return v.fromAttribute(x)
	case "VertexIndex", "VertexId":
		return v.convert(v.index, x.t)
	case "InstanceIndex", "InstanceId":
		return v.convert(v.instance, x.t)
	case "BaseVertex", "BaseInstance", "DrawIndex", "ViewIndex":
		return v.Zero(x.t)
	}
	v.unit.Refuse("has no built-in %s in a Vertex shader", x.builtIn)
	return 0
}

// fromAttribute takes a scalar of 64 bits from two channels of 32-bit integers.
func (v *vertex) fromAttribute(x scalar) ir.Value {
	if wordsOf(v.Module, x.t) == 1 {
		a := v.attribute(x, x.t)
		return a.format.Narrow(images.Color{a.color[x.word%4]}, x.t)
	}
	color := v.attribute(x, ir.I32).color
	halves := v.Construct(v.VectorType(ir.I32, 2), color[x.word%4], color[(x.word+1)%4])
	return v.Cast(ir.OpBitCast, halves, x.t)
}

// attribute reads the one at a scalar's location, unless that has been done.
func (v *vertex) attribute(x scalar, t ir.Type) attribute {
	if a, done := v.attributes[x.location()]; done {
		v.needAlike(a.format, t, x)
		return a
	}
	argument := v.addArgument(&pass.Argument{
		Kind: pass.Attribute, Index: x.location(), Name: describe("the attribute", x), Scalar: t,
		Format: v.unit.Known.Attributes[uint32(x.location())],
	}, x.of.Name)
	number := func(offset int64) ir.Value { return v.field(ir.I32, argument.Data, offset) }
	element := v.Select(v.Is(number(attributePerInstance), ir.NE, 0), v.instance, v.index)
	if !v.unit.Unchecked {
		v.unit.Guard(v.Builder, 0, v.Compare(ir.UGE, element, number(AttributeCount)), pass.Failure{
			Format: "reads element %lld of the %llu that are given for %s",
			Value:  v.Unsigned(element, ir.I64), Limit: v.Unsigned(number(AttributeCount), ir.I64),
			Region: v.unit.AddRegion(argument.Name), Element: v.I32(0),
		})
	}
	format := images.NewFormat(v.unit, v.Builder, argument.Format, number(AttributeFormat), t)
	address := v.GEP(ir.I8, v.field(v.pointerType(), argument.Data, AttributeData),
		v.Mul(element, number(AttributeStride)))
	v.attributes[x.location()] = attribute{format, format.Decode(format.Load(v.Bool(true), address, 0))}
	return v.attributes[x.location()]
}

// needAlike refuses floats and integers in one location.
func (s *stage) needAlike(format *images.Format, t ir.Type, x scalar) {
	if format.HasFloats() != s.IsFloat(t) {
		s.unit.Refuse("cannot have both floats and integers at location %d", x.location())
	}
}

func (v *vertex) writeRecord() {
	first := v.Mul(v.number, v.field(ir.I32, v.work.Data, VerticesRecordWords))
	record := v.Element(v.field(v.pointerType(), v.work.Data, verticesRecords), first, 4)
	for _, output := range v.outputs {
		for _, x := range output.scalars {
			word := v.convert(v.read(x), v.wordType(x.t))
			pass.Trust(v.Module, v.Store(word, v.At(record, 4*int64(v.recordWord(x))), 4))
		}
	}
}

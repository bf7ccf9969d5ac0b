// Package stages gives a vertex or a fragment shader its inputs, and delivers its outputs. What is left is code like a
// compute shader's: a workgroup is a run of vertices, or a block of 4 × 4 pixels.
//
// A vertex leaves its outputs in a record of 32-bit words, from which a fragment interpolates its inputs.
// include/spv2ir.h has the structs that both read.
package stages

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Connect expects one function. In a vertex or a fragment shader it turns inputs and outputs into variables of the
// invocation's own, but for the built-ins that compute shaders have too. It leaves one call of the marker place.
var Connect = pass.Pass{Name: "stage", Run: connect}

// The invocations of a workgroup.
const (
	VerticesPerGroup = 64
	PixelsPerBlock   = blockSide * blockSide
)

// The words of a record.
const (
	recordPosition      = 0
	recordPointSize     = 4
	recordLayer         = 5
	recordViewportIndex = 6
	recordShadingRate   = 7
	recordClipDistances = 8
	recordCullDistances = 16
	recordLocations     = 24

	maxDistances = 8
	// MaxLocations is four times what GPUs have.
	MaxLocations = 128
)

// place takes the three i32 by which an invocation is known: its VertexIndex and InstanceIndex, or its column, row
// and primitive. It comes before all of the shader's own code.
var place = pass.NewMarker("place", "nounwind")

type stage struct {
	emit.Builder
	unit            *pass.Unit
	work            *pass.Argument // the caller's struct
	inputs, outputs []*variable
}

func connect(u *pass.Unit) {
	s := stage{Builder: emit.New(u.Module), unit: u}
	switch u.EntryPoint.Stage {
	case "Vertex":
		s.begin("vertices")
		(&vertex{stage: s}).connect()
	case "Fragment":
		s.begin("fragments")
		(&fragment{stage: s}).connect()
	default:
		return
	}
	edit.Tidy(u.Module, u.Function)
}

func (s *stage) begin(name string) {
	s.work = s.addArgument(&pass.Argument{Kind: pass.Work, Name: "the " + name, Least: recordLocations}, name)
	s.inputs, s.outputs = s.findVariables("Input"), s.findVariables("Output")
}

// addArgument adds one whose data is a struct of the caller's.
func (s *stage) addArgument(a *pass.Argument, name string) *pass.Argument {
	return s.unit.AddArgument(a, name, s.pointerType())
}

// pointerType is that of all the caller's memory.
func (s *stage) pointerType() ir.Type {
	return s.PointerType(portable.AddressSpace(spirv.StorageClassImage))
}

func (s *stage) field(t ir.Type, base ir.Value, offset int64) ir.Value {
	return pass.Fixed(s.Builder, t, base, offset)
}

// needWords notes that the records reach past a word.
func (s *stage) needWords(word int) {
	s.work.Least = max(s.work.Least, uint64(word+4)/4*4)
}

// atEnd makes each of some returns run some code first. There is one copy of that.
func (s *stage) atEnd(returns map[ir.Value]bool, code func()) {
	end := s.NewBlock("end")
	reached := false
	s.unit.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if !returns[v] {
			return v
		}
		reached = true
		b.Br(end)
		return 0
	})
	if !reached {
		return
	}
	s.Builder = emit.New(s.Module)
	s.SetBlock(s.Entry(s.unit.Function))
	s.SetBlock(end)
	s.Location = s.unit.Nowhere()
	code()
	s.Ret(0)
}

// returns finds those that the function has so far.
func (s *stage) returns() map[ir.Value]bool {
	found := map[ir.Value]bool{}
	for v := range s.Code(s.unit.Function) {
		if s.Op(v) == ir.OpRet {
			found[v] = true
		}
	}
	return found
}

// Place removes the marker place, and answers each marker Pixel from it. In a vertex or a fragment shader, it also
// expands all other calls with a visitor, which is told the three numbers by which the invocation is known.
func Place(u *pass.Unit, visit func(b emit.Builder, c pass.Call, id []ir.Value) ir.Value) {
	var id []ir.Value
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		switch {
		case c.Name == place.Name:
			id = c.Args
			return 0
		case c.Name == pass.Pixel.Name:
			if id == nil {
				u.Refuse("reads a subpass input only in a fragment shader")
			}
			return id[u.Constant(c, c.Args[0], "dimension")]
		case id == nil:
			return c.Value
		}
		return visit(b, c, id)
	})
}

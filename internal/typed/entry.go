// Entry points, their execution modes, and their stages. The stages flow down the call graph once, so that each
// function knows all that reach it.

package typed

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// Stages is a set of execution models.
type Stages uint32

// The stages, in the order of stageModels, and some usual sets.
const (
	Vertex Stages = 1 << iota
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	Kernel
	TaskNV
	MeshNV
	RayGeneration
	Intersection
	AnyHit
	ClosestHit
	Miss
	Callable
	TaskEXT
	MeshEXT

	AllStages    = MeshEXT<<1 - 1
	Tessellation = TessControl | TessEvaluation
	Task         = TaskNV | TaskEXT
	Mesh         = MeshNV | MeshEXT
	RayTracing   = RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable
)

var stageModels = [...]spirv.ExecutionModel{
	spirv.ExecutionModelVertex, spirv.ExecutionModelTessellationControl, spirv.ExecutionModelTessellationEvaluation,
	spirv.ExecutionModelGeometry, spirv.ExecutionModelFragment, spirv.ExecutionModelGLCompute,
	spirv.ExecutionModelKernel,
	spirv.ExecutionModelTaskNV, spirv.ExecutionModelMeshNV, spirv.ExecutionModelRayGenerationKHR,
	spirv.ExecutionModelIntersectionKHR, spirv.ExecutionModelAnyHitKHR, spirv.ExecutionModelClosestHitKHR,
	spirv.ExecutionModelMissKHR, spirv.ExecutionModelCallableKHR, spirv.ExecutionModelTaskEXT,
	spirv.ExecutionModelMeshEXT,
}

// StageOf returns the set that holds one execution model.
func StageOf(model spirv.ExecutionModel) Stages {
	i := slices.Index(stageModels[:], model)
	if i >= 0 {
		return 1 << i
	}
	return 0
}

// String lists the stages as "A, B or C".
func (s Stages) String() string {
	var text strings.Builder
	for rest := s & AllStages; rest != 0; rest &= rest - 1 {
		switch {
		case text.Len() == 0:
		case rest&(rest-1) == 0:
			text.WriteString(" or ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(stageModels[bits.TrailingZeros32(uint32(rest))].String())
	}
	return text.String()
}

// EntryPoint is a declared entry point.
type EntryPoint struct {
	At        *Inst
	Func      *Function // nil if FuncID is no function
	Name      string
	Interface []ID
	Modes     Modes
	FuncID    ID
	Model     spirv.ExecutionModel
	Stage     Stages
}

// Mode is an execution mode.
type Mode struct {
	At     *Inst
	Params []uint32 // literals or ids, as the grammar says
	Kind   spirv.ExecutionMode
}

// Modes lists a function's execution modes, in module order.
type Modes []Mode

// Find returns the first mode of a kind, or nil.
func (list Modes) Find(kind spirv.ExecutionMode) *Mode {
	for i := range list {
		if list[i].Kind == kind {
			return &list[i]
		}
	}
	return nil
}

// Has reports whether the list has a mode of a kind.
func (list Modes) Has(kind spirv.ExecutionMode) bool { return list.Find(kind) != nil }

func (m *Module) indexEntryPoints(entries, modes []*Inst) {
	for _, in := range modes {
		if f := m.Function(in.Arg(0)); f != nil {
			f.Modes = append(f.Modes, Mode{in, in.Words[2:], spirv.ExecutionMode(in.Word(1))})
		}
	}
	m.EntryPoints = make([]EntryPoint, len(entries))
	var changed []*Function
	for i, in := range entries {
		first := 0
		if in.Op == spirv.OpConditionalEntryPointINTEL {
			first = 1
		}
		name, next := in.Text(first + 2)
		ep := &m.EntryPoints[i]
		*ep = EntryPoint{
			At: in, Name: name, Interface: in.Args(next), FuncID: in.Arg(first + 1),
			Model: spirv.ExecutionModel(in.Word(first)),
		}
		ep.Stage = StageOf(ep.Model)
		ep.Func = m.Function(ep.FuncID)
		if ep.Func != nil {
			ep.Modes, ep.Func.IsEntry = ep.Func.Modes, true
			ep.Func.Stages |= ep.Stage
			changed = append(changed, ep.Func)
		}
	}
	// A function is visited again only if it gains a stage, and there are few of those.
	for i := 0; i < len(changed); i++ {
		for _, callee := range changed[i].Callees {
			if changed[i].Stages&^callee.Stages != 0 {
				callee.Stages |= changed[i].Stages
				changed = append(changed, callee)
			}
		}
	}
}

// WorkgroupSize returns an entry point's specialised workgroup size, and the instruction
// that sets it. That is nil if none does, or if a size cannot be folded.
func (m *Module) WorkgroupSize(ep *EntryPoint) (size [3]uint64, at *Inst) {
	byID := ep.Modes.Find(spirv.ExecutionModeLocalSizeId)
	literal := ep.Modes.Find(spirv.ExecutionModeLocalSize)
	var parts [3]*Constant
	switch {
	case m.sizeBuiltIn != 0:
		whole := m.Constant(m.sizeBuiltIn)
		parts = [3]*Constant{whole.Elem(0), whole.Elem(1), whole.Elem(2)}
		at = m.Def(m.sizeBuiltIn)
	case byID != nil:
		for i := range parts {
			parts[i] = m.Constant(ID(byID.Params[i]))
		}
		at = byID.At
	case literal != nil:
		return [3]uint64{uint64(literal.Params[0]), uint64(literal.Params[1]), uint64(literal.Params[2])}, literal.At
	default:
		return size, nil
	}
	for i, part := range parts {
		if !part.isInt() {
			return size, nil
		}
		size[i] = part.Bits
	}
	return size, at
}

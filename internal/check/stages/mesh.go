// A mesh shader writes its vertices and primitives to arrays, within the counts that its execution modes declare.

package stages

import (
	"slices"

	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	outputCount = diag.Declare(diag.Rule{
		ID: "mesh-output-count", Class: diag.Warning, VUIDs: countVUIDs[:],
		Doc: "OpSetMeshOutputsEXT asks for no more vertices and primitives than the execution modes of its entry " +
			"points declare.",
	})
	outputArray = diag.Declare(diag.Rule{
		ID: "mesh-output-array", Class: diag.Warning,
		Doc: "Each output of a MeshEXT entry point is an array, with an element for each vertex or primitive.",
	})
	payloadCount = diag.Declare(diag.Rule{
		ID: "task-payload-count", Class: diag.Warning,
		Doc: "An entry point has at most one TaskPayloadWorkgroupEXT variable.",
	})
)

var countVUIDs = [...]string{"VUID-RuntimeSpirv-MeshEXT-07332", "VUID-RuntimeSpirv-MeshEXT-07333"}

// meshLimits holds the mode that bounds each operand of OpSetMeshOutputsEXT.
var meshLimits = [...]spirv.ExecutionMode{spirv.ExecutionModeOutputVertices, spirv.ExecutionModeOutputPrimitivesEXT}

func (c *checker) meshOutputs(in *typed.Inst) {
	f := c.FunctionOf(in)
	if !c.Fits(in, sig.Any, sig.Uint32, sig.Uint32) || f == nil {
		return
	}
	c.RequireStage(sig.InstructionStage, in, typed.MeshEXT, "")
	for word, kind := range meshLimits {
		n, known := c.Settled(in.Arg(word))
		if !known {
			continue
		}
		if c.tightest[word] == nil {
			c.tightest[word] = c.leastModes(kind)
		}
		mode := c.tightest[word][f.Index]
		if mode != nil && n > uint64(mode.Params[0]) {
			c.Report(outputCount, in, "%s of %v is %d, but %v is %d",
				c.OperandName(in, word), in, n, kind, mode.Params[0]).
				VUID(countVUIDs[word]).Note(mode.At, "the limit is set here")
		}
	}
}

// leastModes returns, by Function.Index, the mode of a kind with the least value among the callers' entry points.
func (c *checker) leastModes(kind spirv.ExecutionMode) []*typed.Mode {
	least := make([]*typed.Mode, len(c.Functions))
	lower := func(f *typed.Function, mode *typed.Mode) {
		old := least[f.Index]
		if mode != nil && (old == nil || mode.Params[0] < old.Params[0]) {
			least[f.Index] = mode
		}
	}
	for _, f := range slices.Backward(c.CalleesFirst()) {
		lower(f, f.Modes.Find(kind))
		for _, callee := range f.Callees {
			lower(callee, least[f.Index])
		}
	}
	return least
}

func (c *checker) meshShaders() {
	var all typed.Stages
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		if ep.Stage&(typed.MeshEXT|typed.TaskEXT) != 0 {
			c.meshInterface(ep)
		}
		all |= ep.Stage
	}
	if all&typed.MeshEXT != 0 && c.Has(spirv.CapabilityMultiView) && c.Vulkan() && c.Clean() {
		c.viewIndependence()
	}
}

func (c *checker) meshInterface(ep *typed.EntryPoint) {
	var payload typed.ID
	for _, id := range ep.Interface {
		storage := c.TypeOf(id).Storage
		switch {
		case !c.Sound(id) || c.Value(id).Kind != typed.VariableValue:
		case storage == spirv.StorageClassTaskPayloadWorkgroupEXT:
			if payload != 0 && payload != id {
				c.Report(payloadCount, c.Def(id), "%v is a second task payload of %q, after %v", id, ep.Name, payload)
			}
			payload = id
		case storage == spirv.StorageClassOutput && ep.Stage == typed.MeshEXT:
			t := c.DataType(id)
			if !t.IsNone() && t.Op != spirv.OpTypeArray {
				c.Report(outputArray, c.Def(id),
					"the output %v of the mesh shader %q is %v; want an array with a length", id, ep.Name, t)
			}
		}
	}
}

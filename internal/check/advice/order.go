// What a shader must do once, first, or on every path. Whether a path is ever taken is known only at run time.

package advice

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidCountsFirst = standalone + "MeshEXT-07106"
	vuidCountsOnce  = runtimeSpirv + "MeshEXT-07118"
	vuidTaskEmits   = runtimeSpirv + "TaskEXT-07117"
	vuidDepth       = "VUID-VkPipelineShaderStageCreateInfo-stage-06685"
	vuidStencil     = "VUID-VkPipelineShaderStageCreateInfo-stage-06686"
	vuidPointSize   = runtimeSpirv + "maintenance5-09190"
	vuidEachVertex  = runtimeSpirv + "maintenance5-10934"
)

var (
	meshOrder = diag.Declare(diag.Rule{
		ID: "mesh-order", Class: diag.Note, VUIDs: []string{vuidCountsFirst, vuidCountsOnce, vuidTaskEmits},
		Doc: "In Vulkan, a MeshEXT shader runs OpSetMeshOutputsEXT at most once, and before it writes an output. " +
			"A TaskEXT shader ends with OpEmitMeshTasksEXT. Other code is undefined only if it runs.",
	})
	partlyWritten = diag.Declare(diag.Rule{
		ID: "builtin-on-some-paths", Class: diag.Note,
		VUIDs: []string{vuidDepth, vuidStencil, vuidPointSize, vuidEachVertex},
		Doc: "In Vulkan, a shader that writes FragDepth, FragStencilRefEXT or PointSize does so on every path that " +
			"does not discard, and for every vertex that it emits. Another path is undefined only if it is taken.",
	})
)

func (c checker) executionPaths() {
	if c.Has(spirv.CapabilityMeshShadingEXT) {
		c.meshOrder()
	}
	c.onEveryPath(spirv.BuiltInFragDepth, typed.Fragment, vuidDepth)
	c.onEveryPath(spirv.BuiltInFragStencilRefEXT, typed.Fragment, vuidStencil)
	c.onEveryPath(spirv.BuiltInPointSize, typed.Vertex|typed.TessEvaluation, vuidPointSize)
	c.onEveryPath(spirv.BuiltInPointSize, typed.Geometry, vuidEachVertex)
}

func (c checker) endsShader(in *typed.Inst) bool {
	return in.Op == spirv.OpReturn && c.FunctionOf(in).IsEntry
}

func (c checker) meshOrder() {
	setsCounts := func(in *typed.Inst) progress {
		if in.Op == spirv.OpSetMeshOutputsEXT {
			return already
		}
		return asCalled
	}
	// A function that one call reaches before the counts are set cannot be blamed itself, so a later call of it is.
	repeats := make([]bool, len(c.Functions))
	sets := c.newHistory(typed.MeshEXT, setsCounts)
	sets.visit(func(in *typed.Inst, counts progress) {
		switch {
		case in.Op == spirv.OpFunctionCall && counts == notYet:
			callee := c.Function(in.Arg(0)).Index
			repeats[callee] = sets.returns[callee] == already
		case in.Op == spirv.OpSetMeshOutputsEXT && counts == already:
			c.Report(meshOrder, in, "%v has run already on every path to here; want it at most once", in).
				VUID(vuidCountsOnce)
		case in.Op == spirv.OpFunctionCall && counts == already && repeats[c.Function(in.Arg(0)).Index]:
			c.Report(meshOrder, in, "this call runs OpSetMeshOutputsEXT again; want it at most once").
				VUID(vuidCountsOnce)
		case counts == notYet && c.writesOutput(in):
			c.Report(meshOrder, in, "%v writes an output, and OpSetMeshOutputsEXT has run on no path to here", in).
				VUID(vuidCountsFirst)
		}
	})
	c.newHistory(typed.TaskEXT, setsCounts).visit(func(in *typed.Inst, _ progress) {
		if c.endsShader(in) {
			c.Report(meshOrder, in, "the task shader returns; want it to end with OpEmitMeshTasksEXT").
				VUID(vuidTaskEmits)
		}
	})
}

func (c checker) writesOutput(in *typed.Inst) bool {
	for word, kind := range c.Kinds(in) {
		if kind.IsID() && c.TypeOf(in.Arg(word)).Storage == spirv.StorageClassOutput &&
			rule.EffectOf(in, word)&rule.Writes != 0 {
			return true
		}
	}
	return false
}

// onEveryPath notes where a shader that writes a built-in may end, or emit a vertex, without having done so.
func (c checker) onEveryPath(builtIn spirv.BuiltIn, stages typed.Stages, vuid string) {
	writes := slices.DeleteFunc(c.BuiltInAccesses(builtIn, spirv.StorageClassOutput), func(a rule.Access) bool {
		return a.Effect&rule.Writes == 0 || typed.Initializer(c.Def(a.Variable)) != 0
	})
	if len(writes) == 0 {
		return
	}
	isWrite := make([]bool, len(c.Insts))
	for _, a := range writes {
		isWrite[a.At.Index] = true
	}
	first := c.FirstReached(writes)
	writers := c.ReachedBy(func(ep *typed.EntryPoint) bool {
		return ep.Stage&stages != 0 && first[ep.Func.Index] != nil
	})
	emits := func(in *typed.Inst) bool { return in.Op == spirv.OpEmitVertex || in.Op == spirv.OpEmitStreamVertex }
	effect := func(in *typed.Inst) progress {
		switch {
		case isWrite[in.Index]:
			return already
		case emits(in):
			return notYet
		case in.Op == spirv.OpDemoteToHelperInvocation:
			return 0
		}
		return asCalled
	}
	c.newHistory(stages, effect).visit(func(in *typed.Inst, written progress) {
		ep := writers[c.FunctionOf(in).Index]
		isDue := emits(in) || stages != typed.Geometry && c.endsShader(in)
		if ep != nil && isDue && written&notYet != 0 {
			c.Report(partlyWritten, in, "%q writes %v, but not on every path to this %v", ep.Name, builtIn, in).
				VUID(vuid).Note(first[ep.Func.Index], "it is written here")
		}
	})
}

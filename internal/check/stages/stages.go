// Package stages checks the instructions of single graphics stages: derivatives, geometry
// primitives, and the work of task and mesh shaders.
package stages

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var derivativeStage = diag.Declare(diag.Rule{
	ID: "derivative-stage", Class: diag.Error,
	Doc: "A derivative is taken in a fragment shader, or in a compute, mesh or task shader with a DerivativeGroup " +
		"execution mode.",
})

type checker struct {
	sig.Checker
	tightest [len(meshLimits)][]*typed.Mode // by Function.Index: the least limit among the mesh shaders that reach it
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Checker: sig.Checker{Context: c}}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.meshShaders})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpDPdx, spirv.OpDPdy, spirv.OpFwidth, spirv.OpDPdxFine, spirv.OpDPdyFine, spirv.OpFwidthFine,
		spirv.OpDPdxCoarse, spirv.OpDPdyCoarse, spirv.OpFwidthCoarse:
		return c.derivative
	case spirv.OpEmitVertex, spirv.OpEndPrimitive, spirv.OpEmitStreamVertex, spirv.OpEndStreamPrimitive:
		return c.RowIn(typed.Geometry, sig.Any, sig.Int|sig.Constant)
	case spirv.OpEmitMeshTasksEXT:
		return c.RowIn(typed.TaskEXT, sig.Any, sig.Uint32, sig.Uint32, sig.Uint32,
			sig.Variable|sig.Of*sig.Want(spirv.StorageClassTaskPayloadWorkgroupEXT))
	case spirv.OpSetMeshOutputsEXT:
		return c.meshOutputs
	}
	return nil
}

func (c *checker) derivative(in *typed.Inst) {
	result := sig.Floats | sig.Float32
	if c.HasExtension("SPV_AMD_gpu_shader_half_float") {
		result |= sig.Want(rule.W16)
	}
	if c.Fits(in, result, sig.Same) {
		c.RequireDerivatives(derivativeStage, in)
	}
}

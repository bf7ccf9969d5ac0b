// Package atomics checks atomic instructions and barriers, but for their scopes and semantics.
package atomics

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	atomicStorage = diag.Declare(diag.Rule{
		ID: "atomic-storage-class", Class: diag.Error, VUID: vuidStorage,
		Doc: "An atomic instruction works on memory that can be written and shared: Uniform, StorageBuffer, " +
			"PhysicalStorageBuffer, Workgroup, CrossWorkgroup, Generic, AtomicCounter, Image or " +
			"TaskPayloadWorkgroupEXT, or Function in a kernel.",
	})
	atomicLocal = diag.Declare(diag.Rule{
		ID: "atomic-private-memory", Class: diag.Warning, VUID: vuidStorage,
		Doc: "A shader uses no atomic instruction on Function memory, and no module uses one on Private memory.",
	})
	clientStorage = diag.Declare(diag.Rule{
		ID: "atomic-environment", Class: diag.Client, VUID: vuidStorage,
		Doc: "Vulkan has atomics on Uniform, StorageBuffer, PhysicalStorageBuffer, Workgroup, Image and " +
			"TaskPayloadWorkgroupEXT memory. " +
			"OpenCL has them on Function, Workgroup and CrossWorkgroup memory, and from 2.0 on Generic.",
	})
	atomicCapability = diag.Declare(diag.Rule{
		ID: "atomic-capability", Class: diag.Warning,
		Doc: "A module declares the capability for each atomic operation on a 64-bit integer, a float " +
			"or a vector of floats.",
	})
	barrierStage = diag.Declare(diag.Rule{
		ID: "barrier-stage", Class: diag.Warning, VUIDs: []string{vuidSplitStage},
		Doc: "Before SPIR-V 1.3, OpControlBarrier is only for stages that have workgroups. " +
			"A split barrier is only for compute shaders and kernels.",
	})
)

const (
	vuidStorage    = "VUID-StandaloneSpirv-None-04686"
	vuidSplitStage = "VUID-StandaloneSpirv-SplitBarrierEXT-13552"

	halfVector = rule.Float | rule.W16 | rule.Vec2 | rule.Vec4
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{c}
	return rule.Topic{Select: k.choose}
}

func (c checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpAtomicFlagTestAndSet, spirv.OpAtomicFlagClear:
		return c.flag
	case spirv.OpControlBarrier:
		return c.controlBarrier
	case spirv.OpControlBarrierArriveEXT, spirv.OpControlBarrierWaitEXT:
		return c.splitBarrier
	case spirv.OpNamedBarrierInitialize, spirv.OpMemoryNamedBarrier:
		return c.namedBarrier
	}
	if op.Def().Class == spirv.ClassAtomic {
		return c.atomic
	}
	return nil
}

// dataShape returns the scalars that an atomic instruction works on.
func dataShape(op spirv.Op) rule.Shape {
	switch op {
	case spirv.OpAtomicLoad, spirv.OpAtomicStore, spirv.OpAtomicExchange:
		return rule.Number
	case spirv.OpAtomicFAddEXT, spirv.OpAtomicFMinEXT, spirv.OpAtomicFMaxEXT:
		return rule.Float
	}
	return rule.Int
}

func (c checker) atomic(in *typed.Inst) {
	pointer := c.TypeOf(in.Arg(0))
	data := c.Type(in.Type)
	shape := dataShape(in.Op)
	stores := in.Op == spirv.OpAtomicStore
	if stores {
		data = c.TypeOf(in.Arg(3))
	}
	switch {
	case halfVector.Fits(data) && shape&rule.Float != 0 && !stores && in.Op != spirv.OpAtomicLoad:
		// SPV_NV_shader_atomic_fp16_vector allows this.
	case stores && !c.WantOperand(in, 3, shape):
		return
	case !stores && !c.WantResult(in, shape):
		return
	}
	if !stores && data.Scalar().IsEncodedFloat() {
		c.Report(rule.OperandType, in, "%v works on %v; an atomic yields only IEEE 754 floats", in, data)
		return
	}
	if pointer.IsPointer() {
		c.storage(in, pointer.Storage)
	}
	if !pointer.IsPointer() || pointer.Op == spirv.OpTypePointer && pointer.Elem != data {
		c.BadOperand(in, 0, "a pointer to %v", data)
		return
	}
	for word, kind := range c.Kinds(in) {
		if word > 0 && kind == spirv.KindIdRef && !c.WantOperandType(in, word, data) {
			return
		}
	}
	need, ok := capabilityFor(in.Op, data)
	if ok && !c.Has(need) && c.enabled(in.Op) {
		c.Report(atomicCapability, in, "%v on %v needs the %v capability", in, data, need)
	}
}

// enabled reports whether the module may use op at all. If not, the rules of capabilities have said so.
func (c checker) enabled(op spirv.Op) bool {
	needs := op.Def().Capabilities
	return len(needs) == 0 || c.Capabilities.HasAny(needs)
}

// capabilityFor returns the capability that an atomic needs for its type of data, if it needs one.
func capabilityFor(op spirv.Op, data *typed.Type) (need spirv.Capability, ok bool) {
	var byWidth [3]spirv.Capability
	switch {
	case data.IsVector():
		return spirv.CapabilityAtomicFloat16VectorNV, true
	case data.IsInt():
		return spirv.CapabilityInt64Atomics, data.Width == 64
	case op == spirv.OpAtomicFAddEXT:
		byWidth = [...]spirv.Capability{
			spirv.CapabilityAtomicFloat16AddEXT, spirv.CapabilityAtomicFloat32AddEXT,
			spirv.CapabilityAtomicFloat64AddEXT,
		}
	case op == spirv.OpAtomicFMinEXT || op == spirv.OpAtomicFMaxEXT:
		byWidth = [...]spirv.Capability{
			spirv.CapabilityAtomicFloat16MinMaxEXT, spirv.CapabilityAtomicFloat32MinMaxEXT,
			spirv.CapabilityAtomicFloat64MinMaxEXT,
		}
	default:
		return 0, false
	}
	for i, need := range byWidth {
		if data.Width == 16<<i {
			return need, true
		}
	}
	return 0, false
}

func (c checker) flag(in *typed.Inst) {
	if in.Op == spirv.OpAtomicFlagTestAndSet && !c.WantResult(in, rule.Bool) {
		return
	}
	pointer := c.TypeOf(in.Arg(0))
	if (rule.Int | rule.W32).Fits(pointer.Pointee()) {
		c.storage(in, pointer.Storage)
	} else {
		c.BadOperand(in, 0, "a typed pointer to a 32-bit integer")
	}
}

// storage checks that memory of a storage class has atomics, in SPIR-V and in the environment.
func (c checker) storage(in *typed.Inst, class spirv.StorageClass) {
	var inVulkan, inOpenCL bool
	switch class {
	case spirv.StorageClassWorkgroup:
		inVulkan, inOpenCL = true, true
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPhysicalStorageBuffer,
		spirv.StorageClassImage, spirv.StorageClassTaskPayloadWorkgroupEXT:
		inVulkan = true
	case spirv.StorageClassCrossWorkgroup, spirv.StorageClassDeviceOnlyALTERA, spirv.StorageClassHostOnlyALTERA:
		inOpenCL = true
	case spirv.StorageClassGeneric:
		inOpenCL = c.Env.Release >= 20
	case spirv.StorageClassAtomicCounter, spirv.StorageClassNodePayloadAMDX:
	case spirv.StorageClassFunction, spirv.StorageClassPrivate:
		if class == spirv.StorageClassPrivate || c.Has(spirv.CapabilityShader) {
			c.Report(atomicLocal, in, "%v works on %v memory, which no other invocation shares", in, class)
			return
		}
		inOpenCL = true
	default:
		c.Report(atomicStorage, in, "%v works on %v memory, which has no atomic operations", in, class)
		return
	}
	if c.Vulkan() && !inVulkan || c.OpenCL() && !inOpenCL {
		c.Report(clientStorage, in, "%v works on %v memory, which has no atomic operations in %s",
			in, class, c.Env.Name)
	}
}

func (c checker) controlBarrier(in *typed.Inst) {
	if c.Version < spirv.V1_3 {
		c.RequireStage(barrierStage, in, typed.TessControl|typed.Compute|typed.Kernel|typed.Task|typed.Mesh,
			"before SPIR-V 1.3, OpControlBarrier")
	}
}

func (c checker) splitBarrier(in *typed.Inst) {
	c.RequireStage(barrierStage, in, typed.Compute|typed.Kernel, "").VUID(vuidSplitStage)
}

func (c checker) namedBarrier(in *typed.Inst) {
	switch {
	case in.Op == spirv.OpMemoryNamedBarrier:
		if c.TypeOf(in.Arg(0)).Op != spirv.OpTypeNamedBarrier {
			c.BadOperand(in, 0, "a named barrier")
		}
	case c.Type(in.Type).Op != spirv.OpTypeNamedBarrier:
		c.BadResult(in, "a named barrier")
	default:
		c.WantOperand(in, 0, rule.Int|rule.W32)
	}
}

// The rules of single decorations: what their parameters may be, and what else must hold of their targets.

package annotations

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidPacking      = "VUID-StandaloneSpirv-GLSLShared-04669"
	vuidRoundingMode = "VUID-StandaloneSpirv-FPRoundingMode-04675"
)

var (
	zeroStride = diag.Declare(diag.Rule{
		ID: "zero-stride", Class: diag.Error,
		Doc: "An array's or a matrix's stride is greater than zero.",
	})
	layoutID = diag.Declare(diag.Rule{
		ID: "layout-id", Class: diag.Error,
		Doc: "OffsetIdEXT and ArrayStrideIdEXT take a 32-bit integer constant, and are on a struct or an array " +
			"that holds descriptors.",
	})
	badValue = diag.Declare(diag.Rule{
		ID: "decoration-value", Class: diag.Warning,
		Doc: "A fast-math mode with AllowTransform also has AllowContract and AllowReassoc.",
	})
	oddAlignment = diag.Declare(diag.Rule{
		ID: "odd-alignment", Class: diag.Note,
		Doc: "An Alignment decoration is a power of two. " +
			"SPIR-V allows any other, of which the lowest set bit is taken.",
	})
	notInVulkan = diag.Declare(diag.Rule{
		ID: "decoration-not-in-vulkan", Class: diag.Client, VUIDs: []string{vuidPacking, vuidRoundingMode},
		Doc: "Vulkan takes neither GLSLShared nor GLSLPacked, and of the rounding modes only RTE and RTZ.",
	})
	notInMemoryModel = diag.Declare(diag.Rule{
		ID: "decoration-memory-model", Class: diag.Warning,
		Doc: "Under the Vulkan memory model, memory operands take the place of the Coherent " +
			"and Volatile decorations.",
	})
	roundingUse = diag.Declare(diag.Rule{
		ID: "rounding-mode-use", Class: diag.Warning,
		Doc: "In a shader, a conversion that has an FPRoundingMode is only stored, as 16-bit floats, to a buffer " +
			"or an interface variable.",
	})
)

// inVulkan reports whether a decoration exists in the environment, whatever it is on.
func (c checker) inVulkan(d *typed.Decoration) bool {
	if c.Vulkan() && (d.Kind == spirv.DecorationGLSLShared || d.Kind == spirv.DecorationGLSLPacked) {
		c.Report(notInVulkan, d.At, "%v is decorated %v; Vulkan takes only explicit offsets", d.Target, d.Kind).
			VUID(vuidPacking)
		return false
	}
	return true
}

// parameters holds a well-placed decoration to the rules of its own kind.
func (c checker) parameters(d *typed.Decoration) {
	switch d.Kind {
	case spirv.DecorationArrayStride, spirv.DecorationMatrixStride:
		applies := d.Member == typed.NoMember || c.Type(d.Target).Members[d.Member].Type.StripArrays().IsMatrix()
		if applies && d.Word(0) == 0 {
			c.Report(zeroStride, d.At, "the %v of %s is 0; want a positive stride", d.Kind, c.TargetLabel(d))
		}
	case spirv.DecorationArrayStrideIdEXT, spirv.DecorationOffsetIdEXT:
		c.layoutByID(d)
	case spirv.DecorationAlignment:
		n := d.Word(0)
		if n&(n-1) != 0 {
			c.Report(oddAlignment, d.At, "%v has an Alignment of %d, which is no power of two and counts as %d",
				d.Target, n, n&-n)
		}
	case spirv.DecorationFPFastMathMode:
		const needed = spirv.FPFastMathModeAllowContract | spirv.FPFastMathModeAllowReassoc
		mode := spirv.FPFastMathMode(d.Word(0))
		if mode&spirv.FPFastMathModeAllowTransform != 0 && mode&needed != needed {
			c.Report(badValue, d.At,
				"the fast-math mode of %v is %v; with AllowTransform, want AllowContract and AllowReassoc too",
				d.Target, mode)
		}
	case spirv.DecorationCoherent, spirv.DecorationVolatile:
		if c.MemoryModel == spirv.MemoryModelVulkan {
			c.Report(notInMemoryModel, d.At,
				"%s is decorated %v under the Vulkan memory model; want memory operands on each access",
				c.TargetLabel(d), d.Kind)
		}
	case spirv.DecorationFPRoundingMode:
		c.rounding(d)
	case spirv.DecorationNonWritable, spirv.DecorationNonReadable:
		c.access(d)
	case spirv.DecorationComponent:
		c.component(d)
	}
}

// layoutByID checks an offset or a stride that is given as a constant's id, as it is in a descriptor heap.
func (c checker) layoutByID(d *typed.Decoration) {
	id, t := typed.ID(d.Word(0)), c.Type(d.Target)
	value, known := c.Int(id)
	switch {
	case c.Value(id).Kind != typed.ConstantValue || !(rule.Int | rule.W32).Fits(c.TypeOf(id)):
		c.Report(layoutID, d.At, "the %v of %s is %v, from %v; want a 32-bit integer constant",
			d.Kind, c.TargetLabel(d), c.TypeOf(id), c.Def(id))
	case t.Holds&typed.HoldsOpaque == 0:
		c.Report(layoutID, d.At, "%v is on %v, which holds no descriptor; want a literal Offset or ArrayStride",
			d.Kind, t)
	case d.Kind == spirv.DecorationArrayStrideIdEXT && known && value == 0:
		c.Report(zeroStride, d.At, "the %v of %v is 0; want a positive stride", d.Kind, d.Target)
	}
}

// rounding checks FPRoundingMode. In a shader it is only for a conversion whose result goes straight to memory.
func (c checker) rounding(d *typed.Decoration) {
	def, mode := c.Def(d.Target), spirv.FPRoundingMode(d.Word(0))
	switch {
	case !c.Has(spirv.CapabilityShader):
		c.kernelRounding(d, def)
	case def.Op != spirv.OpFConvert:
		c.misplaced(d, "an OpFConvert")
	case c.Vulkan() && mode != spirv.FPRoundingModeRTE && mode != spirv.FPRoundingModeRTZ:
		c.Report(notInVulkan, d.At, "%v has the rounding mode %v; want RTE or RTZ", d.Target, mode).
			VUID(vuidRoundingMode)
	default:
		for _, user := range c.Users(d.Target) {
			if !c.Faulty(user) && !c.takesRounded(user, d.Target) {
				c.Report(roundingUse, user,
					"%v uses %v, which has a rounding mode; "+
						"want only a store of 16-bit floats to a buffer, an input or an output", user, d.Target).
					Note(d.At, "the mode is given here")
			}
		}
	}
}

// takesRounded reports whether a shader's instruction may use a value that has a rounding mode.
func (c checker) takesRounded(user *typed.Inst, id typed.ID) bool {
	if user.Op != spirv.OpStore {
		return user.Op == spirv.OpFConvert || user.Op.Def().Class == spirv.ClassAnnotation || user.OnlyDescribes()
	}
	switch c.TypeOf(user.Arg(0)).Storage {
	case spirv.StorageClassStorageBuffer, spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassUniform,
		spirv.StorageClassPushConstant, spirv.StorageClassInput, spirv.StorageClassOutput:
		return (rule.Float | rule.W16 | rule.Lanes).Fits(c.TypeOf(id))
	}
	return false
}

func (c checker) kernelRounding(d *typed.Decoration, def *typed.Inst) {
	isSqrt := def.IsExtInst() && def.Name() == "sqrt"
	switch {
	case def.Op == spirv.OpFConvert,
		def.Op == spirv.OpConvertFToU,
		def.Op == spirv.OpConvertFToS,
		def.Op == spirv.OpConvertSToF,
		def.Op == spirv.OpConvertUToF:
	case def.Op != spirv.OpFDiv && !isSqrt:
		c.misplaced(d, "a conversion to or from a float")
	case !c.Has(spirv.CapabilityRoundedDivideSqrtINTEL):
		c.misplaced(d, "a conversion, or the capability RoundedDivideSqrtINTEL")
	}
}

// access checks that NonWritable or NonReadable is on memory that could otherwise be written and read.
func (c checker) access(d *typed.Decoration) {
	def := c.Def(d.Target)
	if d.Member != typed.NoMember || def.Op == spirv.OpRawAccessChainNV {
		return
	}
	t := c.DataType(d.Target)
	writing := d.Kind == spirv.DecorationNonWritable
	if t.IsArray() {
		t = t.Elem
	}
	fits := false
	switch c.TypeOf(d.Target).Storage {
	case spirv.StorageClassStorageBuffer, spirv.StorageClassTileAttachmentQCOM:
		fits = true
	case spirv.StorageClassUniform:
		fits = t.IsBlock() || t.IsNone()
		if def.Op == spirv.OpBufferPointerEXT && writing {
			c.misplaced(d, "a pointer to a storage buffer, because a uniform buffer is never written")
			return
		}
	case spirv.StorageClassUniformConstant:
		image, _ := t.Image()
		fits = t.Op == spirv.OpTypeImage && image.Sampled == 2 || t.Op == spirv.OpTypeTensorARM || t.IsNone()
	case spirv.StorageClassPrivate, spirv.StorageClassFunction:
		fits = writing && def.Op.IsVariable() && c.Version >= spirv.V1_4
	}
	if !fits {
		want := "a storage image, a tensor, a uniform block or a storage buffer"
		if writing {
			want += ", or from SPIR-V 1.4 a Private or Function variable"
		}
		c.Report(wrongTarget, d.At, "%v is on %v, which is %v; want %s", d.Kind, d.Target, c.TypeOf(d.Target), want).
			Note(def, "it is defined here")
	}
}

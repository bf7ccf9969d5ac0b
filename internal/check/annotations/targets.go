// Each decoration is defined for some kinds of target. placementOf is the table of that. In Vulkan, some are also
// limited to variables of certain storage classes.

package annotations

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidLocationClass      = "VUID-StandaloneSpirv-Location-06672"
	vuidBindingClass       = "VUID-StandaloneSpirv-DescriptorSet-06491"
	vuidAttachmentClass    = "VUID-StandaloneSpirv-InputAttachmentIndex-06678"
	vuidInterpolationClass = "VUID-StandaloneSpirv-Flat-04670"
	vuidPerVertexClass     = "VUID-StandaloneSpirv-PerVertexKHR-06777"
)

var (
	wrongTarget = diag.Declare(diag.Rule{
		ID: "decoration-target", Class: diag.Warning,
		Doc: "A decoration is on the kind of id, or member, that it is defined for. " +
			"Anywhere else it means nothing, and is ignored.",
	})
	wrongClass = diag.Declare(diag.Rule{
		ID: "decoration-storage-class", Class: diag.Client,
		VUIDs: []string{
			vuidLocationClass, vuidBindingClass, vuidAttachmentClass, vuidInterpolationClass, vuidPerVertexClass,
		},
		Doc: "In Vulkan, a decoration that ties a variable to an interface or a descriptor is on a variable of " +
			"that storage class.",
	})
)

// target is a kind of id that a decoration is for.
type target uint8

const (
	anyID target = iota
	noID
	structType
	stridedType
	variable
	memoryObject
	specConstant
	notType
	object
	wrapping
	matrixConversion
	byteArray
)

var targetNames = [...]string{
	anyID:        "a whole id",
	noID:         "a member of a struct",
	structType:   "a struct type",
	stridedType:  "an array or pointer type",
	variable:     "a variable",
	memoryObject: "a variable or a pointer parameter",
	specConstant: "a scalar specialisation constant",
	notType:      "a value, a function or a member, and not a type",
	object:       "a value that is not void",
	wrapping: "an integer addition, subtraction, multiplication, negation or left shift, " +
		"or an extended instruction",
	matrixConversion: "a conversion of a cooperative matrix",
	byteArray:        "an array type of 8-bit integers",
}

// placement says where a decoration may stand.
type placement struct {
	id     target
	member bool
	// grouped holds the targets of groups to id too.
	// Otherwise a group may reach ids that only some of its decorations suit.
	grouped bool
}

func placementOf(kind spirv.Decoration) placement {
	switch kind {
	case spirv.DecorationRowMajor, spirv.DecorationColMajor, spirv.DecorationMatrixStride, spirv.DecorationOffsetIdEXT:
		return placement{id: noID, member: true}
	case spirv.DecorationBlock, spirv.DecorationBufferBlock:
		return placement{id: structType, grouped: true}
	case spirv.DecorationGLSLShared, spirv.DecorationGLSLPacked, spirv.DecorationCPacked:
		return placement{id: structType}
	case spirv.DecorationArrayStride, spirv.DecorationArrayStrideIdEXT:
		return placement{id: stridedType}
	case spirv.DecorationSpecId:
		return placement{id: specConstant}
	case spirv.DecorationLocation:
		return placement{id: variable, member: true, grouped: true}
	case spirv.DecorationInvariant:
		return placement{id: variable, member: true}
	case spirv.DecorationConstant, spirv.DecorationIndex, spirv.DecorationBinding, spirv.DecorationDescriptorSet,
		spirv.DecorationInputAttachmentIndex:
		return placement{id: variable}
	case spirv.DecorationComponent, spirv.DecorationNonWritable, spirv.DecorationNonReadable:
		return placement{id: memoryObject, member: true, grouped: true}
	case spirv.DecorationNoPerspective, spirv.DecorationFlat, spirv.DecorationPatch, spirv.DecorationCentroid,
		spirv.DecorationSample, spirv.DecorationRestrict, spirv.DecorationVolatile, spirv.DecorationCoherent,
		spirv.DecorationXfbBuffer, spirv.DecorationXfbStride, spirv.DecorationStream, spirv.DecorationPerPrimitiveEXT:
		return placement{id: memoryObject, member: true}
	case spirv.DecorationAliased, spirv.DecorationRestrictPointer, spirv.DecorationAliasedPointer:
		return placement{id: memoryObject}
	case spirv.DecorationRelaxedPrecision:
		return placement{id: notType, member: true, grouped: true}
	case spirv.DecorationUniform, spirv.DecorationUniformId:
		return placement{id: object, grouped: true}
	case spirv.DecorationNoSignedWrap, spirv.DecorationNoUnsignedWrap:
		return placement{id: wrapping, grouped: true}
	case spirv.DecorationUTFEncodedKHR:
		return placement{id: byteArray, member: true}
	case spirv.DecorationCooperativeMatrixTransposeEXT:
		return placement{id: matrixConversion}
	case spirv.DecorationSaturatedConversion, spirv.DecorationFuncParamAttr, spirv.DecorationFPRoundingMode,
		spirv.DecorationFPFastMathMode, spirv.DecorationLinkageAttributes, spirv.DecorationNoContraction,
		spirv.DecorationAlignment, spirv.DecorationMaxByteOffset, spirv.DecorationAlignmentId,
		spirv.DecorationMaxByteOffsetId, spirv.DecorationNonUniform, spirv.DecorationCounterBuffer:
		return placement{}
	}
	return placement{member: true}
}

// suits reports whether def defines the kind of id that is wanted.
func (c checker) suits(want target, def *typed.Inst) bool {
	op := def.Op
	switch want {
	case structType:
		return op == spirv.OpTypeStruct
	case stridedType:
		return c.Type(def.ID).IsArray() || c.Type(def.ID).IsPointer() || op == spirv.OpTypeNodePayloadArrayAMDX
	case variable:
		return op.IsVariable()
	case memoryObject:
		declares := op.IsVariable() || op == spirv.OpFunctionParameter || op == spirv.OpRawAccessChainNV ||
			op == spirv.OpBufferPointerEXT
		return declares && c.Type(def.Type).IsPointer()
	case specConstant:
		return op == spirv.OpSpecConstant || op == spirv.OpSpecConstantTrue || op == spirv.OpSpecConstantFalse ||
			op == spirv.OpSpecConstantDataKHR
	case notType:
		return !op.IsType()
	case object:
		return def.Type != 0 && !c.Type(def.Type).IsVoid()
	case wrapping:
		return op == spirv.OpIAdd || op == spirv.OpISub || op == spirv.OpIMul || op == spirv.OpShiftLeftLogical ||
			op == spirv.OpSNegate || def.IsExtInst()
	case byteArray:
		return c.Type(def.ID).IsArray() && (rule.Int | rule.W8).Fits(c.Type(def.ID).Elem)
	case matrixConversion:
		return (op.Def().Class == spirv.ClassConversion || op == spirv.OpCooperativeMatrixConvertNV) &&
			c.Type(def.Type).IsCooperativeMatrix()
	}
	return want == anyID
}

// placed judges a decoration's target, and reports whether the decoration means something there.
func (c checker) placed(d *typed.Decoration) bool {
	def, where := c.Def(d.Target), placementOf(d.Kind)
	switch {
	case def.Op == spirv.OpDecorationGroup: // only these are wrong whatever the group is applied to
		return d.Kind == spirv.DecorationFPFastMathMode || d.Kind == spirv.DecorationCoherent ||
			d.Kind == spirv.DecorationVolatile
	case d.Member != typed.NoMember:
		if !where.member && (where.grouped || !viaGroup(d)) {
			c.Report(wrongTarget, d.At, "%v is on %s; want %s", d.Kind, c.TargetLabel(d), targetNames[where.id])
		}
		return where.member
	case c.suits(where.id, def):
		return !c.Vulkan() || c.storageClass(d)
	case where.grouped || !viaGroup(d):
		c.misplaced(d, targetNames[where.id])
	}
	return false
}

func (c checker) misplaced(d *typed.Decoration, want string) {
	def := c.Def(d.Target)
	c.Report(wrongTarget, d.At, "%v is on %v, which comes from %v; want %s", d.Kind, d.Target, def, want).
		Note(def, "it is defined here")
}

// classSet lists the storage classes that Vulkan allows a decoration in.
type classSet struct {
	vuid, name string
	classes    []spirv.StorageClass
}

var (
	locatedClasses = classSet{
		vuidLocationClass, "Input, Output, TileImageEXT or a class of ray tracing",
		[]spirv.StorageClass{
			spirv.StorageClassInput, spirv.StorageClassOutput, spirv.StorageClassTileImageEXT,
			spirv.StorageClassRayPayloadKHR, spirv.StorageClassIncomingRayPayloadKHR,
			spirv.StorageClassCallableDataKHR, spirv.StorageClassIncomingCallableDataKHR,
			spirv.StorageClassHitAttributeKHR, spirv.StorageClassShaderRecordBufferKHR,
			spirv.StorageClassHitObjectAttributeNV, spirv.StorageClassHitObjectAttributeEXT,
		},
	}
	boundClasses = classSet{
		vuidBindingClass, "Uniform, UniformConstant, StorageBuffer or TileAttachmentQCOM",
		[]spirv.StorageClass{
			spirv.StorageClassUniform, spirv.StorageClassUniformConstant,
			spirv.StorageClassStorageBuffer, spirv.StorageClassTileAttachmentQCOM,
		},
	}
	interpolatedClasses = classSet{
		vuidInterpolationClass, "Input or Output",
		[]spirv.StorageClass{spirv.StorageClassInput, spirv.StorageClassOutput},
	}
	attachmentClasses = classSet{
		vuidAttachmentClass, "UniformConstant", []spirv.StorageClass{spirv.StorageClassUniformConstant},
	}
	perVertexClasses = classSet{vuidPerVertexClass, "Input", []spirv.StorageClass{spirv.StorageClassInput}}
	indexedClasses   = classSet{"", "Output", []spirv.StorageClass{spirv.StorageClassOutput}}
)

// storageClass checks the storage class of a decorated variable, and reports whether it is allowed.
func (c checker) storageClass(d *typed.Decoration) bool {
	var set *classSet
	switch d.Kind {
	case spirv.DecorationLocation, spirv.DecorationComponent:
		set = &locatedClasses
	case spirv.DecorationBinding, spirv.DecorationDescriptorSet:
		set = &boundClasses
	case spirv.DecorationFlat, spirv.DecorationNoPerspective, spirv.DecorationCentroid, spirv.DecorationSample:
		set = &interpolatedClasses
	case spirv.DecorationInputAttachmentIndex:
		set = &attachmentClasses
	case spirv.DecorationPerVertexKHR:
		set = &perVertexClasses
	case spirv.DecorationIndex:
		set = &indexedClasses
	default:
		return true
	}
	pointer := c.TypeOf(d.Target)
	if !pointer.IsPointer() {
		c.Report(wrongClass, d.At, "%v is on %v, which is no variable; want one of the storage class %s",
			d.Kind, d.Target, set.name).
			VUID(set.vuid)
		return false
	}
	if slices.Contains(set.classes, pointer.Storage) {
		return true
	}
	// At the variable, so that one wrong storage class gives one finding.
	c.Report(wrongClass, c.Def(d.Target), "%v is decorated %v and has the storage class %v; want %s",
		d.Target, d.Kind, pointer.Storage, set.name).
		VUID(set.vuid).Note(d.At, "it is decorated here")
	return false
}

// A variable's storage class decides where it may be declared, what it may hold, and whether it may have an
// initializer.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	variableStorage = diag.Declare(diag.Rule{
		ID: "variable-storage-class", Class: diag.Error, Spoils: true,
		Doc: "A variable has the storage class of its pointer type. That is Function exactly when the variable is " +
			"inside a function, and never Generic or PhysicalStorageBuffer.",
	})
	variableType = diag.Declare(diag.Rule{
		ID: "variable-type", Class: diag.Error, VUIDs: []string{vuidTileImage},
		Doc: "A variable holds a type that its storage class can hold. Memory that the host sees holds no Boolean; " +
			"cooperative matrices live in Function or Private memory; TileImageEXT holds tile images; " +
			"and an untyped Function, Private or Workgroup variable names a data type.",
	})
	interfaceBool = diag.Declare(diag.Rule{
		ID: "interface-bool", Class: diag.Warning, VUID: standalone + "Input-07290",
		Doc: "An Input or Output variable holds a Boolean only as a built-in.",
	})
	smallVariable = diag.Declare(diag.Rule{
		ID: "small-type-storage", Class: diag.Warning,
		Doc: "A shader without Int8, Int16 or Float16 keeps such numbers only in a storage class whose 8-bit or " +
			"16-bit storage capability it declares. Floats narrower than a byte live in Function or Private memory.",
	})
	clientVariable = diag.Declare(diag.Rule{
		ID: "variable-environment", Class: diag.Client,
		VUIDs: []string{vuidHandle, vuidUntyped, vuidUntypedHeap, vuidLongVector, vuidSpecVector},
		Doc: "In Vulkan, a UniformConstant variable holds a handle or an array of handles, an untyped variable " +
			"names its data type unless it is a descriptor heap, and cooperative vectors live in Function or Private " +
			"memory. Vectors of more than four components stay out of the interfaces between stages, and those of " +
			"specialisable length out of explicitly laid out memory.",
	})
	tileAttachment = diag.Declare(diag.Rule{
		ID: "tile-attachment", Class: diag.Client,
		VUIDs: []string{vuidTileDim, vuidTileSampled, vuidTileBinding, vuidTileQuery},
		Doc: "A TileAttachmentQCOM variable is a 2D image whose Sampled operand is 1 or 2. " +
			"It has a DescriptorSet and a Binding, and is not queried.",
	})
	badInitializer = diag.Declare(diag.Rule{
		ID: "initializer", Class: diag.Error, VUIDs: []string{vuidInitializer},
		Doc: "A variable's initializer is a constant or a module-scope variable, of the type that the variable " +
			"holds. Input, task payload and hit object attribute variables have none.",
	})
	undefInitializer = diag.Declare(diag.Rule{
		ID: "initializer-undef", Class: diag.Warning,
		Doc: "A variable's initializer is not OpUndef. The variable is left uninitialised.",
	})
	clientInitializer = diag.Declare(diag.Rule{
		ID: "initializer-environment", Class: diag.Client, VUIDs: []string{vuidInitializer, vuidNullInitializer},
		Doc: "In Vulkan, only Output, Private, Function and Workgroup variables have initializers, and that of a " +
			"Workgroup variable is OpConstantNull.",
	})
)

const (
	vuidHandle          = standalone + "UniformConstant-04655"
	vuidUntyped         = standalone + "OpUntypedVariableKHR-11167"
	vuidUntypedHeap     = standalone + "OpUntypedVariableKHR-11347"
	vuidLongVector      = standalone + "Type-12297"
	vuidSpecVector      = standalone + "Function-12294"
	vuidTileImage       = standalone + "None-08724"
	vuidTileDim         = standalone + "OpTypeImage-10693"
	vuidTileSampled     = standalone + "OpTypeImage-10694"
	vuidTileBinding     = standalone + "TileAttachmentQCOM-10695"
	vuidTileQuery       = standalone + "TileAttachmentQCOM-10697"
	vuidInitializer     = standalone + "OpVariable-04651"
	vuidNullInitializer = standalone + "OpVariable-04734"
)

func isLocal(class spirv.StorageClass) bool {
	return class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate
}

func (c *checker) variable(in *typed.Inst) {
	class, data := spirv.StorageClass(in.Word(0)), c.DataType(in.ID)
	if !c.declaration(in, class) {
		return
	}
	if data.IsNone() {
		c.withoutDataType(in, class)
		return
	}
	if typed.Initializer(in) != 0 {
		c.initializer(in, class, data)
	}
	if !isLocal(class) {
		c.sharedContents(in, class, data)
	}
	c.smallContents(in, class, data)
}

// declaration checks a variable's type and storage class, and reports whether they are sound.
func (c *checker) declaration(in *typed.Inst, class spirv.StorageClass) bool {
	pointer := c.Type(in.Type)
	inside := c.FunctionOf(in) != nil
	switch {
	case in.Op == spirv.OpVariable && pointer.Op != spirv.OpTypePointer:
		return c.BadResult(in, "a typed pointer")
	case in.Op == spirv.OpUntypedVariableKHR && pointer.Op != spirv.OpTypeUntypedPointerKHR:
		return c.BadResult(in, "an untyped pointer")
	case in.Op == spirv.OpUntypedVariableKHR && in.Arg(1) != 0 && c.Type(in.Arg(1)).IsNone():
		return c.BadOperand(in, 1, "a type")
	case class == spirv.StorageClassGeneric || class == spirv.StorageClassPhysicalStorageBuffer:
		c.Report(variableStorage, in, "%v is declared in %v, which has pointers but no variables", in.ID, class)
	case inside && class != spirv.StorageClassFunction:
		c.Report(variableStorage, in, "%v is declared in %v inside a function; want Function", in.ID, class)
	case !inside && class == spirv.StorageClassFunction:
		c.Report(variableStorage, in, "%v is declared in Function outside any function", in.ID)
	case class != pointer.Storage:
		c.Report(variableStorage, in, "%v is declared in %v, but its type is %v", in.ID, class, pointer)
	default:
		return true
	}
	return false
}

// withoutDataType checks an untyped variable that does not say what it holds.
func (c *checker) withoutDataType(in *typed.Inst, class spirv.StorageClass) {
	switch {
	case in.Op == spirv.OpVariable: // its pointee is only declared forward
	case isLocal(class) || class == spirv.StorageClassWorkgroup:
		c.Report(variableType, in, "%v names no data type; a %v variable needs one", in.ID, class)
	case !c.Vulkan():
	case class != spirv.StorageClassUniformConstant:
		c.Report(clientVariable, in, "%v names no data type; in Vulkan a %v variable needs one", in.ID, class).
			VUID(vuidUntyped)
	case !c.isBuiltIn(in.ID, spirv.BuiltInSamplerHeapEXT) && !c.isBuiltIn(in.ID, spirv.BuiltInResourceHeapEXT):
		c.Report(clientVariable, in,
			"%v names no data type; in Vulkan only SamplerHeapEXT and ResourceHeapEXT go without", in.ID).
			VUID(vuidUntypedHeap)
	}
}

func (c *checker) isBuiltIn(id typed.ID, which spirv.BuiltIn) bool {
	d := c.Decoration(id, spirv.DecorationBuiltIn)
	return d != nil && spirv.BuiltIn(d.Word(0)) == which
}

func (c *checker) initializer(in *typed.Inst, class spirv.StorageClass, data *typed.Type) {
	id := typed.Initializer(in)
	kind, def := c.Value(id).Kind, c.Def(id)
	isGlobal := kind == typed.VariableValue && c.FunctionOf(def) == nil
	switch {
	case kind != typed.ConstantValue && kind != typed.UndefValue && !isGlobal:
		c.Report(badInitializer, in, "the initializer of %v comes from %v; want a constant or a module-scope variable",
			in.ID, def)
	case c.TypeOf(id) != data:
		c.Report(badInitializer, in, "the initializer of %v is %v; want %v", in.ID, c.TypeOf(id), data)
	case kind == typed.UndefValue:
		c.Report(undefInitializer, in, "the initializer of %v is OpUndef; want a constant, or none", in.ID)
	case isLocal(class) || class == spirv.StorageClassOutput:
	case c.Vulkan() && class == spirv.StorageClassWorkgroup:
		if def.Op != spirv.OpConstantNull {
			c.Report(clientInitializer, in,
				"the initializer of %v comes from %v; in Vulkan, Workgroup takes only OpConstantNull", in.ID, def).
				VUID(vuidNullInitializer)
		}
	case filledElsewhere(class):
		c.Report(badInitializer, in, "%v has an initializer; a %v variable has none", in.ID, class).
			VUID(vuidInitializer)
	case c.Vulkan():
		c.Report(clientInitializer, in, "%v has an initializer; in Vulkan a %v variable has none", in.ID, class).
			VUID(vuidInitializer)
	}
}

// filledElsewhere reports whether another stage, or the pipeline, gives memory of a storage class its contents.
func filledElsewhere(class spirv.StorageClass) bool {
	return class == spirv.StorageClassInput || class == spirv.StorageClassTaskPayloadWorkgroupEXT ||
		class == spirv.StorageClassHitObjectAttributeNV || class == spirv.StorageClassHitObjectAttributeEXT
}

// sharedContents checks what a variable holds outside Function and Private memory.
func (c *checker) sharedContents(in *typed.Inst, class spirv.StorageClass, data *typed.Type) {
	if data.Holds&typed.HoldsBool != 0 {
		c.booleans(in, class, data)
	}
	if data.Holds&typed.HoldsCooperativeMatrix != 0 {
		c.Report(variableType, in, "%v holds a cooperative matrix in %v; want Function or Private", in.ID, class)
	}
	if c.Vulkan() && (data.Holds&typed.HoldsVectorID != 0 || c.Has(spirv.CapabilityLongVectorEXT)) {
		c.longVectors(in, class, data)
	}
	if data.Holds&typed.HoldsOtherNumber != 0 && c.contentsOf(data)&hasSubByteFloat != 0 {
		c.Report(smallVariable, in, "%v holds a float narrower than a byte in %v; want Function or Private",
			in.ID, class)
	}
	element := data.StripArrays()
	switch class {
	case spirv.StorageClassUniformConstant:
		if data.IsArray() {
			element = data.Elem
		}
		if c.Vulkan() && !isHandle(element) && element.Op != spirv.OpTypeTensorARM {
			c.Report(clientVariable, in,
				"%v holds %v; in Vulkan, UniformConstant holds an image, a sampler, an acceleration structure, a "+
					"tensor, or an array of one",
				in.ID, data).
				VUID(vuidHandle)
		}
	case spirv.StorageClassTileImageEXT:
		image, _ := element.Image()
		if element.Op != spirv.OpTypeImage || image.Dim != spirv.DimTileImageDataEXT {
			c.Report(variableType, in, "%v holds %v; TileImageEXT holds only images whose Dim is TileImageDataEXT",
				in.ID, data).
				VUID(vuidTileImage)
		}
	case spirv.StorageClassTileAttachmentQCOM:
		c.tileAttachment(in, data)
	}
}

func (c *checker) longVectors(in *typed.Inst, class spirv.StorageClass, data *typed.Type) {
	laidOut := isBuffer(class) ||
		class == spirv.StorageClassPushConstant ||
		class == spirv.StorageClassShaderRecordBufferKHR ||
		class == spirv.StorageClassWorkgroup && data.IsBlock()
	held := c.contentsOf(data)
	switch {
	case !c.Has(spirv.CapabilityLongVectorEXT):
		c.Report(clientVariable, in, "%v holds a cooperative vector in %v; Vulkan needs Function or Private",
			in.ID, class)
	case held&hasSpecVector != 0 && laidOut:
		c.Report(clientVariable, in,
			"%v holds a vector whose length can be specialised; Vulkan has none in explicitly laid out memory", in.ID).
			VUID(vuidSpecVector)
	case held&hasLongVector != 0 && !laidOut && class != spirv.StorageClassWorkgroup:
		c.Report(clientVariable, in, "%v holds a vector of more than four components; Vulkan has none in %v",
			in.ID, class).
			VUID(vuidLongVector)
	}
}

// booleans checks a variable that holds a Boolean, which has no layout and so cannot be seen from outside.
func (c *checker) booleans(in *typed.Inst, class spirv.StorageClass, data *typed.Type) {
	switch class {
	case spirv.StorageClassWorkgroup, spirv.StorageClassCrossWorkgroup, spirv.StorageClassUniformConstant,
		spirv.StorageClassRayPayloadKHR, spirv.StorageClassIncomingRayPayloadKHR, spirv.StorageClassHitAttributeKHR,
		spirv.StorageClassCallableDataKHR, spirv.StorageClassIncomingCallableDataKHR,
		spirv.StorageClassTaskPayloadWorkgroupEXT, spirv.StorageClassHitObjectAttributeNV,
		spirv.StorageClassHitObjectAttributeEXT, spirv.StorageClassNodePayloadAMDX:
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		if !c.Decorated(in.ID, spirv.DecorationBuiltIn) && c.contentsOf(data)&hasUserBool != 0 {
			c.Report(interfaceBool, in, "%v holds a Boolean in %v, and is no built-in", in.ID, class)
		}
	default:
		c.Report(variableType, in, "%v holds a Boolean, which has no size or layout in %v", in.ID, class)
	}
}

// smallContents checks that numbers which a shader may only store are in memory that its capabilities cover.
func (c *checker) smallContents(in *typed.Inst, class spirv.StorageClass, data *typed.Type) {
	// A variable that holds a pointer answers for what that points to. Pointers may form a cycle.
	for range typed.MaxTypeDepth {
		if data.Op != spirv.OpTypePointer {
			break
		}
		class, data = data.Storage, data.Elem
	}
	bits8, bits16 := c.storageOnly(data)
	if !bits8 && !bits16 {
		return
	}
	for8, for16 := smallStorage(class)
	if class == spirv.StorageClassUniform && data.StripArrays().BufferBlock {
		for8, for16 = smallStorage(spirv.StorageClassStorageBuffer)
	}
	if bits16 {
		c.wantStorageCapability(in, class, 16, for16)
	}
	if bits8 {
		c.wantStorageCapability(in, class, 8, for8)
	}
}

// wantStorageCapability requires the capability that puts numbers of a width in a storage class. Zero stands for none.
func (c *checker) wantStorageCapability(in *typed.Inst, class spirv.StorageClass, width int, need spirv.Capability) {
	switch {
	case need == 0:
		c.Report(smallVariable, in, "%v holds %d-bit numbers in %v, which needs the capability to compute with them",
			in.ID, width, class)
	case !c.Has(need):
		c.Report(smallVariable, in, "%v holds %d-bit numbers in %v, which needs the %v capability",
			in.ID, width, class, need)
	}
}

func (c *checker) tileAttachment(in *typed.Inst, data *typed.Type) {
	image, _ := data.Image()
	if data.Op == spirv.OpTypeImage && image.Dim != spirv.Dim2D {
		c.Report(tileAttachment, in, "the tile attachment %v has the Dim %v; want 2D", in.ID, image.Dim).
			VUID(vuidTileDim)
	} else if data.Op == spirv.OpTypeImage && image.Sampled == 0 && !c.Vulkan() { // Vulkan refuses the type itself
		c.Report(tileAttachment, in, "the tile attachment %v has Sampled 0; want 1 or 2", in.ID).VUID(vuidTileSampled)
	}
	if !c.Decorated(in.ID, spirv.DecorationDescriptorSet) || !c.Decorated(in.ID, spirv.DecorationBinding) {
		c.Report(tileAttachment, in, "the tile attachment %v needs both a DescriptorSet and a Binding", in.ID).
			VUID(vuidTileBinding)
	}
	for _, load := range c.Users(in.ID) {
		if load.Op != spirv.OpLoad {
			continue
		}
		for _, use := range c.Users(load.ID) {
			if use.Op >= spirv.OpImageQueryFormat && use.Op <= spirv.OpImageQuerySamples {
				c.Report(tileAttachment, in, "the tile attachment %v is queried", in.ID).VUID(vuidTileQuery).
					Note(use, "here")
			}
		}
	}
}

// Loads, stores and copies. Each moves exactly the type that its pointer points to, and only to memory that can be
// written.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	twinTypes = diag.Declare(diag.Rule{
		ID: "access-twin-types", Class: diag.Warning,
		Doc: "A load, store or copy moves exactly the type that its pointer points to. Another type of the same " +
			"shape is moved part by part. With --relax-struct-store, a store may take a struct of the same layout.",
	})
	unsized = diag.Declare(diag.Rule{
		ID: "access-unsized", Class: diag.Error,
		Doc: "A load moves no runtime array. " +
			"A copy has a size: that of a typed pointer's data, or a Size operand that is above zero.",
	})
	readOnly = diag.Declare(diag.Rule{
		ID: "store-read-only", Class: diag.Error, VUIDs: []string{vuidHitStore},
		Doc: "Nothing is stored or copied to UniformConstant, Input, PushConstant or ShaderRecordBufferKHR memory. " +
			"Only an intersection shader stores to HitAttributeKHR.",
	})
	clientStore = diag.Declare(diag.Rule{
		ID: "store-environment", Class: diag.Client, VUIDs: []string{vuidUniformStore, vuidHandleStore},
		Doc: "In Vulkan, no store, copy or atomic changes a Uniform Block, and no image, sampler or acceleration " +
			"structure is stored or copied anywhere.",
	})
	uniformAtomic = diag.Declare(diag.Rule{
		ID: "atomic-uniform-block", Class: diag.Warning,
		Doc: "An atomic instruction works on Uniform memory only in a BufferBlock.",
	})
	smallAccess = diag.Declare(diag.Rule{
		ID: "small-type-access", Class: diag.Warning, VUIDs: []string{vuidCopySize},
		Doc: "A shader that can only store 8-bit or 16-bit numbers loads and stores them as scalars, vectors or " +
			"matrices, and does not copy them. " +
			"A sized copy moves whole 32-bit words, unless both storage classes allow narrower access.",
	})
)

const (
	vuidHitStore     = standalone + "HitAttributeKHR-04703"
	vuidUniformStore = standalone + "Uniform-06925"
	vuidHandleStore  = standalone + "OpTypeImage-06924"
	vuidCopySize     = "VUID-RuntimeSpirv-Size-11165"
)

func (c *checker) load(in *typed.Inst) {
	pointer, ok := c.wantAccessible(in)
	data := c.Type(in.Type)
	if !ok || !c.yields(in, pointer, data) {
		return
	}
	if data.Holds&typed.HoldsRuntimeArray != 0 && !c.Relax.BeforeHLSLLegalization {
		c.Report(unsized, in, "%v loads %v, which holds a runtime array", in, data)
		return
	}
	c.memoryOperand(in, 1, access{reads: pointer, data: data})
	c.smallValue(in, data)
	if pointer.Storage == spirv.StorageClassOutput {
		c.readsOutput(in)
	}
	if pointer.Storage == spirv.StorageClassUniformConstant && c.Has(spirv.CapabilityDescriptorHeapEXT) {
		c.descriptorLoad(in, data)
	}
}

func (c *checker) readsOutput(in *typed.Inst) {
	f := c.FunctionOf(in)
	if f != nil && f.Stages&typed.MeshEXT != 0 {
		c.Report(meshOutputRead, in, "%v reads Output memory; a MeshEXT entry point only writes it", in)
	}
}

// wantAccessible returns the type of the pointer that a load or a store goes through.
func (c *checker) wantAccessible(in *typed.Inst) (pointer *typed.Type, ok bool) {
	pointer, ok = c.wantPointer(in, 0)
	return pointer, ok && c.leadsToMemory(in, 0)
}

// leadsToMemory reports a logical pointer that is OpUndef, and returns whether the operand is none.
func (c *checker) leadsToMemory(in *typed.Inst, word int) bool {
	if c.Addressing == spirv.AddressingModelLogical && c.Value(in.Arg(word)).Kind == typed.UndefValue {
		c.Report(rule.OperandType, in, "%s of %v is OpUndef; want a logical pointer that leads to a variable",
			c.OperandName(in, word), in)
		return false
	}
	return true
}

// yields checks a load's result against its pointer.
func (c *checker) yields(in *typed.Inst, pointer, data *typed.Type) bool {
	switch {
	case !isData(data):
		return c.BadResult(in, "a type of data")
	case pointer.Elem == data || pointer.Op != spirv.OpTypePointer:
	case c.compare(pointer.Elem, data) == unlike:
		return c.BadResult(in, "%v, which %v points to", pointer.Elem, in.Arg(0))
	default:
		c.reportTwins(in, data, pointer.Elem)
	}
	return true
}

func (c *checker) reportTwins(in *typed.Inst, moved, pointee *typed.Type) {
	c.Report(twinTypes, in,
		"%v moves the type %v through a pointer to %v, which has the same shape but is another type",
		in, moved.ID, pointee.ID)
}

func (c *checker) store(in *typed.Inst) {
	pointer, ok := c.wantAccessible(in)
	if !ok || !c.writable(in, 0, pointer) || !c.takes(in, pointer) {
		return
	}
	data := c.TypeOf(in.Arg(1))
	c.memoryOperand(in, 2, access{writes: pointer, data: data})
	c.smallValue(in, data)
	if data.Holds&typed.HoldsOpaque != 0 {
		c.storesNoHandle(in, data)
	}
}

func (c *checker) storesNoHandle(in *typed.Inst, data *typed.Type) {
	if c.Vulkan() && !c.Relax.BeforeHLSLLegalization && c.contentsOf(data)&hasHandle != 0 {
		c.Report(clientStore, in, "%v stores %v; in Vulkan a handle cannot be stored", in, data).VUID(vuidHandleStore)
	}
}

// takes checks a store's object against its pointer.
func (c *checker) takes(in *typed.Inst, pointer *typed.Type) bool {
	data := c.TypeOf(in.Arg(1))
	switch {
	case pointer.Op == spirv.OpTypePointer && !isData(pointer.Elem):
		return c.BadOperand(in, 0, "a pointer to data")
	case !isData(data):
		return c.BadOperand(in, 1, "a value")
	case pointer.Elem == data || pointer.Op != spirv.OpTypePointer:
		return true
	}
	like := c.compare(pointer.Elem, data)
	switch {
	case like == unlike:
		return c.BadOperand(in, 1, "%v, which %v points to", pointer.Elem, in.Arg(0))
	case like != sameLayout || !c.Relax.StructStore || !data.IsStruct():
		c.reportTwins(in, data, pointer.Elem)
	}
	return true
}

// writable checks that the memory behind an operand can be written.
func (c *checker) writable(in *typed.Inst, word int, pointer *typed.Type) bool {
	switch pointer.Storage {
	case spirv.StorageClassUniformConstant, spirv.StorageClassInput, spirv.StorageClassPushConstant,
		spirv.StorageClassShaderRecordBufferKHR:
		c.Report(readOnly, in, "%v writes to %v memory, which is read-only", in, pointer.Storage)
		return false
	case spirv.StorageClassHitAttributeKHR:
		f := c.FunctionOf(in)
		if f != nil && f.Stages&(typed.AnyHit|typed.ClosestHit) != 0 {
			c.Report(readOnly, in, "%v writes to HitAttributeKHR memory, which is read-only outside IntersectionKHR",
				in).
				VUID(vuidHitStore)
			return false
		}
	case spirv.StorageClassUniform:
		root := c.Value(in.Arg(word)).Root
		if c.Vulkan() && c.DataType(root).StripArrays().Block {
			c.Report(clientStore, in, "%v writes to %v; in Vulkan a Uniform Block is read-only", in, root).
				VUID(vuidUniformStore)
		}
	}
	return true
}

// atomic checks that an atomic instruction keeps out of uniform buffers. Package atomics has its other rules.
func (c *checker) atomic(in *typed.Inst) {
	pointer, root := c.TypeOf(in.Arg(0)), c.Value(in.Arg(0)).Root
	switch {
	case pointer.Storage != spirv.StorageClassUniform || !c.DataType(root).StripArrays().Block:
	case c.Vulkan() && in.Op != spirv.OpAtomicLoad:
		c.writable(in, 0, pointer)
	default:
		c.Report(uniformAtomic, in, "%v works on %v, which is a Uniform Block; want a BufferBlock or a StorageBuffer",
			in, root)
	}
}

// extended checks the pointer through which Modf and Frexp give their second result.
func (c *checker) extended(in *typed.Inst) {
	const word = 3
	if in.Set == spirv.SetGLSL && rule.EffectOf(in, word) == rule.Writes && c.TypeOf(in.Arg(word)).IsPointer() {
		c.writable(in, word, c.TypeOf(in.Arg(word)))
	}
}

// smallValue checks a load or a store of numbers that the shader may store, but not compute with.
func (c *checker) smallValue(in *typed.Inst, data *typed.Type) {
	if data.IsNumber() || data.IsVector() || data.IsMatrix() {
		return
	}
	bits8, bits16 := c.storageOnly(data)
	if bits8 || bits16 {
		c.Report(smallAccess, in,
			"%v moves %v; with only a storage capability, 8-bit and 16-bit numbers move as "+
				"scalars, vectors or matrices", in, data)
	}
}

func (c *checker) predicated(in *typed.Inst) {
	const numbers = rule.Number | rule.Lanes
	pointer, ok := c.wantAccessible(in)
	if !ok {
		return
	}
	var a access
	if in.Op == spirv.OpPredicatedLoadINTEL {
		a = access{reads: pointer, data: c.Type(in.Type)}
		ok = c.WantResult(in, numbers) &&
			c.yields(in, pointer, a.data) &&
			c.WantOperand(in, 1, rule.Bool) &&
			c.WantOperandType(in, 2, a.data)
	} else {
		a = access{writes: pointer, data: c.TypeOf(in.Arg(1))}
		ok = c.WantOperand(in, 1, numbers) &&
			c.writable(in, 0, pointer) &&
			c.takes(in, pointer) &&
			c.WantOperand(in, 2, rule.Bool)
	}
	if !ok {
		return
	}
	if spirv.MemoryAccess(in.Word(3))&spirv.MemoryAccessVolatile != 0 {
		c.Report(badOperand, in, "%v cannot be Volatile", in)
	}
	c.memoryOperand(in, 3, a)
}

// copyEnds returns the types of a copy's two pointers.
func (c *checker) copyEnds(in *typed.Inst) (target, source *typed.Type, ok bool) {
	target, ok = c.wantPointer(in, 0)
	if ok {
		source, ok = c.wantPointer(in, 1)
	}
	if ok && source.Storage == spirv.StorageClassOutput {
		c.readsOutput(in)
	}
	return target, source, ok && c.writable(in, 0, target)
}

func (c *checker) copyMemory(in *typed.Inst) {
	target, source, ok := c.copyEnds(in)
	if !ok {
		return
	}
	data := target.Pointee()
	if data.IsNone() {
		data = source.Pointee()
	}
	switch {
	case data.IsNone():
		c.Report(unsized, in, "both pointers of %v are untyped, so it has no size; want one that is typed", in)
		return
	case target.Op == spirv.OpTypePointer && !isData(target.Elem):
		c.BadOperand(in, 0, "a pointer to data")
		return
	case source.Op != spirv.OpTypePointer:
	case !isData(source.Elem):
		c.BadOperand(in, 1, "a pointer to data")
		return
	case c.compare(data, source.Elem) == unlike:
		c.BadOperand(in, 1, "a pointer to %v, as Target is", data)
		return
	case data != source.Elem:
		c.reportTwins(in, source.Elem, data)
	}
	c.copyOperands(in, 2, access{source, target, data})
	c.smallCopy(in, data)
	if data.Holds&typed.HoldsOpaque != 0 {
		c.storesNoHandle(in, data)
	}
}

func (c *checker) smallCopy(in *typed.Inst, data *typed.Type) {
	bits8, bits16 := c.storageOnly(data)
	if bits8 || bits16 {
		c.Report(smallAccess, in,
			"%v copies %v; with only a storage capability, 8-bit and 16-bit numbers cannot be copied", in, data)
	}
}

func (c *checker) copySized(in *typed.Inst) {
	target, source, ok := c.copyEnds(in)
	if !ok || !c.WantOperand(in, 2, rule.Int) {
		return
	}
	if size, known := c.Int(in.Arg(2)); known {
		k := c.Constant(in.Arg(2))
		if size == 0 || k.Type.Signed && k.Signed() < 0 {
			c.Report(unsized, in, "the Size of %v is %d; want more than zero", in, k.Signed())
			return
		}
		unit := max(c.accessUnit(target.Storage), c.accessUnit(source.Storage))
		if size%unit != 0 {
			c.Report(smallAccess, in,
				"%v copies %d bytes from %v to %v; the module's storage capabilities allow only multiples of %d",
				in, size, source.Storage, target.Storage, unit).
				VUID(vuidCopySize)
		}
	}
	c.copyOperands(in, 3, access{source, target, c.Type(0)})
	c.smallCopy(in, target.Pointee())
}

// accessUnit returns the fewest bytes that the module can access in a storage class.
func (c *checker) accessUnit(class spirv.StorageClass) uint64 {
	for8, for16 := smallStorage(class)
	switch {
	case !c.Has(spirv.CapabilityShader), c.Has(spirv.CapabilityInt8), for8 != 0 && c.Has(for8):
		return 1
	case c.Has(spirv.CapabilityInt16), c.Has(spirv.CapabilityFloat16), for16 != 0 && c.Has(for16):
		return 2
	}
	return 4
}

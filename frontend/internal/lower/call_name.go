package lower

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/lower/itanium"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// The spelling is that of llvm-spirv -r --spirv-target-env=SPV-IR, where that has one. docs/kernels.md compares them.

// maxSpeltDepth bounds the pointers and arrays that a name spells out. Pointers may form a cycle.
const maxSpeltDepth = 8

var (
	mangledInt  = itanium.Type{"i"}
	mangledChar = itanium.Type{"c"}
)

// spell returns the symbol of the function that c calls.
func (l *Lowerer) spell(c *call, withResult bool) string {
	name := "__spirv_" + l.stem(c)
	if withResult && !c.result.IsNone() {
		name += "_R" + l.resultName(c.result, l.hasUnsignedResult(c))
	}
	params := make([]itanium.Type, len(c.params))
	for i := range params {
		params[i] = l.mangledParam(c, i)
	}
	return itanium.Mangle(name+c.modifier, params...)
}

func (l *Lowerer) stem(c *call) string {
	switch in := c.in; {
	case in.Set == spirv.SetOpenCL:
		return "ocl_" + in.Name()
	case in.IsExtInst():
		return in.Name()
	case in.Op == spirv.OpBuildNDRange:
		return "BuildNDRange_" + strconv.FormatUint(max(c.params[0].t.Len, 1), 10) + "D"
	case in.Op == spirv.OpGenericCastToPtrExplicit:
		switch c.result.Storage {
		case spirv.StorageClassCrossWorkgroup:
			return "GenericCastToPtrExplicit_ToGlobal"
		case spirv.StorageClassWorkgroup:
			return "GenericCastToPtrExplicit_ToLocal"
		}
		return "GenericCastToPtrExplicit_ToPrivate"
	}
	return strings.TrimPrefix(aliasEndingIn("INTEL", c.in.Op.Def()), "Op")
}

// aliasEndingIn prefers the name that something had before it was promoted, which libraries still use.
func aliasEndingIn(vendor string, def *spirv.Definition) string {
	for _, alias := range def.Aliases {
		if strings.HasSuffix(alias, vendor) {
			return alias
		}
	}
	return def.Name
}

// namesResult reports whether the result's type is part of the name, because the operands' do not settle it.
func (l *Lowerer) namesResult(in *Inst) bool {
	switch in.Op {
	case spirv.OpSampledImage, spirv.OpImage, spirv.OpImageQueryFormat, spirv.OpImageQueryOrder, spirv.OpImageQueryLevels,
		spirv.OpImageQuerySamples, spirv.OpImageSparseTexelsResident, spirv.OpGenericCastToPtrExplicit,
		spirv.OpConvertFToBF16INTEL, spirv.OpConvertBF16ToFINTEL, spirv.OpRoundFToTF32INTEL, spirv.OpConvertHandleToSamplerINTEL,
		spirv.OpGenericPtrMemSemantics, spirv.OpImageTexelPointer:
		return false
	case spirv.OpCompositeConstruct: // the translator leaves it out, though the operand does not settle it
		return !l.kernel
	case spirv.OpExtInst: // an operation on tensors
		return l.M.Type(in.Type).Holds&typed.HoldsOpaque != 0
	case spirv.OpReadClockKHR, spirv.OpSubgroupBlockReadINTEL, spirv.OpSubgroupImageBlockReadINTEL,
		spirv.OpSubgroupImageMediaBlockReadINTEL, spirv.OpFragmentFetchAMD, spirv.OpCooperativeMatrixLoadNV,
		spirv.OpCooperativeVectorMatrixMulNV, spirv.OpCooperativeVectorMatrixMulAddNV, spirv.OpCooperativeMatrixReduceEXT,
		spirv.OpCreateTensorLayoutNV, spirv.OpCreateTensorViewNV, spirv.OpConvertUToImageNV, spirv.OpConvertUToSampledImageNV:
		return true
	}
	switch in.Op.Def().Class {
	case spirv.ClassImage, spirv.ClassConversion, spirv.ClassMemory, spirv.ClassTensor, spirv.ClassComposite:
		return true
	}
	return false
}

func (l *Lowerer) conversionModifier(id ID) (modifier string) {
	if l.M.Decorated(id, spirv.DecorationSaturatedConversion) {
		modifier = "_sat"
	}
	if l.M.Decorated(id, spirv.DecorationSaturatedToLargestFloat8NormalConversionEXT) {
		modifier += "_satlargest"
	}
	if mode := l.rounding(id); mode != noRounding {
		modifier += "_" + strings.ToLower(mode.String())
	}
	return modifier
}

// isUnsignedTexel reports how an image instruction extends a texel of type t. A kernel's types have no sign.
func (l *Lowerer) isUnsignedTexel(c *call, t *typed.Type) bool {
	if t.IsStruct() && len(t.Members) == 2 { // of a sparse read
		t = t.Members[1].Type
	}
	return c.texel == texelUnsigned || c.texel == texelAsTyped && !l.kernel && !t.Scalar().Signed
}

func (l *Lowerer) hasUnsignedResult(c *call) bool {
	switch op := c.in.Op; {
	case op == spirv.OpConvertFToU || op == spirv.OpUConvert || op == spirv.OpReadClockKHR:
		return true
	case op.Def().Class == spirv.ClassImage && !strings.HasPrefix(op.String(), "OpImageQuery"),
		op == spirv.OpFragmentFetchAMD, op == spirv.OpCooperativeVectorMatrixMulNV, op == spirv.OpCooperativeVectorMatrixMulAddNV:
		return l.isUnsignedTexel(c, c.result)
	}
	return false
}

// unsignedOperands returns the set of operands that are spelt unsigned. The opcode decides, not the type.
func (l *Lowerer) unsignedOperands(c *call) uint64 {
	const all = ^uint64(0)
	switch c.in.Op {
	case spirv.OpExtInst:
		if c.in.Set == spirv.SetOpenCL && strings.HasPrefix(c.in.Name(), "u_") {
			return all
		}
	case spirv.OpImageWrite:
		if l.isUnsignedTexel(c, c.params[2].t) {
			return 1 << 2
		}
	case spirv.OpConvertUToF, spirv.OpUConvert, spirv.OpSubgroupBlockReadINTEL, spirv.OpSubgroupBlockWriteINTEL,
		spirv.OpConvertHandleToImageINTEL, spirv.OpConvertHandleToSamplerINTEL, spirv.OpConvertHandleToSampledImageINTEL:
		return all
	case spirv.OpSubgroupShuffleINTEL, spirv.OpSubgroupShuffleXorINTEL, spirv.OpEnqueueMarker,
		spirv.OpGroupNonUniformInverseBallot, spirv.OpGroupNonUniformBallotFindLSB, spirv.OpGroupNonUniformBallotFindMSB:
		return 1 << 1
	case spirv.OpGroupNonUniformBallotBitExtract:
		return 1<<1 | 1<<2
	case spirv.OpSubgroupShuffleDownINTEL, spirv.OpSubgroupShuffleUpINTEL, spirv.OpSubgroupImageBlockWriteINTEL,
		spirv.OpGroupUMin, spirv.OpGroupUMax, spirv.OpGroupUMinNonUniformAMD, spirv.OpGroupUMaxNonUniformAMD,
		spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformBallotBitCount, spirv.OpGroupNonUniformShuffle,
		spirv.OpGroupNonUniformShuffleXor, spirv.OpGroupNonUniformShuffleUp, spirv.OpGroupNonUniformShuffleDown:
		return 1 << 2
	case spirv.OpGroupNonUniformUMin, spirv.OpGroupNonUniformUMax:
		return 1<<2 | 1<<3
	}
	if c.in.Op.Def().Class == spirv.ClassNonUniform || c.in.Op == spirv.OpGroupNonUniformRotateKHR {
		return 1 << 3 // the size of a cluster
	}
	return 0
}

func (l *Lowerer) mangledParam(c *call, i int) itanium.Type {
	p, op := c.params[i], c.in.Op
	unsigned := l.unsignedOperands(c)>>min(i, 63)&1 != 0
	switch {
	case p.form == formLiteral:
		return mangledInt
	case p.form == formString:
		return itanium.Pointer(mangledChar, portable.AddressSpace(spirv.StorageClassUniformConstant), false)
	case p.form == formFunction:
		return itanium.Block()
	case op == spirv.OpEnqueueKernel && i == 2:
		return itanium.Class("ndrange_t")
	case p.form == formAddress && p.t.IsArray():
		return itanium.Pointer(l.mangledType(p.t.Elem, false, 1), 0, false)
	case p.form == formAddress:
		return itanium.Pointer(l.mangledType(p.t, false, 1), 0, false)
	case op == spirv.OpSubgroupBlockReadINTEL && p.t.IsPointer():
		return itanium.Pointer(l.mangledType(p.t.Pointee(), true, 1), portable.AddressSpace(p.t.Storage), true)
	}
	return l.mangledType(p.t, unsigned, 0)
}

// scalarNames has, for each scalar, its codes and its names in OpenCL C: signed, then unsigned.
var scalarNames = [...]struct {
	t           ir.Type
	codes, name [2]string
}{
	{ir.I1, [2]string{"b", "b"}, [2]string{"bool", "bool"}},
	{ir.I8, [2]string{"c", "h"}, [2]string{"char", "uchar"}},
	{ir.I16, [2]string{"s", "t"}, [2]string{"short", "ushort"}},
	{ir.I32, [2]string{"i", "j"}, [2]string{"int", "uint"}},
	{ir.I64, [2]string{"l", "m"}, [2]string{"long", "ulong"}},
	{ir.Half, [2]string{"Dh", "Dh"}, [2]string{"half", "half"}},
	{ir.BFloat, [2]string{"DF16b", "DF16b"}, [2]string{"bfloat16", "bfloat16"}},
	{ir.Float, [2]string{"f", "f"}, [2]string{"float", "float"}},
	{ir.Double, [2]string{"d", "d"}, [2]string{"double", "double"}},
	{ir.Void, [2]string{"v", "v"}, [2]string{"void", "void"}},
}

// scalarSpelling returns the mangled type of a scalar or of void, and its name within other names.
func (l *Lowerer) scalarSpelling(t *typed.Type, unsigned bool) (mangled itanium.Type, name string) {
	if isNarrowFloat(t) {
		return itanium.Class(t.Encoding().String()), t.Encoding().String()
	}
	sign := 0
	if unsigned {
		sign = 1
	}
	for _, row := range scalarNames {
		if row.t == l.Type(t) {
			return itanium.Builtin(row.codes[sign]), row.name[sign]
		}
	}
	width := strconv.FormatUint(uint64(t.Width), 10) // as C's _BitInt
	return itanium.Builtin([...]string{"DB", "DU"}[sign] + width + "_"), [...]string{"i", "u"}[sign] + width
}

func (l *Lowerer) mangledType(t *typed.Type, unsigned bool, depth int) itanium.Type {
	switch {
	case t.IsNone() || t.IsVoid() || t.Op == spirv.OpTypeFunction || depth > maxSpeltDepth:
		return mangledChar
	case t.IsScalar():
		mangled, _ := l.scalarSpelling(t, unsigned)
		return mangled
	case t.IsVector():
		return itanium.Vector(l.mangledType(t.Elem, unsigned, depth+1), t.Len)
	case t.IsPointer():
		return itanium.Pointer(l.mangledType(t.Pointee(), unsigned, depth+1), portable.AddressSpace(t.Storage), false)
	case t.IsArray() && l.kernel && depth > 0: // the translator lets it decay
		return itanium.Pointer(l.mangledType(t.Elem, unsigned, depth+1), 0, false)
	case l.B.Kind(l.Type(t)) == ir.KindArray:
		return itanium.Array(l.mangledType(t.Elem, unsigned, depth+1), t.Len)
	case l.B.Kind(l.Type(t)) == ir.KindStruct:
		return itanium.Class(l.structName(t))
	}
	// The translator spells a handle as the pointer that it was before LLVM had target types.
	space := uint32(1)
	switch t.Op {
	case spirv.OpTypeSampler:
		space = 2
	case spirv.OpTypeEvent, spirv.OpTypeDeviceEvent, spirv.OpTypeQueue, spirv.OpTypeReserveId:
		space = 0
	}
	return itanium.Pointer(itanium.Class(l.handleName(t)), space, false)
}

// structName returns the name of a struct's IR type, with only the characters of an identifier.
func (l *Lowerer) structName(t *typed.Type) string {
	name := strings.Trim(l.B.TypeString(l.Type(t)), `%"`)
	if name[0] <= '9' {
		name = "_" + name // a digit would run into the length before it
	}
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, name)
}

// handleName spells a target type as, for example, __spirv_Image__float_1_0_0_0_1_0.
func (l *Lowerer) handleName(t *typed.Type) string {
	name, def := "__spirv_"+strings.TrimPrefix(aliasEndingIn("INTEL", t.Op.Def()), "OpType"), t.Def
	if t.Op == spirv.OpTypeSampledImage || t.Op == spirv.OpTypeVmeImageINTEL {
		def = t.Elem.Def
	}
	if len(def.Words) > 0 {
		name += "_"
	}
	var numbers []uint32
	for i, kind := range l.M.Kinds(def) {
		switch id := def.Arg(i); {
		case !kind.IsID():
			numbers = append(numbers, def.Word(i))
		case l.M.Type(id).IsNone():
			numbers = l.appendNumbers(numbers, t, l.M.Constant(id))
		default:
			name += "_" + l.componentName(l.M.Type(id))
		}
	}
	if l.lacksAccess(def) {
		numbers = append(numbers, uint32(spirv.AccessQualifierReadOnly))
	}
	for _, n := range numbers {
		name += "_" + strconv.FormatUint(uint64(n), 10)
	}
	return name
}

// lacksAccess reports whether def is a kernel's image that has no access qualifier. OpenCL's default is read_only.
func (l *Lowerer) lacksAccess(def *Inst) bool {
	image, ok := l.M.Type(def.ID).Image()
	return l.kernel && ok && !image.HasAccess
}

// componentName names the scalar in a handle's type. Unsigned integers have the translator's names,
// which are char, short, uint and long. It has none for signed ones: schar, sshort, int and slong.
func (l *Lowerer) componentName(t *typed.Type) string {
	if t.IsInt() && t.Signed && t.Width != 32 {
		return "s" + l.resultName(t, false)
	}
	return l.resultName(t, t.Width == 32 && !t.Signed)
}

// resultName spells a type within a name: as OpenCL C does, or else mangled.
func (l *Lowerer) resultName(t *typed.Type, unsigned bool) string {
	switch {
	case t.IsScalar() || t.IsVoid():
		_, name := l.scalarSpelling(t, unsigned)
		return name
	case t.IsVector() && t.Elem.IsScalar():
		return l.resultName(t.Elem, unsigned) + strconv.FormatUint(t.Len, 10)
	case t.IsStruct() && len(t.Members) == 2 && t.Members[0].Type.IsInt() && t.Depth <= 2: // of a sparse read
		return l.resultName(t.Members[1].Type, unsigned)
	}
	return strings.Join(l.mangledType(t, unsigned, 0), "")
}

var imageNames = [...]string{
	spirv.Dim1D: "image1d", spirv.Dim2D: "image2d", spirv.Dim3D: "image3d", spirv.DimBuffer: "image1d_buffer",
}

// OpenCLName returns the name of a type in OpenCL C. SPIR-V has lost the sign of a kernel's integers.
func (l *Lowerer) OpenCLName(t *typed.Type) string {
	stars := ""
	for ; t.IsPointer() && len(stars) < maxSpeltDepth; t = t.Pointee() {
		stars += "*"
	}
	switch image, isImage := t.Image(); {
	case t.IsNone() || t.IsPointer() || t.Op == spirv.OpTypeFunction:
		return "void" + stars
	case t.IsStruct():
		return "struct " + strings.TrimPrefix(l.structName(t), "struct_") + stars
	case t.Op == spirv.OpTypeSampler:
		return "sampler_t" + stars
	case t.Op == spirv.OpTypePipe:
		return "pipe" + stars
	case t.Op == spirv.OpTypeQueue:
		return "queue_t" + stars
	case isImage && int(image.Dim) < len(imageNames) && imageNames[image.Dim] != "":
		name := imageNames[image.Dim]
		for i, word := range [...]uint32{image.Arrayed, image.MS, image.Depth} {
			if word == 1 {
				name += [...]string{"_array", "_msaa", "_depth"}[i]
			}
		}
		return name + "_t" + stars
	}
	return l.resultName(t, false) + stars
}

package lower

// A function's name is "__spirv_", the opcode, perhaps the result's type and some modifiers, and then the mangled
// parameters. The spelling is that of llvm-spirv -r --spirv-target-env=SPV-IR, where that has one, so that one library
// serves both. Most of the special cases here are its habits. docs/kernels.md compares the two.

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/lower/itanium"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// spell returns the symbol of the function that c calls.
func (l *lowerer) spell(c *call, withResult bool) string {
	name := "__spirv_" + c.stem()
	if withResult && !c.result.IsNone() {
		name += "_R" + l.resultName(c.result, l.hasUnsignedResult(c))
	}
	params := make([]itanium.Type, len(c.params))
	for i := range params {
		params[i] = l.mangledParam(c, i)
	}
	return itanium.Mangle(name+c.modifier, params...)
}

// stem names the operation.
func (c *call) stem() string {
	in := c.in
	switch {
	case in.Set == spirv.SetOpenCL:
		return "ocl_" + in.Name()
	case in.IsExtInst():
		return in.Name()
	case in.Op == spirv.OpBuildNDRange:
		dimensions := max(c.params[0].t.Len, 1)
		return "BuildNDRange_" + strconv.FormatUint(dimensions, 10) + "D"
	case in.Op == spirv.OpGenericCastToPtrExplicit:
		switch c.result.Storage {
		case spirv.StorageClassCrossWorkgroup:
			return "GenericCastToPtrExplicit_ToGlobal"
		case spirv.StorageClassWorkgroup:
			return "GenericCastToPtrExplicit_ToLocal"
		}
		return "GenericCastToPtrExplicit_ToPrivate"
	}
	return strings.TrimPrefix(aliasEndingIn("INTEL", in.Op.Def()), "Op")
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
func (l *lowerer) namesResult(in *Inst) bool {
	switch in.Op {
	case spirv.OpSampledImage, spirv.OpImage, spirv.OpImageTexelPointer, spirv.OpImageSparseTexelsResident,
		spirv.OpImageQueryFormat, spirv.OpImageQueryOrder, spirv.OpImageQueryLevels, spirv.OpImageQuerySamples,
		spirv.OpGenericCastToPtrExplicit, spirv.OpGenericPtrMemSemantics, spirv.OpConvertHandleToSamplerINTEL,
		spirv.OpConvertFToBF16INTEL, spirv.OpConvertBF16ToFINTEL, spirv.OpRoundFToTF32INTEL:
		return false
	case spirv.OpCompositeConstruct: // the translator leaves it out, though the operand does not settle it
		return !l.kernel
	case spirv.OpExtInst: // an operation on tensors
		return l.m.Type(in.Type).Holds&typed.HoldsOpaque != 0
	case spirv.OpReadClockKHR, spirv.OpSubgroupBlockReadINTEL, spirv.OpSubgroupImageBlockReadINTEL,
		spirv.OpSubgroupImageMediaBlockReadINTEL, spirv.OpFragmentFetchAMD, spirv.OpCooperativeMatrixLoadNV,
		spirv.OpCooperativeVectorMatrixMulNV, spirv.OpCooperativeVectorMatrixMulAddNV,
		spirv.OpCooperativeMatrixReduceEXT, spirv.OpCreateTensorLayoutNV, spirv.OpCreateTensorViewNV,
		spirv.OpConvertUToImageNV, spirv.OpConvertUToSampledImageNV:
		return true
	}
	switch in.Op.Def().Class {
	case spirv.ClassImage, spirv.ClassConversion, spirv.ClassMemory, spirv.ClassTensor, spirv.ClassComposite:
		return true
	}
	return false
}

func (l *lowerer) conversionModifier(id ID) (modifier string) {
	if l.m.Decorated(id, spirv.DecorationSaturatedConversion) {
		modifier = "_sat"
	}
	if l.m.Decorated(id, spirv.DecorationSaturatedToLargestFloat8NormalConversionEXT) {
		modifier += "_satlargest"
	}
	if mode, decorated := l.rounding(id); decorated {
		modifier += "_" + strings.ToLower(mode.String())
	}
	return modifier
}

// isUnsignedTexel reports how an image instruction extends a texel of type t. A kernel's types have no sign.
func (l *lowerer) isUnsignedTexel(c *call, t *typed.Type) bool {
	if t.IsStruct() && len(t.Members) == 2 { // of a sparse read
		t = t.Members[1].Type
	}
	return c.texel == texelUnsigned || c.texel == texelAsTyped && !l.kernel && !t.Scalar().Signed
}

func (l *lowerer) hasUnsignedResult(c *call) bool {
	op := c.in.Op
	switch op {
	case spirv.OpConvertFToU, spirv.OpUConvert, spirv.OpReadClockKHR:
		return true
	case spirv.OpFragmentFetchAMD, spirv.OpCooperativeVectorMatrixMulNV, spirv.OpCooperativeVectorMatrixMulAddNV:
		return l.isUnsignedTexel(c, c.result)
	}
	givesTexel := op.Def().Class == spirv.ClassImage && !strings.HasPrefix(op.String(), "OpImageQuery")
	return givesTexel && l.isUnsignedTexel(c, c.result)
}

// isUnsignedParam reports whether parameter i is spelt unsigned. The opcode decides, and not the type.
func (l *lowerer) isUnsignedParam(c *call, i int) bool {
	const clusterSize = 3
	switch c.in.Op {
	case spirv.OpExtInst:
		return c.in.Set == spirv.SetOpenCL && strings.HasPrefix(c.in.Name(), "u_")
	case spirv.OpImageWrite:
		return i == 2 && l.isUnsignedTexel(c, c.params[i].t)
	case spirv.OpConvertUToF, spirv.OpUConvert, spirv.OpSubgroupBlockReadINTEL, spirv.OpSubgroupBlockWriteINTEL,
		spirv.OpConvertHandleToImageINTEL, spirv.OpConvertHandleToSamplerINTEL,
		spirv.OpConvertHandleToSampledImageINTEL:
		return true
	case spirv.OpSubgroupShuffleINTEL, spirv.OpSubgroupShuffleXorINTEL, spirv.OpEnqueueMarker,
		spirv.OpGroupNonUniformInverseBallot, spirv.OpGroupNonUniformBallotFindLSB,
		spirv.OpGroupNonUniformBallotFindMSB:
		return i == 1
	case spirv.OpGroupNonUniformBallotBitExtract:
		return i == 1 || i == 2
	case spirv.OpSubgroupShuffleDownINTEL, spirv.OpSubgroupShuffleUpINTEL, spirv.OpSubgroupImageBlockWriteINTEL,
		spirv.OpGroupUMin, spirv.OpGroupUMax, spirv.OpGroupUMinNonUniformAMD, spirv.OpGroupUMaxNonUniformAMD,
		spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformBallotBitCount, spirv.OpGroupNonUniformShuffle,
		spirv.OpGroupNonUniformShuffleXor, spirv.OpGroupNonUniformShuffleUp, spirv.OpGroupNonUniformShuffleDown:
		return i == 2
	case spirv.OpGroupNonUniformUMin, spirv.OpGroupNonUniformUMax:
		return i == 2 || i == clusterSize
	case spirv.OpGroupNonUniformRotateKHR:
		return i == clusterSize
	}
	return i == clusterSize && c.in.Op.Def().Class == spirv.ClassNonUniform
}

func (l *lowerer) mangledParam(c *call, i int) itanium.Type {
	const rangeOperand = 2 // of OpEnqueueKernel
	p, op := c.params[i], c.in.Op
	switch {
	case p.form == formLiteral:
		return mangledInt
	case p.form == formString:
		return itanium.Pointer(mangledChar, portable.AddressSpace(spirv.StorageClassUniformConstant))
	case p.form == formFunction:
		return itanium.Block()
	case op == spirv.OpEnqueueKernel && i == rangeOperand:
		return itanium.Class("ndrange_t")
	case p.form == formAddress && p.t.IsArray():
		return itanium.Pointer(l.mangledType(p.t.Elem, false, 1), 0)
	case p.form == formAddress:
		return itanium.Pointer(l.mangledType(p.t, false, 1), 0)
	case op == spirv.OpSubgroupBlockReadINTEL && p.t.IsPointer():
		return itanium.PointerToConstant(l.mangledType(p.t.Pointee(), true, 1), portable.AddressSpace(p.t.Storage))
	}
	return l.mangledType(p.t, l.isUnsignedParam(c, i), 0)
}

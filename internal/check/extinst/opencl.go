// The signatures of OpenCL.std, and the code for its irregular instructions.

package extinst

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	needsAddresses = diag.Declare(diag.Rule{
		ID: "extended-addressing", Class: diag.Error,
		Doc: "The OpenCL.std instructions that take a size_t, such as vloadn, are used only with a physical " +
			"addressing model.",
	})
	loadCount = diag.Declare(diag.Rule{
		ID: "vload-count", Class: diag.Error,
		Doc: "The literal n of vloadn, vload_halfn and vloada_halfn is the result's number of components.",
	})
)

const (
	numbers    = rule.Number | rule.Lanes
	int32s     = ints | rule.W32
	wideFloats = rule.Float | rule.W32 | rule.W64
)

var (
	writable = []spirv.StorageClass{
		spirv.StorageClassGeneric, spirv.StorageClassCrossWorkgroup, spirv.StorageClassWorkgroup,
		spirv.StorageClassFunction,
	}
	readable = []spirv.StorageClass{
		spirv.StorageClassUniformConstant, spirv.StorageClassGeneric, spirv.StorageClassCrossWorkgroup,
		spirv.StorageClassWorkgroup, spirv.StorageClassFunction,
	}
	same, size = operand{agrees: whole}, operand{agrees: sizeT}
	intsOut    = operand{int32s, pointee | lanes, writable}
	halvesIn   = operand{rule.Float | rule.W16, pointee, readable}
	halvesOut  = operand{rule.Float | rule.W16, pointee, writable}

	sameInts    = signature{ints, threeSame}
	sameInt32s  = signature{int32s, threeSame}
	floatsOut   = signature{floats, [3]operand{same, {0, pointee | whole, writable}}}
	exponentOut = signature{floats, [3]operand{same, intsOut}}
	remquo      = signature{floats, [3]operand{same, same, intsOut}}
	ilogb       = signature{int32s, [3]operand{{shape: floats, agrees: lanes}}}
	exponentIn  = signature{floats, [3]operand{same, {shape: int32s, agrees: lanes}}}
	nan         = signature{floats, [3]operand{signedness}}
	upsample    = signature{
		ints | rule.W16 | rule.W32 | rule.W64, [3]operand{{shape: ints, agrees: lanes}, {agrees: likeFirst}},
	}
	openCLCross  = signature{rule.Float | rule.Vec3 | rule.Vec4, threeSame}
	openCLLength = signature{
		rule.Float, [3]operand{{shape: rule.Float | upTo4, agrees: component}, {agrees: likeFirst}},
	}
	normalize   = signature{rule.Float | upTo4, threeSame}
	bitselect   = signature{numbers, threeSame}
	selectLanes = signature{numbers, [3]operand{same, same, signedness}}
	vloadn      = signature{rule.Number | rule.Vector, [3]operand{size, {rule.Number, pointee | component, readable}}}
	vloadHalf   = signature{rule.Float, [3]operand{size, halvesIn}}
	vloadHalfn  = signature{rule.Float | rule.Vector, [3]operand{size, halvesIn}}
	vstoren     = signature{
		void, [3]operand{{shape: rule.Number | rule.Vector}, size, {rule.Number, pointee | component, writable}},
	}
	vstoreHalf  = signature{void, [3]operand{{shape: wideFloats}, size, halvesOut}}
	vstoreHalfn = signature{void, [3]operand{{shape: wideFloats | rule.Vector}, size, halvesOut}}
	prefetch    = signature{
		void, [3]operand{{numbers, pointee, []spirv.StorageClass{spirv.StorageClassCrossWorkgroup}}, size},
	}
	printf = signature{result: int32Scalar}

	shuffled = operand{shape: rule.Number | rule.Vec2 | rule.Vec4 | rule.VecOther, agrees: component}
	shuffle  = signature{rule.Number | rule.Vec2 | rule.Vec4 | rule.VecOther, [3]operand{shuffled, signedness}}
	shuffle2 = signature{
		rule.Number | rule.Vec2 | rule.Vec4 | rule.VecOther, [3]operand{shuffled, {agrees: likeFirst}, signedness},
	}
)

func openCL(number uint32) *signature {
	switch number {
	case spirv.OpenCLFract, spirv.OpenCLModf, spirv.OpenCLSincos:
		return &floatsOut
	case spirv.OpenCLFrexp, spirv.OpenCLLgammaR:
		return &exponentOut
	case spirv.OpenCLRemquo:
		return &remquo
	case spirv.OpenCLIlogb:
		return &ilogb
	case spirv.OpenCLLdexp, spirv.OpenCLPown, spirv.OpenCLRootn:
		return &exponentIn
	case spirv.OpenCLNan:
		return &nan
	case spirv.OpenCLCross:
		return &openCLCross
	case spirv.OpenCLDistance, spirv.OpenCLFastDistance, spirv.OpenCLLength, spirv.OpenCLFastLength:
		return &openCLLength
	case spirv.OpenCLNormalize, spirv.OpenCLFastNormalize:
		return &normalize
	case spirv.OpenCLUUpsample, spirv.OpenCLSUpsample:
		return &upsample
	case spirv.OpenCLSMad24, spirv.OpenCLUMad24, spirv.OpenCLSMul24, spirv.OpenCLUMul24:
		return &sameInt32s
	case spirv.OpenCLVloadn:
		return &vloadn
	case spirv.OpenCLVloadHalf:
		return &vloadHalf
	case spirv.OpenCLVloadHalfn, spirv.OpenCLVloadaHalfn:
		return &vloadHalfn
	case spirv.OpenCLVstoren:
		return &vstoren
	case spirv.OpenCLVstoreHalf, spirv.OpenCLVstoreHalfR:
		return &vstoreHalf
	case spirv.OpenCLVstoreHalfn, spirv.OpenCLVstoreHalfnR, spirv.OpenCLVstoreaHalfn, spirv.OpenCLVstoreaHalfnR:
		return &vstoreHalfn
	case spirv.OpenCLShuffle:
		return &shuffle
	case spirv.OpenCLShuffle2:
		return &shuffle2
	case spirv.OpenCLPrintf:
		return &printf
	case spirv.OpenCLPrefetch:
		return &prefetch
	case spirv.OpenCLBitselect:
		return &bitselect
	case spirv.OpenCLSelect:
		return &selectLanes
	}
	// The set numbers its float functions first, and its integer functions from s_abs on.
	if number < spirv.OpenCLSAbs {
		return &floatwise
	}
	return &sameInts
}

func (c *checker) irregularOpenCL(in *typed.Inst) {
	const want = "a vector of 2, 3, 4, 8 or 16 components"
	result, x := c.Type(in.Type), c.TypeOf(in.Arg(firstOperand))
	if !hasOpenCLLanes(result) {
		c.BadResult(in, want)
		return
	}
	if !hasOpenCLLanes(x) || in.Word(1) == spirv.OpenCLPrefetch && !hasOpenCLLanes(x.Pointee()) {
		c.BadOperand(in, firstOperand, want)
		return
	}
	switch in.Word(1) {
	case spirv.OpenCLUUpsample, spirv.OpenCLSUpsample:
		half := result.Scalar().Width / 2
		if x.Scalar().Width != half {
			c.BadOperand(in, firstOperand, "%d-bit components, half as wide as the result's", half)
		}
	case spirv.OpenCLVloadn, spirv.OpenCLVloadHalfn, spirv.OpenCLVloadaHalfn:
		n := in.Word(firstOperand + 2)
		if uint64(n) != result.Len {
			c.Report(loadCount, in, "%v loads %d components, but yields %v", in, n, result)
		}
	case spirv.OpenCLPrefetch: // it counts elements, so untyped pointers have OpUntypedPrefetchKHR
		sig.Checker{Context: c.Context}.TypedPointers(in)
	case spirv.OpenCLPrintf:
		c.format(in, x)
	}
}

func hasOpenCLLanes(t *typed.Type) bool {
	return !t.IsVector() || t.Len <= 4 || t.Len == 8 || t.Len == 16
}

// format checks the first operand of printf.
func (c *checker) format(in *typed.Inst, pointer *typed.Type) {
	allowed := readable[:1]
	if pointer.Storage != allowed[0] && c.HasExtension("SPV_EXT_relaxed_printf_string_address_space") {
		allowed = readable
	}
	char := pointer.Pointee()
	if char.Op == spirv.OpTypeArray {
		char = char.Elem
	}
	switch {
	case pointer.Op != spirv.OpTypeUntypedPointerKHR && !(rule.Int | rule.W8).Fits(char):
		c.BadOperand(in, firstOperand, "a pointer to 8-bit integers")
	case !slices.Contains(allowed, pointer.Storage):
		c.badStorage(in, firstOperand, pointer.Storage, allowed)
	}
}

// sizeT requires an operand to be as wide as an address.
func (c *checker) sizeT(in *typed.Inst, word int) bool {
	switch c.Addressing {
	case spirv.AddressingModelLogical:
		c.Report(needsAddresses, in, "%v takes a size_t, which has no width under the Logical addressing model", in)
		return false
	case spirv.AddressingModelPhysical32:
		return int32Scalar.Fits(c.TypeOf(in.Arg(word))) || c.BadOperand(in, word, "size_t, here a 32-bit integer")
	}
	return (rule.Int | rule.W64).Fits(c.TypeOf(in.Arg(word))) || c.BadOperand(in, word, "size_t, here a 64-bit integer")
}

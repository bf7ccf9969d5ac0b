package lower_test

// The modes for floats are compared with exact arithmetic. One shader applies each operation in each width to
// seeded operands, which lie mostly near the ends of the exponents and near ties.

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// format is an IEEE 754 binary format. A float64 holds each of its values.
type format struct{ bits, digits int }

var (
	half    = format{16, 11}
	single  = format{32, 24}
	double  = format{64, 53}
	formats = []format{half, single, double}
)

func (f format) greatestExponent() int { return 1<<(f.bits-f.digits-1) - 1 }
func (f format) leastNormal() float64  { return math.Ldexp(1, 1-f.greatestExponent()) }

func (f format) value(bits uint64) float64 {
	fraction := bits & (1<<(f.digits-1) - 1)
	exponent := int(bits>>(f.digits-1)) & (2*f.greatestExponent() + 1)
	sign := 1 - 2*float64(bits>>(f.bits-1))
	switch {
	case exponent > 2*f.greatestExponent() && fraction != 0:
		return math.NaN()
	case exponent > 2*f.greatestExponent():
		return sign * math.Inf(1)
	case exponent > 0:
		fraction |= 1 << (f.digits - 1)
	}
	return sign * math.Ldexp(float64(fraction), max(exponent, 1)-f.greatestExponent()-(f.digits-1))
}

// round rounds an exact number once.
func (f format) round(x *big.Float, mode big.RoundingMode) float64 {
	if x.IsInf() || x.Sign() == 0 {
		special, _ := x.Float64()
		return special
	}
	// Beside a number that has all the digits, x is rounded at the last digit of a denormal too.
	lastDigit := max(x.MantExp(nil), 2-f.greatestExponent()) - f.digits
	padding := new(big.Float).SetMantExp(big.NewFloat(float64(x.Sign())), lastDigit+f.digits)
	padded := new(big.Float).SetPrec(uint(f.digits+1)).SetMode(mode).Add(x, padding)
	rounded, _ := exact().Sub(padded, padding).Float64()

	largest := math.Ldexp(2-math.Ldexp(1, 1-f.digits), f.greatestExponent())
	outward := mode == big.ToNearestEven || mode == big.ToPositiveInf && x.Sign() > 0 ||
		mode == big.ToNegativeInf && x.Sign() < 0
	switch {
	case math.Abs(rounded) <= largest:
	case outward:
		rounded = math.Inf(1)
	default:
		rounded = largest
	}
	return math.Copysign(rounded, float64(x.Sign()))
}

// exact has room for the sum of any product and any double.
func exact() *big.Float { return new(big.Float).SetPrec(4400) }

// operands are the bits that one invocation reads for one width.
type operands struct {
	x, y, z  uint64
	wider    uint64 // a double
	integer  uint64
	exponent int32
}

func (o operands) words() []uint64 {
	return []uint64{o.x, o.y, o.z, o.wider, o.integer, uint64(o.exponent)}
}

// randomBits favours the least and the greatest exponents, and fractions with long runs of equal digits.
func (f format) randomBits(r *rand.Rand) uint64 {
	bias := f.greatestExponent()
	anchors := []int{0, 0, f.digits, bias / 2, bias - f.digits, bias, bias, 3 * bias / 2, 2 * bias, r.IntN(2 * bias)}
	exponent := min(max(anchors[r.IntN(len(anchors))]+r.IntN(4)-2, 0), 2*bias+1)
	return uint64(r.IntN(2))<<(f.bits-1) | uint64(exponent)<<(f.digits-1) | randomDigits(r, f.digits-1)
}

func randomDigits(r *rand.Rand, n int) uint64 {
	oneBit := func() uint64 { return 1 << r.IntN(n) }
	low, high := oneBit(), oneBit()
	patterns := []uint64{0, 1, ^uint64(0), low, low | high, -low, -low - 1, r.Uint64(), r.Uint64()}
	return patterns[r.IntN(len(patterns))] & (1<<n - 1)
}

func (f format) randomOperands(r *rand.Rand) operands {
	o := operands{x: f.randomBits(r), y: f.randomBits(r), z: f.randomBits(r)}
	sign := uint64(1) << (f.bits - 1)
	switch r.IntN(8) {
	case 0: // they cancel, or nearly so
		o.y = o.x ^ sign ^ uint64(r.IntN(2))
	case 1: // so do the product and z
		o.z = f.nearestBelow(f.value(o.x)*f.value(o.y)) ^ sign ^ uint64(r.IntN(2))
	case 2: // z is as large as the product's error
		o.z = f.nearestBelow(math.Ldexp(f.value(o.x)*f.value(o.y), -r.IntN(2*f.digits+2))) ^ sign*uint64(r.IntN(2))
	case 3: // z is that error
		product := f.value(f.nearestBelow(f.value(o.x) * f.value(o.y)))
		o.z = f.nearestBelow(-math.FMA(f.value(o.x), f.value(o.y), -product))
	case 4: // the product is near the least denormal, and nothing is added
		o.y = f.nearestBelow(f.value(1)/f.value(o.x)) ^ randomDigits(r, f.digits)
		o.z &= sign
	}
	o.wider = math.Float64bits(f.value(f.randomBits(r))) + randomDigits(r, max(double.digits-f.digits+1, 2))
	o.integer = randomDigits(r, 1+r.IntN(64))
	if r.IntN(3) == 0 {
		o.integer = -o.integer
	}
	far := []int{3, f.digits + 2, 2*f.greatestExponent() + f.digits + 2, math.MaxInt32}[r.IntN(4)]
	o.exponent = int32(r.IntN(2*far+2) - far - 1)
	return o
}

// nearestBelow returns the bits of x, rounded toward zero.
func (f format) nearestBelow(x float64) (bits uint64) {
	for bit := uint64(1) << (f.bits - 2); bit != 0; bit >>= 1 {
		if f.value(bits|bit) <= math.Abs(x) {
			bits |= bit
		}
	}
	if math.Signbit(x) {
		bits |= 1 << (f.bits - 1)
	}
	return bits
}

// inputs are the operands as an operation sees them.
type inputs struct {
	operands
	x, y, z, wider float64
	mode           big.RoundingMode
}

func number(x float64) *big.Float { return big.NewFloat(x) }

// sum is exact. Terms of unlike signs that cancel give -0 only when rounding down.
func (in inputs) sum(x, y *big.Float) *big.Float {
	sum := exact().Add(x, y)
	if sum.Sign() == 0 && x.Signbit() != y.Signbit() && in.mode == big.ToNegativeInf {
		return number(negativeZero)
	}
	return sum
}

// floatOperations have the exact result, and IEEE 754's for where that is no finite number.
// In an instruction, # stands for the width.
var floatOperations = []struct {
	instruction string
	exact       func(in inputs) *big.Float
	special     func(in inputs) float64
}{
	{"OpFAdd %f# %x# %y#",
		func(in inputs) *big.Float { return in.sum(number(in.x), number(in.y)) },
		func(in inputs) float64 { return in.x/4 + in.y/4 }},
	{"OpFSub %f# %x# %y#",
		func(in inputs) *big.Float { return in.sum(number(in.x), number(-in.y)) },
		func(in inputs) float64 { return in.x/4 - in.y/4 }},
	{"OpFMul %f# %x# %y#",
		func(in inputs) *big.Float { return exact().Mul(number(in.x), number(in.y)) },
		func(in inputs) float64 { return tamed(in.x) * tamed(in.y) }},
	{"OpFDiv %f# %x# %y#",
		func(in inputs) *big.Float { return exact().Quo(number(in.x), number(in.y)) },
		func(in inputs) float64 { return tamed(in.x) / tamed(in.y) }},
	{"OpExtInst %f# %glsl Sqrt %x#",
		func(in inputs) *big.Float { return new(big.Float).SetPrec(400).Sqrt(number(in.x)).SetPrec(200) },
		func(in inputs) float64 { return math.Sqrt(in.x) }},
	{"OpExtInst %f# %glsl Fma %x# %y# %z#",
		func(in inputs) *big.Float { return in.sum(exact().Mul(number(in.x), number(in.y)), number(in.z)) },
		func(in inputs) float64 { return tamed(in.x)*tamed(in.y) + tamed(in.z) }},
	{"OpExtInst %f# %glsl Ldexp %x# %exponent#",
		func(in inputs) *big.Float {
			return exact().SetMantExp(number(in.x), min(max(int(in.exponent), -3000), 3000))
		},
		func(in inputs) float64 { return in.x }},
	{"OpFConvert %f# %wider#",
		func(in inputs) *big.Float { return number(in.wider) },
		func(in inputs) float64 { return in.wider }},
	{"OpConvertSToF %f# %integer#", func(in inputs) *big.Float { return exact().SetInt64(int64(in.integer)) }, nil},
	{"OpConvertUToF %f# %integer#", func(in inputs) *big.Float { return exact().SetUint64(in.integer) }, nil},
	{"OpConvertSToF %f# %word#", func(in inputs) *big.Float { return exact().SetInt64(int64(int32(in.integer))) }, nil},
	{"OpConvertUToF %f# %word#", func(in inputs) *big.Float {
		return exact().SetInt64(int64(uint32(in.integer)))
	}, nil},
}

// tamed keeps a zero, an infinity or a NaN, and only the sign of any other number, which then cannot overflow.
func tamed(x float64) float64 {
	if x == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// floatModes says how a shader asks for modes, and what they mean.
type floatModes struct {
	executionModes []string
	decoration     string // of each instruction that can have one
	rounding       big.RoundingMode
	flushes        bool
}

func (m floatModes) flush(f format, x float64) float64 {
	if m.flushes && math.Abs(x) < f.leastNormal() {
		return math.Copysign(0, x)
	}
	return x
}

// covers leaves out a conversion from double to double, and ldexp where it would need a decoration.
func (m floatModes) covers(f format, instruction string) bool {
	return (f != double || !strings.Contains(instruction, "OpFConvert")) &&
		(m.decoration == "" || !strings.Contains(instruction, "Ldexp"))
}

func (m floatModes) expected(f format, operation int, o operands) float64 {
	in := inputs{operands: o, mode: m.rounding, wider: m.flush(double, double.value(o.wider))}
	in.x, in.y, in.z = m.flush(f, f.value(o.x)), m.flush(f, f.value(o.y)), m.flush(f, f.value(o.z))
	row := floatOperations[operation]
	if row.special != nil {
		special := row.special(in)
		if math.IsNaN(special) || math.IsInf(special, 0) {
			return special
		}
	}
	return m.flush(f, f.round(row.exact(in), m.rounding))
}

const (
	operandWords = 6
	lanesInGroup = 64
)

var wordsPerFormat = operandWords + len(floatOperations)

// shader gives each invocation a row of the buffer, with operands and then results for each width.
func (m floatModes) shader() string {
	var modes, decorations, constants, code strings.Builder
	for i, f := range formats {
		var own strings.Builder
		at := func(k int) string {
			word := i*wordsPerFormat + k
			fmt.Fprintf(&constants, "%%c%d = OpConstant %%u32 %d\n", word, word)
			fmt.Fprintf(&own, "%%i%d = OpIAdd %%u32 %%row %%c%[1]d\n", word)
			fmt.Fprintf(&own, "%%p%d = OpAccessChain %%toWord %%buffer %%c0 %%i%[1]d\n", word)
			return fmt.Sprintf("%%p%d", word)
		}
		// A double's bits pass through a copy, where the others need a conversion.
		resize := map[bool]string{false: "OpUConvert", true: "OpCopyObject"}[f == double]
		for k, name := range []string{"x", "y", "z", "wider", "integer", "exponent"} {
			fmt.Fprintf(&own, "%%%sBits# = OpLoad %%u64 %s\n", name, at(k))
			if k < 3 {
				fmt.Fprintf(&own, "%%%sOwn# = %s %%u# %%%[1]sBits#\n", name, resize)
				fmt.Fprintf(&own, "%%%s# = OpBitcast %%f# %%%[1]sOwn#\n", name)
			}
		}
		own.WriteString(`%wider# = OpBitcast %f64 %widerBits# | %integer# = OpCopyObject %u64 %integerBits#
			%word# = OpUConvert %u32 %integerBits# | %exponent# = OpUConvert %u32 %exponentBits# |`)
		for k, operation := range floatOperations {
			if !m.covers(f, operation.instruction) {
				continue
			}
			result := fmt.Sprintf("%%r%d_%d", k, f.bits)
			fmt.Fprintf(&own, "%s = %s | %[1]sOwn = OpBitcast %%u# %[1]s\n", result, operation.instruction)
			fmt.Fprintf(&own, "%sBits = %s %%u64 %[1]sOwn\n", result, resize)
			fmt.Fprintf(&own, "OpStore %s %sBits\n", at(operandWords+k), result)
			if m.decoration != "" {
				fmt.Fprintln(&decorations, "OpDecorate", result, m.decoration)
			}
		}
		code.WriteString(strings.ReplaceAll(own.String(), "#", fmt.Sprint(f.bits)))
		for _, mode := range m.executionModes {
			fmt.Fprintln(&modes, "OpExecutionMode %main", mode, f.bits)
		}
	}
	return lines(`OpCapability Shader | OpCapability Float16 | OpCapability Float64 | OpCapability Int16
		OpCapability Int64`, m.capabilities(), `%glsl = OpExtInstImport "GLSL.std.450" | OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main" %buffer %id`,
		fmt.Sprint("OpExecutionMode %main LocalSize ", lanesInGroup, " 1 1"), modes.String(), decorations.String(),
		`OpDecorate %id BuiltIn GlobalInvocationId | OpDecorate %buffer DescriptorSet 0 | OpDecorate %buffer Binding 0
		OpDecorate %Buffer Block | OpMemberDecorate %Buffer 0 Offset 0 | OpDecorate %words ArrayStride 8
		%void = OpTypeVoid | %action = OpTypeFunction %void | %u16 = OpTypeInt 16 0 | %u32 = OpTypeInt 32 0
		%u64 = OpTypeInt 64 0 | %f16 = OpTypeFloat 16 | %f32 = OpTypeFloat 32 | %f64 = OpTypeFloat 64
		%words = OpTypeRuntimeArray %u64 | %Buffer = OpTypeStruct %words
		%toBuffer = OpTypePointer StorageBuffer %Buffer
		%toWord = OpTypePointer StorageBuffer %u64 | %buffer = OpVariable %toBuffer StorageBuffer
		%uvec3 = OpTypeVector %u32 3 | %toID = OpTypePointer Input %uvec3 | %id = OpVariable %toID Input`,
		constants.String(), fmt.Sprint("%rowWords = OpConstant %u32 ", len(formats)*wordsPerFormat),
		`%main = OpFunction %void None %action | %start = OpLabel | %ids = OpLoad %uvec3 %id
		%number = OpCompositeExtract %u32 %ids 0 | %row = OpIMul %u32 %number %rowWords`,
		code.String(), "OpReturn | OpFunctionEnd")
}

func (m floatModes) capabilities() string {
	if m.executionModes == nil {
		return ""
	}
	return `OpCapability RoundingModeRTZ | OpCapability DenormFlushToZero | OpCapability RoundToInfinityINTEL
		OpExtension "SPV_INTEL_float_controls2"`
}

func TestFloatModesAgreeWithExactArithmetic(t *testing.T) {
	const groups = 64
	const flush, towardZero = "DenormFlushToZero", "RoundingModeRTZ"
	for name, modes := range map[string]floatModes{
		"toward zero":            {executionModes: []string{towardZero}, rounding: big.ToZero},
		"flushed":                {executionModes: []string{flush}, flushes: true},
		"flushed, toward zero":   {executionModes: []string{flush, towardZero}, rounding: big.ToZero, flushes: true},
		"up":                     {executionModes: []string{"RoundingModeRTPINTEL"}, rounding: big.ToPositiveInf},
		"down":                   {executionModes: []string{"RoundingModeRTNINTEL"}, rounding: big.ToNegativeInf},
		"decorated down":         {decoration: "FPRoundingMode RTN", rounding: big.ToNegativeInf},
		"decoration comes first": {[]string{flush, towardZero}, "FPRoundingMode RTP", big.ToPositiveInf, true},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(11, 12))
			var all []operands
			var words []uint64
			for range groups * lanesInGroup {
				for _, f := range formats {
					all = append(all, f.randomOperands(random))
					words = append(words, all[len(all)-1].words()...)
					words = append(words, make([]uint64, len(floatOperations))...)
				}
			}
			words = execute(t, modes.shader(), "", groups, words)
			for i, o := range all {
				modes.compare(t, formats[i%len(formats)], o, words[i*wordsPerFormat+operandWords:])
			}
		})
	}
}

func (m floatModes) compare(t *testing.T, f format, o operands, results []uint64) {
	for k, operation := range floatOperations {
		if !m.covers(f, operation.instruction) {
			continue
		}
		want, got := m.expected(f, k, o), f.value(results[k])
		if math.Float64bits(want) != math.Float64bits(got) && (!math.IsNaN(want) || !math.IsNaN(got)) {
			require.Failf(t, "wrong result", "%s in %d bits of %#x: want %x, got %x",
				operation.instruction, f.bits, o, want, got)
		}
	}
}

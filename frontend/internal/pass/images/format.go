package images

// This file converts between a texel's bytes and a colour. The bytes are held as four words, so that a channel
// is some bits of one word.

import (
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// Format is a texel.Format whose numbers are i32 values.
type Format struct {
	code
	IsKnown      bool // its numbers are constants
	Bytes        ir.Value
	component    ir.Type // of a Color
	kind         ir.Value
	offset, bits [4]ir.Value
}

// Words has a texel's bytes, padded with zeros.
type Words [4]ir.Value

// formatRow returns a format's numbers, as the table of all formats has them.
func formatRow(f texel.Format) []byte {
	row := []byte{byte(f.Bytes()), byte(f.Kind)}
	for channel, bits := range f.Bits {
		row = append(row, byte(f.Offset(channel)), bits)
	}
	return row
}

// NewFormat returns a format that is known, or if that has no name, the one with a VkFormat. A shader sees its
// channels as a scalar type.
func NewFormat(u *pass.Unit, b emit.Builder, known texel.Format, vulkan ir.Value, scalar ir.Type) *Format {
	f := &Format{code: code{b, u}, IsKnown: known.Name != "", component: ir.I32}
	switch {
	case b.IsFloat(scalar):
		f.component = ir.Float
	case scalar == ir.I64:
		f.component = ir.I64
	}
	row := formatRow(known)
	number := func(i int) ir.Value {
		if f.IsKnown {
			return b.I32(int64(row[i]))
		}
		return b.Unsigned(f.field(ir.I8, b.Element(f.table(), vulkan, int64(len(row))), int64(i)), ir.I32)
	}
	f.Bytes, f.kind = number(0), number(1)
	for channel := range f.bits {
		f.offset[channel], f.bits[channel] = number(2+2*channel), number(3+2*channel)
	}
	return f
}

// Fits reports whether a shader can see a format's channels as a scalar type.
func Fits(m *ir.Module, format texel.Format, scalar ir.Type) bool {
	return (format.Kind < texel.UInt) == m.IsFloat(scalar) && (format.Bits[0] == 64) == (scalar == ir.I64)
}

// Suits returns whether a shader can use a VkFormat, which may be any number, as it was compiled to.
func Suits(u *pass.Unit, b emit.Builder, known texel.Format, vulkan ir.Value, scalar ir.Type) ir.Value {
	if known.Name != "" {
		return b.Is(vulkan, ir.EQ, int64(known.Vulkan))
	}
	f := NewFormat(u, b, known, b.Select(b.Is(vulkan, ir.ULT, texel.VulkanLimit), vulkan, b.I32(0)), scalar)
	suits := b.Compare(ir.EQ, b.Is(f.kind, ir.ULT, int64(texel.UInt)), b.Bool(b.IsFloat(scalar)))
	suits = b.And(suits, b.Compare(ir.EQ, b.Is(f.bits[0], ir.EQ, 64), b.Bool(scalar == ir.I64)))
	return b.And(suits, b.Is(f.Bytes, ir.NE, 0))
}

// table returns the rows of all formats, by VkFormat.
func (f *Format) table() ir.Value {
	return f.constant("spv2ir.formats", func() ir.Value {
		size := len(formatRow(texel.Format{}))
		rows := make([]byte, size*texel.VulkanLimit)
		for _, format := range texel.Formats() {
			copy(rows[size*int(format.Vulkan):], formatRow(format))
		}
		return f.Module.Bytes(string(rows))
	})
}

func (f *Format) constant(name string, contents func() ir.Value) ir.Value {
	if f.Lookup(name) == 0 {
		value := contents()
		options := ir.GlobalOptions{Linkage: ir.Private, Constant: true, AddressSpace: f.AddressSpace(descriptorPointer(f.Module))}
		f.SetOperands(f.NewGlobal(name, f.TypeOf(value), options), value)
	}
	return f.Lookup(name)
}

func (f *Format) is(kind texel.Kind) ir.Value { return f.Is(f.kind, ir.EQ, int64(kind)) }

// eachPiece calls access with the type and the word of each piece that a texel is moved in, under its condition.
func (f *Format) eachPiece(access func(t ir.Type, word int)) {
	f.When(f.Is(f.Bytes, ir.EQ, 1), func() { access(ir.I8, 0) })
	f.When(f.Is(f.Bytes, ir.EQ, 2), func() { access(ir.I16, 0) })
	for word := range len(Words{}) {
		f.When(f.Is(f.Bytes, ir.UGE, 4*int64(word+1)), func() { access(ir.I32, word) })
	}
}

// Load reads a texel. It gives zeros where a condition does not hold.
func (f *Format) Load(condition, address ir.Value, flags ir.Flags) Words {
	var words Words
	for i := range words {
		words[i] = f.Variable(f.I32(0))
	}
	f.When(condition, func() {
		f.eachPiece(func(t ir.Type, word int) {
			piece := pass.Trust(f.Module, f.Builder.Load(t, f.At(address, 4*int64(word)), 1))
			f.AddFlags(piece, flags)
			f.Builder.Store(f.Unsigned(piece, ir.I32), words[word], 0)
		})
	})
	for i := range words {
		words[i] = f.Get(words[i])
	}
	return words
}

// Store writes a texel.
func (f *Format) Store(words Words, address ir.Value, flags ir.Flags) {
	f.eachPiece(func(t ir.Type, word int) {
		store := f.Builder.Store(f.Unsigned(words[word], t), f.At(address, 4*int64(word)), 1)
		f.AddFlags(pass.Trust(f.Module, store), flags)
	})
}

// constantColor returns one whose channels are 0 or 1.
func (f *Format) constantColor(r, g, b, a int64) (color Color) {
	for channel, n := range [...]int64{r, g, b, a} {
		if f.component == ir.Float {
			color[channel] = f.number(float64(n))
		} else {
			color[channel] = f.Int(f.component, n)
		}
	}
	return color
}

// HasFloats reports whether a colour's channels are floats.
func (f *Format) HasFloats() bool { return f.component == ir.Float }

// Missing returns what each channel reads as if the format lacks it.
func (f *Format) Missing() Color { return f.constantColor(0, 0, 0, 1) }

// Decode returns a texel's colour.
func (f *Format) Decode(words Words) Color {
	color := f.Missing()
	if f.component == ir.I64 {
		color[0] = f.Or(f.Unsigned(words[0], ir.I64), f.With(ir.OpShl, f.Unsigned(words[1], ir.I64), 32))
		return color
	}
	for channel, missing := range color {
		color[channel] = f.Either(f.has(channel),
			func() ir.Value { return f.decodeChannel(words, channel) }, func() ir.Value { return missing })
	}
	return color
}

func (f *Format) has(channel int) ir.Value { return f.Is(f.bits[channel], ir.NE, 0) }

func (f *Format) decodeChannel(words Words, channel int) ir.Value {
	offset, bits := f.offset[channel], f.bits[channel]
	word := words[0]
	for i := 1; i < len(words); i++ {
		word = f.Select(f.Is(offset, ir.UGE, 32*int64(i)), words[i], word)
	}
	unused := f.Sub(f.I32(32), bits)
	atTop := f.Binary(ir.OpShl, word, f.Sub(unused, f.With(ir.OpAnd, offset, 31)))
	n := f.Select(f.isSigned(), f.Binary(ir.OpAShr, atTop, unused), f.Binary(ir.OpLShr, atTop, unused))
	if f.component != ir.Float {
		return n
	}
	return f.Either(f.is(texel.Float), func() ir.Value { return f.decodeFloat(n, bits) }, func() ir.Value {
		return f.Either(f.isCurved(channel), func() ir.Value { return f.decodeSRGB(n) }, func() ir.Value {
			x, largest := f.toFloat(n), f.toFloat(f.largest(bits))
			// A product is faster than a quotient, and in 8 bits the largest value still gives exactly 1.
			x = f.Select(f.Is(bits, ir.EQ, 8), f.Mul(x, f.Div(f.number(1), largest)), f.Div(x, largest))
			return f.Select(f.isSigned(), f.atLeast(x, f.number(-1)), x)
		})
	})
}

func (f *Format) isSigned() ir.Value { return f.Or(f.is(texel.SNorm), f.is(texel.SInt)) }

func (f *Format) isCurved(channel int) ir.Value { return f.And(f.is(texel.SRGB), f.Bool(channel < 3)) }

// largest returns the greatest number that a channel of some bits holds.
func (f *Format) largest(bits ir.Value) ir.Value {
	return f.Binary(ir.OpLShr, f.I32(-1), f.Add(f.Sub(f.I32(32), bits), f.Unsigned(f.isSigned(), ir.I32)))
}

// lostBits returns how many bits of a half's fraction a float of some bits lacks. Its exponent is a half's.
func (f *Format) lostBits(bits ir.Value) ir.Value {
	return f.Select(f.Is(bits, ir.ULT, 16), f.Sub(f.I32(15), bits), f.I32(0))
}

func (f *Format) decodeFloat(n, bits ir.Value) ir.Value {
	return f.Either(f.Is(bits, ir.EQ, 32), func() ir.Value { return f.Cast(ir.OpBitCast, n, ir.Float) },
		func() ir.Value {
			half := f.Cast(ir.OpBitCast, f.Unsigned(f.Binary(ir.OpShl, n, f.lostBits(bits)), ir.I16), ir.Half)
			return f.ResizeFloat(half, ir.Float)
		})
}

// The sRGB curve is a line up to a knee, and then a power.
const (
	srgbKnee, srgbSlope      = 0.04045, 12.92
	srgbOffset, srgbExponent = 0.055, 2.4
)

func (f *Format) decodeSRGB(n ir.Value) ir.Value {
	table := f.constant("spv2ir.srgb", func() ir.Value {
		linear := make([]ir.Value, 256)
		for i := range linear {
			x := float64(i) / 255
			linear[i] = f.number(math.Pow((x+srgbOffset)/(1+srgbOffset), srgbExponent))
			if x <= srgbKnee {
				linear[i] = f.number(x / srgbSlope)
			}
		}
		return f.Aggregate(f.ArrayType(ir.Float, 256), linear...)
	})
	return f.field(ir.Float, f.Element(table, n, 4), 0)
}

// Encode rounds to the nearest, and clamps what a channel cannot hold. A NaN becomes 0, except in a float.
func (f *Format) Encode(color Color) Words {
	words := Words{f.I32(0), f.I32(0), f.I32(0), f.I32(0)}
	if f.component == ir.I64 {
		words[0], words[1] = f.Unsigned(color[0], ir.I32), f.Unsigned(f.With(ir.OpLShr, color[0], 32), ir.I32)
		return words
	}
	for channel, x := range color {
		offset := f.offset[channel]
		placed := f.Either(f.has(channel), func() ir.Value {
			mask := f.Binary(ir.OpLShr, f.I32(-1), f.Sub(f.I32(32), f.bits[channel]))
			return f.Binary(ir.OpShl, f.And(f.encodeChannel(x, channel), mask), f.With(ir.OpAnd, offset, 31))
		}, func() ir.Value { return f.I32(0) })
		for i := range words {
			words[i] = f.Or(words[i], f.Select(f.Is(f.With(ir.OpLShr, offset, 5), ir.EQ, int64(i)), placed, f.I32(0)))
		}
	}
	return words
}

func (f *Format) encodeChannel(x ir.Value, channel int) ir.Value {
	bits := f.bits[channel]
	largest := f.largest(bits)
	if f.component != ir.Float {
		signed := f.Math("llvm.smax", f.Math("llvm.smin", x, largest), f.Not(largest))
		return f.Select(f.isSigned(), signed, f.Math("llvm.umin", x, largest))
	}
	return f.Either(f.is(texel.Float), func() ir.Value { return f.encodeFloat(x, bits) }, func() ir.Value {
		signed := f.Select(f.Compare(ir.FORD, x, x), f.atLeast(x, f.number(-1)), f.number(0))
		unit := f.atMost(f.Select(f.isSigned(), signed, f.atLeast(x, f.number(0))), f.number(1))
		curved := f.Either(f.isCurved(channel), func() ir.Value { return f.encodeSRGB(unit) },
			func() ir.Value { return unit })
		return f.toInt(f.Math("llvm.roundeven", f.Mul(curved, f.toFloat(largest))))
	})
}

func (f *Format) encodeFloat(x, bits ir.Value) ir.Value {
	asHalf := func(x ir.Value) ir.Value { return f.Unsigned(f.Encoding(f.ResizeFloat(x, ir.Half)), ir.I32) }
	return f.Either(f.Is(bits, ir.EQ, 32), func() ir.Value { return f.Encoding(x) }, func() ir.Value {
		return f.Either(f.Is(bits, ir.EQ, 16), func() ir.Value { return asHalf(x) }, func() ir.Value {
			// Without a sign, what is negative becomes 0, and what is finite stays so.
			const infinity, notANumber = 0x7c00, 0x7fff
			lost := f.lostBits(bits)
			half := f.Add(asHalf(f.atLeast(x, f.number(0))), f.Binary(ir.OpShl, f.I32(1), f.With(ir.OpSub, lost, 1)))
			half = f.Math("llvm.umin", half, f.I32(infinity-1))
			half = f.Select(f.Compare(ir.FOEQ, x, f.number(math.Inf(1))), f.I32(infinity), half)
			return f.Binary(ir.OpLShr, f.Select(f.Compare(ir.FORD, x, x), half, f.I32(notANumber)), lost)
		})
	})
}

func (f *Format) encodeSRGB(x ir.Value) ir.Value {
	power := f.Math("llvm.exp2", f.Mul(f.Math("llvm.log2", x), f.number(1/srgbExponent)))
	curve := f.mulAdd(power, f.number(1+srgbOffset), f.number(-srgbOffset))
	return f.Select(f.Compare(ir.FOLE, x, f.number(srgbKnee/srgbSlope)), f.Mul(x, f.number(srgbSlope)), curve)
}

// Widen returns a shader's scalar or vector as a colour. Missing channels are zeros.
func (f *Format) Widen(x ir.Value) Color {
	color := f.constantColor(0, 0, 0, 0)
	for channel, part := range f.Parts(x)[:min(max(f.Lanes(f.TypeOf(x)), 1), len(color))] {
		color[channel] = f.WidenChannel(part)
	}
	return color
}

// WidenChannel returns a shader's scalar as a channel of a colour.
func (f *Format) WidenChannel(x ir.Value) ir.Value {
	if f.component == ir.Float {
		return f.ResizeFloat(x, ir.Float)
	}
	return f.Select(f.isSigned(), f.Signed(x, f.component), f.Unsigned(x, f.component))
}

// Narrow returns the first channels of a colour as a shader's scalar or vector.
func (f *Format) Narrow(color Color, t ir.Type) ir.Value {
	return f.Build(t, func(channel int) ir.Value {
		if f.component == ir.Float {
			return f.ResizeFloat(color[channel], f.Scalar(t))
		}
		return f.Select(f.isSigned(), f.Signed(color[channel], f.Scalar(t)), f.Unsigned(color[channel], f.Scalar(t)))
	})
}

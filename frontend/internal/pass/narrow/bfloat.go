package narrow

// A bfloat is the upper half of a float. LLVM has the type, but on x86 even a move of one may call a function that
// older C runtimes lack, and the processors' own instruction flushes denormals.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/ir"
)

// BFloats expects that the calls that are left are intrinsics and markers. It turns each bfloat value into an i16,
// and does the arithmetic in float.
var BFloats = pass.Pass{Name: "bfloats", Run: bfloats}

func bfloats(u *pass.Unit) {
	change := spaces.NewChange(u.Module, func(t ir.Type) ir.Type {
		if t == ir.BFloat {
			return ir.I16
		}
		return t
	})
	if !change.Touches(u.Function) {
		return
	}
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		isBFloat := func(x ir.Value) bool { return change.Alters(b.TypeOf(x)) }
		if !isBFloat(v) && !slices.ContainsFunc(b.Operands(v), isBFloat) {
			return v
		}
		return inFloat(u, b, v)
	})
	change.Apply(u.Function)
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if b.Op(v) == ir.OpBitCast && b.TypeOf(b.Operands(v)[0]) == b.TypeOf(v) {
			return b.Operands(v)[0]
		}
		return v
	})
}

// inFloat does the work of an instruction in float, unless it only moves its bfloats.
func inFloat(u *pass.Unit, b emit.Builder, v ir.Value) ir.Value {
	t := b.TypeOf(v)
	working := t
	if b.Scalar(t) == ir.BFloat {
		working = b.WithScalar(t, ir.Float)
	}
	var result ir.Value
	switch op := b.Op(v); op {
	case ir.OpFPExt:
		result = b.ResizeFloat(widenAll(b, b.Operands(v))[0], b.Scalar(t))
	case ir.OpFPTrunc:
		result = asOddFloat(b, b.Operands(v)[0])
	case ir.OpSIToFP, ir.OpUIToFP:
		result = integerAsOddFloat(b, b.Operands(v)[0], op == ir.OpSIToFP)
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem, ir.OpFNeg, ir.OpFCmp, ir.OpFPToSI, ir.OpFPToUI:
		result = b.Copy(v, working, widenAll(b, b.Operands(v))...)
	case ir.OpCall:
		result = callInFloat(u, b, v, working)
	case ir.OpAtomicRMW:
		if b.RMW(v) != ir.RMWXchg {
			u.Refuse("has no atomic arithmetic on bfloat")
		}
		return v
	default:
		return v
	}
	if working == t {
		return result
	}
	return b.Cast(ir.OpBitCast, roundToBFloat(b, result), t)
}

func callInFloat(u *pass.Unit, b emit.Builder, call ir.Value, result ir.Type) ir.Value {
	args := widenAll(b, b.Arguments(call))
	if name := b.IntrinsicName(call); edit.IsElementwise(name) {
		return edit.CallElementwise(b.Builder, name, result, args)
	}
	for _, marker := range [...]pass.Marker{pass.Shuffle, pass.Fold} {
		if marker.Is(u.Module, call) {
			return marker.Call(b, result, args...)
		}
	}
	u.Refuse("has no form for %s on bfloat", b.Name(b.Callee(call)))
	return 0
}

// widenAll returns some values, with a float in place of each bfloat.
func widenAll(b emit.Builder, values []ir.Value) []ir.Value {
	values = slices.Clone(values)
	for i, x := range values {
		if t := b.TypeOf(x); b.Scalar(t) == ir.BFloat {
			bits := b.With(ir.OpShl, b.Unsigned(b.Encoding(x), b.WithScalar(t, ir.I32)), 16)
			values[i] = b.Cast(ir.OpBitCast, bits, b.WithScalar(t, ir.Float))
		}
	}
	return values
}

// roundToBFloat returns the encoding of the bfloat that is nearest to a float.
func roundToBFloat(b emit.Builder, x ir.Value) ir.Value {
	const justUnderHalf, quiet = 0x7fff, 0x40
	bits := b.Encoding(x)
	upper := b.With(ir.OpLShr, bits, 16)
	rounded := b.With(ir.OpLShr, b.Add(b.With(ir.OpAdd, bits, justUnderHalf), b.With(ir.OpAnd, upper, 1)), 16)
	isNaN := b.Is(b.With(ir.OpAnd, bits, floatMagnitude), ir.UGT, floatInfinity)
	return b.Unsigned(b.Select(isNaN, b.With(ir.OpOr, upper, quiet), rounded), b.WithScalar(b.TypeOf(x), ir.I16))
}

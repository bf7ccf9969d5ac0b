package formula

// Packing puts the lanes of a vector into equal fields of a 32-bit word, first lane lowest. That is what a bitcast
// from a vector of narrow numbers does.

import "github.com/spv2ir/spv2ir/ir"

// fields returns the integers that a word is cut into for the lanes of t, and the one that stands for 1.0.
func (e emitter) fields(t ir.Type, signed bool) (fields ir.Type, one float64) {
	bits := 32 / e.Lanes(t)
	fields = e.WithScalar(t, e.IntType(bits))
	if signed {
		bits--
	}
	return fields, float64(uint64(1)<<bits - 1)
}

func packSnorm(e emitter, args []ir.Value) ir.Value {
	return e.pack(e.clamp(args[0], -1, 1), ir.OpFPToSI)
}
func packUnorm(e emitter, args []ir.Value) ir.Value {
	return e.pack(e.clamp(args[0], 0, 1), ir.OpFPToUI)
}

func (e emitter) pack(x ir.Value, toInteger ir.Op) ir.Value {
	fields, one := e.fields(e.TypeOf(x), toInteger == ir.OpFPToSI)
	rounded := e.Math("llvm.roundeven", e.Mul(x, e.FloatLike(x, one)))
	return e.Cast(ir.OpBitCast, e.Cast(toInteger, rounded, fields), e.result)
}

func unpackUnorm(e emitter, args []ir.Value) ir.Value { return e.unpack(args[0], ir.OpUIToFP) }

// unpackSnorm gives -1 for both of the two least fields.
func unpackSnorm(e emitter, args []ir.Value) ir.Value {
	return e.Math("llvm.maxnum", e.unpack(args[0], ir.OpSIToFP), e.Float(e.result, -1))
}

func (e emitter) unpack(word ir.Value, toFloat ir.Op) ir.Value {
	fields, one := e.fields(e.result, toFloat == ir.OpSIToFP)
	x := e.Cast(toFloat, e.Cast(ir.OpBitCast, word, fields), e.result)
	return e.Div(x, e.FloatLike(x, one))
}

func packHalf(e emitter, args []ir.Value) ir.Value {
	return e.Cast(ir.OpBitCast, e.ResizeFloat(args[0], ir.Half), e.result)
}

func unpackHalf(e emitter, args []ir.Value) ir.Value {
	halves := e.Cast(ir.OpBitCast, args[0], e.VectorType(ir.Half, 2))
	return e.ResizeFloat(halves, e.Scalar(e.result))
}

package gpu

// Vulkan's error bounds are those of GPUs' own instructions, so a shader gets these. OpenCL's are tighter,
// so a kernel gets the library, but for its native_ functions.

import (
	"math"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/elementary"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/library"
	"github.com/spv2ir/spv2ir/ir"
)

// math replaces the intrinsics that a GPU's back end lacks, and a shader's divisions and square roots.
// Under the modes for denormals and rounding, all stays exact or goes to the library.
func (m *Machine) math(u *pass.Unit) {
	modes := u.EntryPoint.Modes
	exact := u.IsKernel() || modes.Has("DenormPreserve") || modes.Has("RoundingModeRTZ") ||
		modes.Has("SignedZeroInfNanPreserve") || modes.Has("FPFastMathDefault")
	roots := map[ir.Value]ir.Value{} // what each approximate square root is the root of
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		name, args := strings.TrimPrefix(b.IntrinsicName(v), "llvm."), b.Arguments(v)
		if b.Op(v) == ir.OpFDiv {
			name, args = "div", b.Operands(v)
		}
		isNative := u.IsKernel() && b.Flags(v)&ir.ApproxFunc != 0
		fast := (!exact || isNative) && b.Bits(b.TypeOf(v)) <= 32
		switch name {
		case "sin", "cos", "exp", "exp2", "log", "log2", "pow":
			if fast {
				return m.approximate(b, name, args)
			}
			return library.Call(b, name, args...)
		case "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh":
			return library.Call(b, name, args...)
		case "sqrt":
			if fast {
				root := m.approximate(b, name, args)
				roots[root] = args[0]
				return root
			}
		case "div":
			// Unpacking divides by constants, and must give exactly 1 for the largest value.
			if !fast || b.IsConstant(args[1]) {
				break
			}
			if roots[args[1]] != 0 && args[0] == b.FloatLike(v, 1) {
				return m.approximate(b, "rsqrt", []ir.Value{roots[args[1]]})
			}
			return m.approximate(b, name, args)
		}
		return v
	})
	edit.Tidy(u.Module, u.Function)
}

// approximate applies a function to each lane, in float.
func (m *Machine) approximate(b emit.Builder, name string, args []ir.Value) ir.Value {
	t := b.TypeOf(args[0])
	parts := make([][]ir.Value, len(args))
	for i, arg := range args {
		parts[i] = b.Parts(b.ResizeFloat(arg, ir.Float))
	}
	result := b.Build(b.WithScalar(t, ir.Float), func(lane int) ir.Value {
		x, y := parts[0][lane], parts[len(parts)-1][lane]
		switch name {
		case "exp":
			return m.Approximate(b, "exp2", b.Mul(x, b.FloatLike(x, math.Log2E)))
		case "log":
			return b.Mul(m.Approximate(b, "log2", x), b.FloatLike(x, math.Ln2))
		case "pow":
			return elementary.Pow(b, x, y, func(base ir.Value) ir.Value {
				return m.Approximate(b, "exp2", b.Mul(y, m.Approximate(b, "log2", base)))
			})
		case "div":
			return m.Approximate(b, name, x, y)
		}
		return m.Approximate(b, name, x)
	})
	return b.ResizeFloat(result, b.Scalar(t))
}

package lower

// Only a back end knows how many components of a cooperative matrix an invocation holds. An array of that
// length gets room for the most that it can be, which is all of the matrix.

import "github.com/spv2ir/spv2ir/internal/spirv"

// boundMatrixLengths gives a length to each array that lacks one for that reason.
func (l *Lowerer) boundMatrixLengths() {
	if !l.M.Has(spirv.CapabilityCooperativeMatrixKHR) && !l.M.Has(spirv.CapabilityCooperativeMatrixNV) {
		return
	}
	types := l.M.Types()
	for i := range types {
		if t := &types[i]; t.Op == spirv.OpTypeArray && t.Len == 0 && t.Stride == 0 {
			t.Len = l.largest(t.LenID, 0)
		}
	}
}

// largest returns the most that a constant can be, or 0 if that is not known.
func (l *Lowerer) largest(id ID, depth int) uint64 {
	const maxDepth, maxLength = 12, 1 << 31
	if n, known := l.M.Specialized(id); known {
		return min(n, maxLength)
	}
	if l.M.Def(id).Op != spirv.OpSpecConstantOp || depth > maxDepth {
		return 0
	}
	in := operation(l.M.Def(id))
	if in.Op == spirv.OpCooperativeMatrixLengthKHR || in.Op == spirv.OpCooperativeMatrixLengthNV {
		const rows, columns = 2, 3
		matrix := l.M.Type(in.Arg(0))
		return min(l.largest(matrix.Arg(rows), depth+1)*l.largest(matrix.Arg(columns), depth+1), maxLength)
	}
	x, y := l.largest(in.Arg(0), depth+1), l.largest(in.Arg(1), depth+1)
	_, xKnown := l.M.Specialized(in.Arg(0))
	_, yKnown := l.M.Specialized(in.Arg(1))
	if x == 0 && !xKnown || y == 0 && !yKnown && len(in.Words) > 1 {
		return 0
	}
	switch in.Op {
	case spirv.OpIAdd:
		return min(x+y, maxLength)
	case spirv.OpIMul:
		return min(x*y, maxLength)
	case spirv.OpUDiv, spirv.OpSDiv:
		if yKnown {
			return x / max(y, 1)
		}
		return x
	case spirv.OpShiftLeftLogical:
		return min(x<<min(y, 31), maxLength)
	case spirv.OpISub, spirv.OpUConvert, spirv.OpSConvert, spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		return x
	}
	return 0
}

package ir

// The builder leaves out operations that do nothing, so that generated code can be written for the
// general case and still read well. It computes nothing: that is for LLVM.

// unchangedBy returns the operand that an operation would give back as it is, or 0.
func (m *Module) unchangedBy(op Op, x, y Value) Value {
	var neutral int64
	commutes := false
	switch op {
	case OpAdd, OpOr, OpXor:
		commutes = true
	case OpSub, OpShl, OpLShr, OpAShr:
	case OpMul:
		neutral, commutes = 1, true
	case OpUDiv, OpSDiv:
		neutral = 1
	case OpAnd:
		neutral, commutes = -1, true
	default:
		return 0
	}
	switch {
	case m.isEveryLane(y, neutral):
		return x
	case commutes && m.isEveryLane(x, neutral):
		return y
	}
	return 0
}

// isEveryLane reports whether v is the integer n, or a vector that has n in each lane.
func (m *Module) isEveryLane(v Value, n int64) bool {
	x := m.at(v)
	switch x.op {
	case OpInt:
		return x.sub != wide && int64(m.bits[x.aux]) == n
	case OpZero:
		return n == 0
	case OpAggregate:
		for _, lane := range m.Operands(v) {
			if !m.isEveryLane(lane, n) {
				return false
			}
		}
		return true
	}
	return false
}

// keepsWithZero reports whether an intrinsic gives its first argument when its second is zero.
func keepsWithZero(intrinsic string) bool {
	switch intrinsic {
	case "llvm.uadd.sat", "llvm.sadd.sat", "llvm.usub.sat", "llvm.ssub.sat", "llvm.umax":
		return true
	}
	return false
}

// insertedPart returns part i of a value, if one of the last few insertions into it put that part there; else 0.
func (m *Module) insertedPart(whole Value, i int) Value {
	const farthest = 16
	for range farthest {
		op := m.Op(whole)
		if op != OpInsertElement && op != OpInsertValue {
			break
		}
		operands := m.Operands(whole)
		index, known := m.IntValue(operands[2])
		if !known {
			break
		}
		if index == int64(i) {
			return operands[1]
		}
		whole = operands[0]
	}
	return 0
}

package edit

// This file knows the intrinsics that passes can repeat for other lanes.

import "github.com/spv2ir/spv2ir/ir"

// IsElementwise reports whether an intrinsic computes each lane of its result from that lane of its arguments.
func IsElementwise(intrinsic string) bool {
	switch intrinsic {
	case "llvm.sqrt", "llvm.fabs", "llvm.copysign", "llvm.fma", "llvm.fmuladd", "llvm.ldexp", "llvm.is.fpclass",
		"llvm.floor", "llvm.ceil", "llvm.trunc", "llvm.rint", "llvm.nearbyint", "llvm.round", "llvm.roundeven",
		"llvm.minnum", "llvm.maxnum", "llvm.minimum", "llvm.maximum", "llvm.arithmetic.fence",
		"llvm.sin", "llvm.cos", "llvm.tan", "llvm.asin", "llvm.acos", "llvm.atan",
		"llvm.sinh", "llvm.cosh", "llvm.tanh",
		"llvm.exp", "llvm.exp2", "llvm.log", "llvm.log2", "llvm.pow", "llvm.fptosi.sat", "llvm.fptoui.sat",
		"llvm.abs", "llvm.smin", "llvm.smax", "llvm.umin", "llvm.umax", "llvm.fshl", "llvm.fshr",
		"llvm.sadd.sat", "llvm.uadd.sat", "llvm.ssub.sat", "llvm.usub.sat",
		"llvm.ctpop", "llvm.ctlz", "llvm.cttz", "llvm.bitreverse", "llvm.bswap":
		return true
	}
	return false
}

// CallElementwise calls an intrinsic for which [IsElementwise] holds, at the types of its arguments and its result.
func CallElementwise(b *ir.Builder, intrinsic string, result ir.Type, args []ir.Value) ir.Value {
	overloads := []ir.Type{result}
	switch intrinsic {
	case "llvm.ldexp":
		overloads = append(overloads, b.TypeOf(args[1]))
	case "llvm.fptosi.sat", "llvm.fptoui.sat":
		overloads = append(overloads, b.TypeOf(args[0]))
	case "llvm.is.fpclass":
		overloads[0] = b.TypeOf(args[0])
	}
	return b.Intrinsic(intrinsic, overloads, result, args...)
}

// TakesLanes reports whether argument i of such an intrinsic has lanes, and is no constant that selects a variant.
func TakesLanes(intrinsic string, i int) bool {
	switch intrinsic {
	case "llvm.abs", "llvm.ctlz", "llvm.cttz", "llvm.is.fpclass":
		return i == 0
	}
	return true
}

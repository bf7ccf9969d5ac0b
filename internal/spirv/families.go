// Families of opcodes that the grammar does not mark, but that rules and lowering both ask about.

package spirv

type declaration uint8

const (
	declaresType declaration = iota + 1
	declaresConstant
	declaresSpecConstant
)

// IsType reports whether op declares a type.
func (op Op) IsType() bool { return declarations[op] == declaresType }

// IsConstant reports whether op declares a constant, specialisable or not.
func (op Op) IsConstant() bool { return declarations[op] >= declaresConstant }

// IsSpecConstant reports whether op declares a specialisation constant.
func (op Op) IsSpecConstant() bool { return declarations[op] == declaresSpecConstant }

// IsVariable reports whether op declares a variable.
func (op Op) IsVariable() bool { return op == OpVariable || op == OpUntypedVariableKHR }

// IsBranch reports whether op ends a block and names its successors.
func (op Op) IsBranch() bool { return op == OpBranch || op == OpBranchConditional || op == OpSwitch }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool {
	switch op {
	case OpBranch, OpBranchConditional, OpSwitch, OpReturn, OpReturnValue, OpUnreachable, OpKill,
		OpTerminateInvocation, OpIgnoreIntersectionKHR, OpTerminateRayKHR, OpEmitMeshTasksEXT, OpAbortKHR:
		return true
	}
	return false
}

// AccessChain describes the operands of an access chain.
type AccessChain struct {
	Base     int  // the word that holds the base pointer; an untyped chain has its base type before it
	Element  bool // an Element operand follows the base
	InBounds bool
}

// FirstIndex returns the word that holds the first index.
func (c AccessChain) FirstIndex() int {
	if c.Element {
		return c.Base + 2
	}
	return c.Base + 1
}

// AccessChain returns the form of op, if it is one of the eight access chains.
func (op Op) AccessChain() (form AccessChain, ok bool) {
	switch op {
	case OpAccessChain, OpInBoundsAccessChain:
		return AccessChain{0, false, op == OpInBoundsAccessChain}, true
	case OpPtrAccessChain, OpInBoundsPtrAccessChain:
		return AccessChain{0, true, op == OpInBoundsPtrAccessChain}, true
	case OpUntypedAccessChainKHR, OpUntypedInBoundsAccessChainKHR:
		return AccessChain{1, false, op == OpUntypedInBoundsAccessChainKHR}, true
	case OpUntypedPtrAccessChainKHR, OpUntypedInBoundsPtrAccessChainKHR:
		return AccessChain{1, true, op == OpUntypedInBoundsPtrAccessChainKHR}, true
	}
	return form, false
}

// IsSpecConstantOperation reports whether OpSpecConstantOp can encode op, under some capability.
func (op Op) IsSpecConstantOperation() bool {
	switch op {
	case OpSConvert, OpUConvert, OpFConvert, OpConvertFToS, OpConvertSToF, OpConvertFToU, OpConvertUToF,
		OpConvertPtrToU, OpConvertUToPtr, OpGenericCastToPtr, OpPtrCastToGeneric, OpBitcast, OpQuantizeToF16,
		OpSNegate, OpNot, OpIAdd, OpISub, OpIMul, OpUDiv, OpSDiv, OpUMod, OpSRem, OpSMod,
		OpFNegate, OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem, OpFMod,
		OpShiftRightLogical, OpShiftRightArithmetic, OpShiftLeftLogical, OpBitwiseOr, OpBitwiseXor, OpBitwiseAnd,
		OpVectorShuffle, OpCompositeExtract, OpCompositeInsert, OpSelect,
		OpLogicalOr, OpLogicalAnd, OpLogicalNot, OpLogicalEqual, OpLogicalNotEqual, OpIEqual, OpINotEqual,
		OpULessThan, OpSLessThan, OpUGreaterThan, OpSGreaterThan,
		OpULessThanEqual, OpSLessThanEqual, OpUGreaterThanEqual, OpSGreaterThanEqual,
		OpCooperativeMatrixLengthNV, OpCooperativeMatrixLengthKHR:
		return true
	}
	_, isChain := op.AccessChain()
	return isChain
}

package ir

// This file has the enumerations that an instruction is made of, each with LLVM's words for it.

// Op says what a value is. A constant expression has the Op of the instruction that it resembles.
type Op uint8

// The constants and the other values that are no instructions; then the terminators, the binary
// operations, the casts, and the remaining instructions.
const (
	OpNone Op = iota
	OpInt
	OpFloat
	OpZero // zeroinitializer or null
	OpPoison
	OpUndef
	OpAggregate // a constant vector, array or struct
	OpBytes     // a constant array of i8
	OpInlineAsm
	OpMetadata // metadata as an operand
	OpGlobal
	OpFunction
	OpParam
	OpBlock

	OpRet
	OpBr
	OpSwitch
	OpUnreachable

	OpAdd
	OpSub
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFRem

	OpTrunc
	OpZExt
	OpSExt
	OpFPTrunc
	OpFPExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpPtrToInt
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast

	OpFNeg
	OpFreeze
	OpICmp
	OpFCmp
	OpSelect
	OpPhi
	OpCall
	OpExtractElement
	OpInsertElement
	OpShuffleVector
	OpExtractValue // its indices are constant operands
	OpInsertValue
	OpAlloca
	OpLoad
	OpStore
	OpGetElementPtr
	OpFence
	OpCmpXchg
	OpAtomicRMW
	OpDbgDeclare // a debug record, which stands among the instructions
	OpDbgValue

	numOps
)

const wraps = NoUnsignedWrap | NoSignedWrap

var ops = [numOps]struct {
	name  string
	flags Flags // that it may have
}{
	OpNone: {name: "none"}, OpInt: {name: "int"}, OpFloat: {name: "float"}, OpZero: {name: "zeroinitializer"},
	OpPoison: {name: "poison"}, OpUndef: {name: "undef"},
	OpAggregate: {name: "aggregate"}, OpBytes: {name: "bytes"}, OpInlineAsm: {name: "asm"},
	OpMetadata: {name: "metadata"}, OpGlobal: {name: "global"}, OpFunction: {name: "function"},
	OpParam: {name: "param"}, OpBlock: {name: "block"},

	OpRet: {name: "ret"}, OpBr: {name: "br"}, OpSwitch: {name: "switch"}, OpUnreachable: {name: "unreachable"},

	OpAdd: {"add", wraps}, OpSub: {"sub", wraps}, OpMul: {"mul", wraps}, OpShl: {"shl", wraps},
	OpUDiv: {name: "udiv"}, OpSDiv: {name: "sdiv"}, OpLShr: {name: "lshr"}, OpAShr: {name: "ashr"},
	OpURem: {name: "urem"}, OpSRem: {name: "srem"}, OpAnd: {name: "and"}, OpOr: {name: "or"}, OpXor: {name: "xor"},
	OpFAdd: {"fadd", Fast}, OpFSub: {"fsub", Fast}, OpFMul: {"fmul", Fast},
	OpFDiv: {"fdiv", Fast}, OpFRem: {"frem", Fast},

	OpTrunc: {name: "trunc"}, OpZExt: {name: "zext"}, OpSExt: {name: "sext"}, OpFPTrunc: {name: "fptrunc"},
	OpFPExt: {name: "fpext"}, OpFPToUI: {name: "fptoui"}, OpFPToSI: {name: "fptosi"}, OpUIToFP: {name: "uitofp"},
	OpSIToFP: {name: "sitofp"}, OpPtrToInt: {name: "ptrtoint"}, OpIntToPtr: {name: "inttoptr"},
	OpBitCast: {name: "bitcast"}, OpAddrSpaceCast: {name: "addrspacecast"},

	OpFNeg: {"fneg", Fast}, OpFreeze: {name: "freeze"}, OpICmp: {name: "icmp"}, OpFCmp: {"fcmp", Fast},
	OpSelect: {"select", Fast}, OpPhi: {"phi", Fast}, OpCall: {"call", Fast},
	OpExtractElement: {name: "extractelement"}, OpInsertElement: {name: "insertelement"},
	OpShuffleVector: {name: "shufflevector"},
	OpExtractValue:  {name: "extractvalue"}, OpInsertValue: {name: "insertvalue"},
	OpAlloca: {name: "alloca"}, OpLoad: {"load", Volatile}, OpStore: {"store", Volatile},
	OpGetElementPtr: {"getelementptr", InBounds}, OpFence: {name: "fence"},
	OpCmpXchg: {"cmpxchg", Volatile}, OpAtomicRMW: {"atomicrmw", Volatile},
	OpDbgDeclare: {name: "#dbg_declare"}, OpDbgValue: {name: "#dbg_value"},
}

// String returns LLVM's keyword for an instruction.
func (op Op) String() string {
	if op >= numOps {
		op = OpNone
	}
	return ops[op].name
}

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return op >= OpRet && op <= OpUnreachable }

// IsBinary reports whether op is one that [Builder.Binary] takes.
func (op Op) IsBinary() bool { return op >= OpAdd && op <= OpFRem }

// IsCast reports whether op is one that [Builder.Cast] takes.
func (op Op) IsCast() bool { return op >= OpTrunc && op <= OpAddrSpaceCast }

// IsDebugRecord reports whether op only tells a debugger where a variable is.
func (op Op) IsDebugRecord() bool { return op == OpDbgDeclare || op == OpDbgValue }

// IsInstruction reports whether op is that of something that can stand in a block.
func (op Op) IsInstruction() bool { return op >= OpRet && op < numOps }

// Flags qualify an instruction.
type Flags uint16

// The flags, which mean what they do in LLVM.
const (
	NoUnsignedWrap Flags = 1 << iota
	NoSignedWrap
	InBounds
	Volatile
	Reassociate
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc

	Fast = Reassociate | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | Contract | ApproxFunc
)

var flagNames = [...]string{
	"nuw", "nsw", "inbounds", "volatile", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn",
}

// Predicate is the condition of a comparison.
type Predicate uint8

// The predicates of icmp, then those of fcmp.
const (
	EQ Predicate = iota + 1
	NE
	UGT
	UGE
	ULT
	ULE
	SGT
	SGE
	SLT
	SLE

	FOEQ
	FONE
	FOGT
	FOGE
	FOLT
	FOLE
	FORD
	FUEQ
	FUNE
	FUGT
	FUGE
	FULT
	FULE
	FUNO
)

var predicateNames = [...]string{
	"", "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
	"oeq", "one", "ogt", "oge", "olt", "ole", "ord", "ueq", "une", "ugt", "uge", "ult", "ule", "uno",
}

// Ordering is the memory ordering of an atomic operation.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Monotonic
	Acquire
	Release
	AcquireRelease
	SequentiallyConsistent
)

var orderingNames = [...]string{"", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// RMW is the operation of an atomicrmw.
type RMW uint8

// The operations.
const (
	RMWXchg RMW = iota
	RMWAdd
	RMWSub
	RMWAnd
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWFAdd
	RMWFMax
	RMWFMin
)

var rmwNames = [...]string{
	"xchg", "add", "sub", "and", "or", "xor", "max", "min", "umax", "umin", "fadd", "fmax", "fmin",
}

package lower

// A few instructions can stand for any amount of IR: a type that doubles sixty times, or one long name that is used
// a million times. So the IR has limits, and each follows the module's size. docs/ir.md lists them.

import (
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Limits on types.
const (
	maxIntBits    = 1 << 16
	maxLanes      = 1 << 12
	maxTypeBytes  = 1 << 48
	maxArrayDepth = 255 // LLVM spells an array's element in full wherever it names the array
)

// Limits on the IR.
const (
	baseValues, valuesPerInstruction = 1 << 18, 128
	// LLVM spells a constant out in full, however much of it is shared.
	baseParts, partsPerWord = 1 << 20, 16
	// It also spells a name, a constant or a piece of assembly at each use, where SPIR-V has an id.
	baseText, textPerWord = 64 << 20, 512
	// Exits of loops that are sent through their latches, times the instructions of those loops.
	baseWork, workPerWord = 1 << 22, 256

	maxConstantDepth = 2 * typed.MaxTypeDepth
)

// budget is what is left of each limit.
type budget struct {
	maxValues         int
	maxParts          uint64
	parts, text, work int64
	steps             uint32
}

func newBudget(m *typed.Module) budget {
	words := int64(m.Insts[len(m.Insts)-1].Offset)
	parts := baseParts + partsPerWord*words
	return budget{
		maxValues: baseValues + valuesPerInstruction*len(m.Insts),
		maxParts:  uint64(parts),
		parts:     parts,
		text:      baseText + textPerWord*words,
		work:      baseWork + workPerWord*words,
	}
}

// step is called for each unit of work, to keep to the limit on values and to the context.
func (l *lowerer) step() {
	const stepsPerLook = 4096
	if l.b.NumValues() > l.budget.maxValues {
		l.refuse("the IR would pass the limit of %d values, plus %d for each instruction",
			baseValues, valuesPerInstruction)
	}
	l.budget.steps++
	if l.budget.steps%stepsPerLook == 0 && l.ctx.Err() != nil {
		panic(abort{l.ctx.Err()})
	}
}

func (l *lowerer) checkSize(t *typed.Type, bytes uint64) {
	if bytes > maxTypeBytes {
		l.refuse("%s is larger than the limit of 2^48 bytes", l.m.Describe(t))
	}
}

// spendParts counts parts of constants that the IR spells out.
func (l *lowerer) spendParts(parts uint64) {
	l.checkParts(parts)
	l.budget.parts -= int64(parts)
	if l.budget.parts < 0 {
		l.refuseParts()
	}
}

// checkParts refuses a constant that would pass the limit alone.
func (l *lowerer) checkParts(parts uint64) {
	if parts > l.budget.maxParts {
		l.refuseParts()
	}
}

func (l *lowerer) refuseParts() {
	l.refuse("constants would pass the limit of %d parts, plus %d for each word of the module",
		baseParts, partsPerWord)
}

// spendWork counts the entries of phis that keeping exits in their loops may need.
func (l *lowerer) spendWork(entries int) {
	l.budget.work -= int64(entries)
	if l.budget.work < 0 {
		l.refuse("the exits of loops, times their instructions, would pass the limit of %d, "+
			"plus %d for each word of the module", baseWork, workPerWord)
	}
}

// spendText counts bytes that the IR repeats.
func (l *lowerer) spendText(bytes int) {
	l.budget.text -= int64(bytes)
	if l.budget.text < 0 {
		l.refuse("repeated names and constants would pass the limit of %d bytes, plus %d for each word of the module",
			baseText, textPerWord)
	}
}

// measureText counts the constant operands of the finished IR.
func (l *lowerer) measureText() {
	m := l.b.Module
	for function := range m.Functions() {
		for v := range m.Code(function) {
			for _, operand := range m.Operands(v) {
				if m.IsConstant(operand) {
					l.measureConstant(operand)
				}
			}
		}
	}
	for global := range m.Globals() {
		for _, initializer := range m.Operands(global) {
			l.measureConstant(initializer)
		}
	}
}

func (l *lowerer) measureConstant(v ir.Value) {
	const leastBytesPerPart, bitsPerDigit = 4, 3
	m := l.b.Module
	switch m.Op(v) {
	case ir.OpFloat:
	case ir.OpGlobal, ir.OpFunction:
		l.spendText(len(m.Name(v)))
	case ir.OpInt:
		if _, small := m.IntValue(v); !small {
			l.spendText(m.Bits(m.TypeOf(v)) / bitsPerDigit)
		}
	default:
		l.spendText(leastBytesPerPart * len(m.Operands(v)))
		for _, part := range m.Operands(v) {
			l.measureConstant(part)
		}
	}
}

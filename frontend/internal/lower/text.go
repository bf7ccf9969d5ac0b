package lower

import "github.com/spv2ir/spv2ir/ir"

// LLVM spells a name, a constant or a piece of assembly in full at each use, where SPIR-V has an id.
// So their bytes share a limit that follows the module's size.
const (
	baseText    = 64 << 20
	textPerWord = 512
)

// spendText counts bytes that the IR repeats.
func (l *Lowerer) spendText(bytes int) {
	if l.textLeft -= int64(bytes); l.textLeft < 0 {
		l.Unsupported("repeated names and constants would pass the limit of %d bytes, plus %d for each word of the module", baseText, textPerWord)
	}
}

// measureText counts the constant operands of the finished IR.
func (l *Lowerer) measureText() {
	m := l.B.Module
	for function := range m.Functions() {
		for block := range m.Blocks(function) {
			for v := range m.Instructions(block) {
				l.measureOperands(v)
			}
		}
	}
	for global := range m.Globals() {
		l.measureOperands(global)
	}
}

func (l *Lowerer) measureOperands(v ir.Value) {
	const leastPart, bitsPerDigit = 4, 3
	m := l.B.Module
	for _, operand := range m.Operands(v) {
		if !m.IsConstant(operand) {
			continue
		}
		switch m.Op(operand) {
		case ir.OpGlobal, ir.OpFunction:
			l.spendText(len(m.Name(operand)))
		case ir.OpInt:
			if _, small := m.IntValue(operand); !small {
				l.spendText(m.Bits(m.TypeOf(operand)) / bitsPerDigit)
			}
		default:
			l.spendText(leastPart * len(m.Operands(operand)))
			l.measureOperands(operand)
		}
	}
}

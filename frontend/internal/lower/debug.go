package lower

import (
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// debugState is what the lowering of debug information keeps.
type debugState struct{}

// beginDebug runs before any function or global is made.
func (l *Lowerer) beginDebug() {}

// debugFunction runs in a function's entry block, before its first instruction.
func (l *Lowerer) debugFunction(*typed.Function, ir.Value) {}

// debugBlock runs at the start of each block.
func (l *Lowerer) debugBlock(*typed.Block) {}

// debugInstruction sees OpLine, OpNoLine and the debug sets' instructions inside blocks.
func (l *Lowerer) debugInstruction(*Inst) {}

// finishDebug runs when all functions are complete, before the target makes its entry points.
func (l *Lowerer) finishDebug() {}

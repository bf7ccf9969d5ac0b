// Lines and columns must be in order, and must exist in the source's text where the module embeds it.

package debuginfo

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	lineRange = diag.Declare(diag.Rule{
		ID: "debug-line-range", Class: diag.Warning,
		Doc: "A DebugLine does not end before it starts. One that does is dropped.",
	})
	outsideText = diag.Declare(diag.Rule{
		ID: "debug-outside-text", Class: diag.Warning,
		Doc: "Where a DebugSource has the source's text, the lines and columns that refer to it lie within that " +
			"text. They are kept all the same, because the file itself may differ; " +
			"the first is reported for each kind of instruction.",
	})
)

// texts has the last column of each line, by DebugSource.
type texts struct {
	columns map[typed.ID][]uint32
	words   int // of the strings that were read
}

// columns returns nil for a source that has no text.
func (c *checker) columns(id typed.ID) []uint32 {
	def := c.Def(id)
	if !isDebug(def) || def.Word(1) != spirv.ShaderDebugSource || len(def.Words) <= firstOperand+1 || def.Malformed {
		return nil
	}
	columns, known := c.texts.columns[id]
	if known {
		return columns
	}
	for line := range strings.Lines(c.textOf(def)) {
		columns = append(columns, uint32(len(strings.TrimRight(line, "\r\n")))+1)
	}
	if c.texts.columns == nil {
		c.texts.columns = map[typed.ID][]uint32{}
	}
	c.texts.columns[id] = columns
	return columns
}

// textOf joins a DebugSource's text with its continuations. It returns "" if there is none to check against.
func (c *checker) textOf(def *typed.Inst) string {
	pieces := []typed.ID{def.Arg(firstOperand + 1)}
	for _, next := range c.Insts[def.Index+1:] {
		if !isDebug(&next) || next.Word(1) != spirv.ShaderDebugSourceContinued {
			break
		}
		pieces = append(pieces, next.Arg(firstOperand))
	}
	var whole strings.Builder
	for _, id := range pieces {
		// One string may be named any number of times, so the reading stops at a multiple of the module's size.
		const rereadings = 8
		piece := c.Def(id)
		c.texts.words += len(piece.Words)
		if piece.Op != spirv.OpString || c.texts.words > rereadings*int(c.Insts[len(c.Insts)-1].Offset) {
			return ""
		}
		whole.WriteString(c.String(id))
	}
	if strings.HasPrefix(whole.String(), "//__CSK_") { // llvm-spirv's place for a checksum
		return ""
	}
	return whole.String()
}

// within reports a line or a column that a source's text lacks. Zero stands for an unknown one.
func (c *checker) within(in *typed.Inst, columns []uint32, line, column uint64) bool {
	switch {
	case columns == nil || line == 0:
		return true
	case line > uint64(len(columns)):
		c.tolerate(outsideText, in, anyOperand, "%v names line %d, but the source's text ends at line %d",
			in, line, len(columns))
	case column > uint64(columns[line-1]):
		c.tolerate(outsideText, in, anyOperand,
			"%v names column %d, but line %d of the source's text ends at column %d", in, column, line, columns[line-1])
	default:
		return true
	}
	return false
}

// position checks the Line and Column that follow an instruction's Source.
func (c *checker) position(in *typed.Inst) {
	at := slices.Index(signatures[in.Word(1)], aSource)
	if at < 0 || in.Word(1) == spirv.ShaderDebugCompilationUnit {
		return
	}
	line, _ := c.number(in, firstOperand+at+1)
	column, _ := c.number(in, firstOperand+at+2)
	c.within(in, c.columns(in.Arg(firstOperand+at)), line, column)
}

func (c *checker) lineRange(in *typed.Inst) {
	var numbers [4]uint64
	for i := range numbers {
		var known bool
		numbers[i], known = c.number(in, firstOperand+1+i)
		if !known {
			return
		}
	}
	line := numbers[0]
	lastLine := numbers[1]
	column := numbers[2]
	lastColumn := numbers[3]
	switch {
	case line == 0:
		c.tolerate(rule.DebugHabit, in, anyOperand, "%v starts on line 0; lines count from 1", in)
	case lastLine < line:
		c.drop(lineRange, in, "%v ends on line %d, before it starts on line %d", in, lastLine, line)
	case lastLine == line && lastColumn < column:
		c.drop(lineRange, in, "%v ends at column %d, before it starts at column %d of the same line",
			in, lastColumn, column)
	default:
		columns := c.columns(in.Arg(firstOperand))
		if c.within(in, columns, line, column) {
			c.within(in, columns, lastLine, lastColumn)
		}
	}
}

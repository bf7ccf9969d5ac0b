package dwarf

// The sets number their instructions alike, and name their operands alike. But they differ in which operands they
// have, and in which are literals. So an operand is found by its name in the grammar. One that is missing, or of
// the wrong kind, reads as zero.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// firstOperand is the word after an extended instruction's set and number.
const firstOperand = 2

func isDebug(in *typed.Inst) bool {
	return in.Set != spirv.SetNone && in.Set.IsDebugInfo() && in.IsExtInst()
}

// kindOf returns the number of a debug instruction in its set.
func kindOf(in *typed.Inst) uint32 { return in.Word(1) }

// isMarker reports whether a debug instruction is about the place where it stands.
func isMarker(in *typed.Inst) bool {
	switch kindOf(in) {
	case spirv.ShaderDebugScope, spirv.ShaderDebugNoScope, spirv.ShaderDebugLine, spirv.ShaderDebugNoLine,
		spirv.ShaderDebugDeclare, spirv.ShaderDebugValue, spirv.ShaderDebugFunctionDefinition:
		return true
	}
	return false
}

// usable reports whether in is a debug instruction that the checks did not drop.
func (d *Info) usable(in *typed.Inst) bool {
	if !isDebug(in) || in.Set.Instruction(kindOf(in)) == nil {
		return false
	}
	return !d.m.Value(in.ID).Spoiled && (!in.Malformed || in.IsClasslessDebugPointer())
}

// is reports whether in is a usable instruction of one kind.
func (d *Info) is(in *typed.Inst, kind uint32) bool { return kindOf(in) == kind && d.usable(in) }

// def returns the usable instruction of one kind that defines id, or nil.
func (d *Info) def(id typed.ID, kind uint32) *typed.Inst {
	in := d.m.Def(id)
	if !d.is(in, kind) {
		return nil
	}
	return in
}

// isNone reports whether id is DebugInfoNone.
func (d *Info) isNone(id typed.ID) bool { return d.is(d.m.Def(id), spirv.ShaderDebugInfoNone) }

// position returns the number of the operand that has a name. If there is none, it is past the instruction's end.
func position(in *typed.Inst, name string) int {
	if def := in.Set.Instruction(kindOf(in)); def != nil {
		for i := range def.Operands {
			if def.Operands[i].Name == name {
				return i
			}
		}
	}
	return len(in.Words)
}

// id returns the operand that has a name, if it is an id.
func (d *Info) id(in *typed.Inst, name string) typed.ID { return d.idAt(in, position(in, name)) }

// idAt is id for operand i, which the sets may name differently, or which a later revision appends.
func (d *Info) idAt(in *typed.Inst, i int) typed.ID {
	word := firstOperand + i
	if word >= len(in.Words) || !d.m.Kinds(in)[word].IsID() {
		return 0
	}
	return in.Arg(word)
}

// number returns the operand that has a name, if it is a literal or an integer constant.
func (d *Info) number(in *typed.Inst, name string) uint64 { return d.numberAt(in, position(in, name)) }

func (d *Info) numberAt(in *typed.Inst, i int) uint64 {
	id := d.idAt(in, i)
	if id == 0 {
		return uint64(in.Word(firstOperand + i))
	}
	n, _ := d.m.Specialized(id)
	return n
}

// size is number for a size or a count, which is unknown past maxBits.
func (d *Info) size(in *typed.Inst, name string) uint64 { return bounded(d.number(in, name)) }

// rest returns the ids of the operand that repeats.
func (d *Info) rest(in *typed.Inst) []typed.ID {
	operands := in.Set.Instruction(kindOf(in)).Operands
	last := len(operands) - 1
	if last < 0 || operands[last].Count != spirv.Many {
		return nil
	}
	return in.Args(firstOperand + last)
}

// recordedObject returns the variable of a DebugDeclare, or the value of a DebugValue.
func recordedObject(in *typed.Inst) typed.ID { return in.Arg(firstOperand + 1) }

// pick returns a table's entry for an operand, or "" past its end.
func pick(table []string, i uint64) string {
	if i < uint64(len(table)) {
		return table[i]
	}
	return ""
}

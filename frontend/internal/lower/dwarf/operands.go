package dwarf

import (
	"math"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// The sets number their instructions alike, and name their operands alike, but differ in which
// they have and in which are literals. So operands are found by their names in the grammar.

// firstOperand is the word after an extended instruction's set and number.
const firstOperand = 2

func isDebug(in *typed.Inst) bool { return in.IsExtInst() && in.Set.IsDebugInfo() }

// usable reports whether in is a debug instruction that the checks did not drop.
func (d *Info) usable(in *typed.Inst) bool {
	return isDebug(in) && (!in.Malformed || in.IsClasslessDebugPointer()) && !d.m.Value(in.ID).Spoiled && in.Set.Instruction(in.Word(1)) != nil
}

// def returns the usable instruction of one kind that defines id, or nil.
func (d *Info) def(id typed.ID, number uint32) *typed.Inst {
	if in := d.m.Def(id); in.Word(1) == number && d.usable(in) {
		return in
	}
	return nil
}

// position returns the word that holds an operand, or -1.
func position(in *typed.Inst, name string) int {
	if def := in.Set.Instruction(in.Word(1)); def != nil {
		for i := range def.Operands {
			if def.Operands[i].Name == name && firstOperand+i < len(in.Words) {
				return firstOperand + i
			}
		}
	}
	return -1
}

func (d *Info) id(in *typed.Inst, name string) typed.ID { return d.idAt(in, position(in, name)) }

func (d *Info) idAt(in *typed.Inst, word int) typed.ID {
	if word < 0 || word >= len(in.Words) || !d.m.Kinds(in)[word].IsID() {
		return 0
	}
	return in.Arg(word)
}

// number returns an operand that is a literal or an integer constant, or 0.
func (d *Info) number(in *typed.Inst, name string) uint64 { return d.numberAt(in, position(in, name)) }

func (d *Info) numberAt(in *typed.Inst, word int) uint64 {
	if word < 0 || word >= len(in.Words) || !d.m.Kinds(in)[word].IsID() {
		return uint64(in.Word(word))
	}
	n, _ := d.m.Specialized(in.Arg(word))
	return n
}

// rest returns the ids of the operand that repeats.
func (d *Info) rest(in *typed.Inst) []typed.ID {
	operands := in.Set.Instruction(in.Word(1)).Operands
	if last := len(operands) - 1; last >= 0 && operands[last].Count == spirv.Many {
		return in.Args(firstOperand + last)
	}
	return nil
}

// LLVM spells a name in full wherever it is used, so long ones share a budget that follows the module's size.
const (
	baseText    = 1 << 20
	textPerWord = 64
	shortText   = 64
)

// text returns an OpString as metadata, or 0 if it is empty or no OpString.
func (d *Info) text(id typed.ID) ir.Meta {
	if d.m.Def(id).Op != spirv.OpString {
		return 0
	}
	n := d.node(id)
	if n.state == unseen {
		text := d.m.String(id)
		n.state, n.meta, n.size = done, d.string(text), uint64(len(text))
	}
	if d.textBudget = max(d.textBudget-int(n.size), 0); d.textBudget == 0 && n.size > shortText {
		return 0
	}
	return n.meta
}

func (d *Info) string(text string) ir.Meta {
	if text == "" {
		return 0
	}
	return d.b.MetaString(text)
}

func field(name string, value ir.Meta) ir.Field { return ir.Field{Name: name, Value: value} }

func (d *Info) word(name, value string) ir.Field {
	if value == "" {
		return ir.Field{}
	}
	return field(name, d.b.MetaWord(value))
}

func (d *Info) truth(name string, value bool) ir.Field {
	return d.word(name, strconv.FormatBool(value))
}

func (d *Info) unsigned(n uint64) ir.Meta { return d.b.MetaWord(strconv.FormatUint(n, 10)) }

// upTo makes a field of a number, and leaves it out if that is zero or more than LLVM can hold.
func (d *Info) upTo(limit uint64, name string, n uint64) ir.Field {
	if n == 0 || n > limit {
		return ir.Field{}
	}
	return field(name, d.unsigned(n))
}

func (d *Info) bits(name string, n uint64) ir.Field { return d.upTo(maxBits, name, n) }
func (d *Info) line(n uint64) ir.Field              { return d.upTo(math.MaxUint32, "line", n) }
func (d *Info) column(n uint64) ir.Field            { return d.upTo(math.MaxUint16, "column", n) }
func (d *Info) name(in *typed.Inst) ir.Field        { return field("name", d.text(d.id(in, "Name"))) }
func (d *Info) lineOf(in *typed.Inst) ir.Field      { return d.line(d.number(in, "Line")) }
func (d *Info) fileOf(in *typed.Inst) ir.Field      { return field("file", d.file(d.id(in, "Source"))) }

// linkageName leaves out what is no symbol, such as glslang's "f(i1;", under which a debugger would list the function.
func (d *Info) linkageName(in *typed.Inst) ir.Field {
	name := d.text(d.id(in, "Linkage Name"))
	if name == d.name(in).Value || strings.Contains(d.b.MetaText(name), "(") {
		return ir.Field{}
	}
	return field("linkageName", name)
}

func (d *Info) list(name string, items []ir.Meta) ir.Field {
	if len(items) == 0 {
		return ir.Field{}
	}
	return field(name, d.b.Tuple(items...))
}

// The bits of a Flags operand.
const (
	flagAccess      = 3
	flagLocal       = 1 << 2
	flagForward     = 1 << 4
	flagArtificial  = 1 << 5
	flagExplicit    = 1 << 6
	flagPrototyped  = 1 << 7
	flagObject      = 1 << 8
	flagStatic      = 1 << 9
	flagLValue      = 1 << 11
	flagRValue      = 1 << 12
	flagOptimized   = 1 << 13
	flagEnumClass   = 1 << 14
	flagByValue     = 1 << 15
	flagByReference = 1 << 16
	flagBitField    = 1 << 18 // of revision 200
)

var flagNames = [...]struct {
	mask, bits uint64
	name       string
}{
	{flagAccess, 1, "DIFlagProtected"},
	{flagAccess, 2, "DIFlagPrivate"},
	{flagAccess, 3, "DIFlagPublic"},
	{flagForward, flagForward, "DIFlagFwdDecl"},
	{flagArtificial, flagArtificial, "DIFlagArtificial"},
	{flagExplicit, flagExplicit, "DIFlagExplicit"},
	{flagPrototyped, flagPrototyped, "DIFlagPrototyped"},
	{flagObject, flagObject, "DIFlagObjectPointer"},
	{flagStatic, flagStatic, "DIFlagStaticMember"},
	{flagLValue | flagRValue, flagLValue, "DIFlagLValueReference"},
	{flagLValue | flagRValue, flagRValue, "DIFlagRValueReference"},
	{flagEnumClass, flagEnumClass, "DIFlagEnumClass"},
	{flagByValue | flagByReference, flagByValue, "DIFlagTypePassByValue"},
	{flagByValue | flagByReference, flagByReference, "DIFlagTypePassByReference"},
	{flagBitField, flagBitField, "DIFlagBitField"},
}

func (d *Info) flags(flags uint64) ir.Field {
	var names []string
	for _, row := range flagNames {
		if flags&row.mask == row.bits {
			names = append(names, row.name)
		}
	}
	return d.word("flags", strings.Join(names, " | "))
}

// pick returns a table's entry, or "" past its end.
func pick(table []string, i uint64) string {
	if i < uint64(len(table)) {
		return table[i]
	}
	return ""
}

package dwarf

// The fields of LLVM's nodes. One whose value is 0 is not printed. So each function here gives that for what is
// absent, and for what LLVM could not hold.

import (
	"math"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// maxBits is the largest size. A larger one counts as unknown, which is 0.
const maxBits = typed.Huge - 1

func bounded(size uint64) uint64 {
	if size > maxBits {
		return 0
	}
	return size
}

// times multiplies sizes.
func times(x, y uint64) uint64 { return bounded(typed.Times(x, y)) }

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
		n.state, n.size = done, uint64(len(text))
		if text != "" {
			n.meta = d.b.MetaString(text)
		}
	}
	d.textLeft = max(d.textLeft-int(n.size), 0)
	if d.textLeft == 0 && n.size > shortText {
		return 0
	}
	return n.meta
}

func field(name string, value ir.Meta) ir.Field { return ir.Field{Name: name, Value: value} }

// quoted makes a field of a string.
func (d *Info) quoted(name, text string) ir.Field { return field(name, d.b.MetaString(text)) }

// word makes a field that is printed as it is, such as DW_ATE_float.
func (d *Info) word(name, value string) ir.Field {
	if value == "" {
		return ir.Field{}
	}
	return field(name, d.b.MetaWord(value))
}

func (d *Info) tag(tag string) ir.Field { return d.word("tag", tag) }

func (d *Info) truth(name string, value bool) ir.Field {
	return d.word(name, strconv.FormatBool(value))
}

// unsigned makes a field of any number, also of zero.
func (d *Info) unsigned(name string, n uint64) ir.Field {
	return d.word(name, strconv.FormatUint(n, 10))
}

// upTo makes a field of a number, and leaves it out if that is zero or past a limit.
func (d *Info) upTo(limit uint64, name string, n uint64) ir.Field {
	if n == 0 || n > limit {
		return ir.Field{}
	}
	return d.unsigned(name, n)
}

func (d *Info) bits(name string, n uint64) ir.Field { return d.upTo(maxBits, name, n) }
func (d *Info) line(n uint64) ir.Field              { return d.upTo(math.MaxUint32, "line", n) }
func (d *Info) column(n uint64) ir.Field            { return d.upTo(math.MaxUint16, "column", n) }

func (d *Info) nameOf(in *typed.Inst) ir.Field { return field("name", d.text(d.id(in, "Name"))) }
func (d *Info) lineOf(in *typed.Inst) ir.Field { return d.line(d.number(in, "Line")) }
func (d *Info) fileOf(in *typed.Inst) ir.Field { return field("file", d.sourceOf(in)) }

// linkageNameOf leaves out what is no symbol, such as glslang's "f(i1;". A debugger would list the function under it.
func (d *Info) linkageNameOf(in *typed.Inst) ir.Field {
	name := d.text(d.id(in, "Linkage Name"))
	if name == d.nameOf(in).Value || strings.Contains(d.b.MetaText(name), "(") {
		return ir.Field{}
	}
	return field("linkageName", name)
}

// baseType is a field that LLVM wants even where it is null.
func (d *Info) baseType(t ir.Meta) ir.Field {
	if t == 0 {
		return d.word("baseType", "null")
	}
	return field("baseType", t)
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

// flagNames gives a name where the bits under a mask have one value. Two flags that exclude each other give none.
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

// flagsOf gives those of an instruction's flags that are among some which LLVM allows on its node.
func (d *Info) flagsOf(in *typed.Inst, allowed uint64) ir.Field {
	flags := d.number(in, "Flags") & allowed
	var names []string
	for _, row := range flagNames {
		if flags&row.mask == row.bits {
			names = append(names, row.name)
		}
	}
	return d.word("flags", strings.Join(names, " | "))
}

func (d *Info) hasFlag(in *typed.Inst, flag uint64) bool { return d.number(in, "Flags")&flag != 0 }

package lower

// Decorations and execution modes become metadata that keeps SPIR-V's own numbers, and ends in a comment with their
// names. A struct's member decorations go on each global that holds one, together with what a pass needs to find
// the members in an array of bytes.

import (
	"strconv"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// metadataState has the nodes that are costly to make again.
type metadataState struct {
	numbers   [64]ir.Meta         // the small ones, which most decorations consist of
	plain     [32]plainDecoration // the latest for some of the bits of its kind and its operand
	blocks    []ir.Meta           // by Type.Index
	constants map[*Inst]ir.Meta   // that have no value before run time
	aliases   map[ID]ir.Meta      // domains, scopes and lists of them
}

// plainDecoration is the node of a decoration that has one number, or nothing.
type plainDecoration struct {
	kind     spirv.Decoration
	operand  uint32
	operands int
	node     ir.Meta
}

// metaNumber returns an i32 as metadata.
func (l *lowerer) metaNumber(n uint32) ir.Meta {
	known := l.metadata.numbers[:]
	isSmall := n < uint32(len(known))
	if isSmall && known[n] != 0 {
		return known[n]
	}
	node := l.b.MetaValue(l.b.I32(int64(n)))
	if isSmall {
		known[n] = node
	}
	return node
}

// metaID returns the constant, the global or the name that stands for an id; null if there is none.
func (l *lowerer) metaID(id ID) ir.Meta {
	b, def := l.b, l.m.Def(id)
	switch {
	case isString(def.Op):
		text, _ := def.Text(0)
		return b.MetaString(text)
	case def.Op.IsType():
		return b.MetaString(l.m.Describe(l.m.Type(id)))
	case def.Op.IsConstant():
		value := l.constantValue(id)
		if value == 0 || l.isLarge(l.m.TypeOf(id)) {
			return l.describeConstant(def)
		}
		return b.MetaValue(value)
	case l.global(id) != 0:
		return b.MetaValue(l.global(id))
	}
	return 0
}

// describeConstant spells the instruction behind a constant: !{!"OpName", operands...}.
func (l *lowerer) describeConstant(def *Inst) ir.Meta {
	if node := l.metadata.constants[def]; node != 0 {
		return node
	}
	l.enterConstant()
	items := l.appendOperands([]ir.Meta{l.b.MetaString(def.Name())}, def, len(def.Words))
	l.leaveConstant()
	node := l.b.Tuple(items...)
	put(&l.metadata.constants, def, node)
	return node
}

// appendOperands appends the last n operand words of an instruction as metadata.
func (l *lowerer) appendOperands(items []ir.Meta, in *Inst, n int) []ir.Meta {
	kinds := l.m.Kinds(in)
	for i := len(in.Words) - n; i < len(in.Words); i++ {
		switch {
		case kinds[i] == spirv.KindLiteralString:
			text, next := in.Text(i)
			l.spendText(len(text))
			items = append(items, l.b.MetaString(text))
			i = next - 1
		case kinds[i].IsID():
			items = append(items, l.metaID(in.Arg(i)))
		default:
			items = append(items, l.metaNumber(in.Word(i)))
		}
	}
	return items
}

// enumerant returns a tuple of some items and the last n operands of an instruction. Its comment spells
// the enumerant that has those operands, as assembly would: "BuiltIn Position".
func (l *lowerer) enumerant(items []ir.Meta, name string, in *Inst, n int) ir.Meta {
	var room [64]byte
	comment := append(room[:0], name...)
	kinds := l.m.Kinds(in)
	for i := len(in.Words) - n; i < len(in.Words); i++ {
		category := kinds[i].Category()
		switch {
		case category == spirv.CategoryValueEnum || category == spirv.CategoryBitEnum:
			comment = append(comment, ' ')
			comment = append(comment, kinds[i].Format(in.Word(i))...)
		case kinds[i] == spirv.KindLiteralInteger && len(comment) < maxCommentBytes:
			comment = append(comment, ' ')
			comment = strconv.AppendUint(comment, uint64(in.Word(i)), 10)
		}
	}
	return l.b.CommentedTuple(string(comment), l.appendOperands(items, in, n)...)
}

// maxCommentBytes cuts short the comment on a decoration that has a long list of numbers.
const maxCommentBytes = 100

// decoration returns !{i32 decoration, operands...}.
func (l *lowerer) decoration(d *typed.Decoration) ir.Meta {
	hasOneNumber := len(d.Params) == 1 && l.m.Kinds(d.At)[len(d.At.Words)-1] == spirv.KindLiteralInteger
	isPlain := len(d.Params) == 0 || hasOneNumber
	latest := &l.metadata.plain[(uint32(d.Kind)+d.Word(0)/4+d.Word(0))%uint32(len(l.metadata.plain))]
	this := plainDecoration{d.Kind, d.Word(0), len(d.Params), latest.node}
	if isPlain && this == *latest && this.node != 0 {
		return this.node
	}
	items := append(make([]ir.Meta, 0, 2), l.metaNumber(uint32(d.Kind)))
	this.node = l.enumerant(items, d.Kind.String(), d.At, len(d.Params))
	if isPlain {
		*latest = this
	}
	return this.node
}

// decorationList returns a list of decorations, or 0 if it would be empty. It leaves out those that the code says.
func (l *lowerer) decorationList(list typed.Decorations) ir.Meta {
	var room [8]ir.Meta
	nodes := room[:0]
	for i := range list {
		switch list[i].Kind {
		case spirv.DecorationNoSignedWrap, spirv.DecorationNoUnsignedWrap, spirv.DecorationFPFastMathMode,
			spirv.DecorationLinkageAttributes, spirv.DecorationAlignment, spirv.DecorationFuncParamAttr,
			spirv.DecorationAliasScopeINTEL, spirv.DecorationNoAliasINTEL, spirv.DecorationNonUniform:
		default:
			nodes = append(nodes, l.decoration(&list[i]))
		}
	}
	if len(nodes) == 0 {
		return 0
	}
	return l.b.Tuple(nodes...)
}

// decorate attaches the decorations of id to an instruction, a function or a global.
func (l *lowerer) decorate(v ir.Value, id ID) {
	l.b.Attach(v, portable.Decorations, l.decorationList(l.m.Decorations(id).Whole()))
}

// describeBlock returns !{name, decorations, members...} for a struct, or for the struct in an array.
// It is 0 for any other type, and for a struct that has no decorations.
func (l *lowerer) describeBlock(data *typed.Type) ir.Meta {
	t := data.StripArrays()
	decorations := l.m.Decorations(t.ID)
	if !t.IsStruct() || len(decorations) == 0 {
		return 0
	}
	if l.metadata.blocks == nil {
		l.metadata.blocks = make([]ir.Meta, l.m.NumTypes())
	}
	node := &l.metadata.blocks[t.Index]
	if *node == 0 {
		items := make([]ir.Meta, 0, 2+len(t.Members))
		items = append(items, l.b.MetaString(l.m.Name(t.ID)), l.decorationList(decorations.Whole()))
		for i := range t.Members {
			items = append(items, l.describeMember(t, i))
		}
		*node = l.b.Tuple(items...)
	}
	return *node
}

// describeMember returns !{name, decorations, its own struct, poison of its type, the strides of its arrays...}.
func (l *lowerer) describeMember(owner *typed.Type, i int) ir.Meta {
	b, t := l.b, owner.Members[i].Type
	name := b.MetaString(l.m.MemberName(owner.ID, i))
	decorations := l.decorationList(l.m.Decorations(owner.ID).Member(i))
	block := l.describeBlock(t)
	var ofType ir.Meta
	if !l.info(t).unsized {
		ofType = b.MetaValue(b.Poison(l.storedType(t)))
	}
	var room [8]ir.Meta
	items := append(room[:0], name, decorations, block, ofType)
	for ; t.IsArray(); t = t.Elem {
		items = append(items, l.metaNumber(t.Stride))
	}
	return b.Tuple(items...)
}

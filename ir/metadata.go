package ir

import (
	"iter"
	"slices"
	"strconv"
)

// Meta names a piece of metadata. The zero Meta prints as null in a tuple, and a field that has it is left out.
type Meta uint32

type metaKind uint8

const (
	metaNone metaKind = iota
	metaString
	metaValue
	metaWord
	metaNode // a tuple, if it has no text
)

type meta struct {
	kind     metaKind
	distinct bool
	text     uint32 // in Module.strings
	comment  uint32 // likewise
	value    Value
	first, n uint32 // in Module.fields
}

type field struct {
	name  uint32
	value Meta
}

// Field is a part of a specialised node. One with no name is positional, as those of DIExpression are.
type Field struct {
	Name  string
	Value Meta
}

type attachment struct {
	kind string
	node Meta
}

type namedMeta struct {
	name  string
	nodes []Meta
}

func (m *Module) addMeta(x meta) Meta {
	m.metas = append(m.metas, x)
	return Meta(len(m.metas) - 1)
}

// internMeta returns the metadata equal to x, whose fields are the module's last.
func (m *Module) internMeta(x meta) Meta {
	fields, sum := m.fieldsOf(x), m.hasher.ofWords(pair(uint32(x.kind), x.comment), pair(x.text, x.value))
	for _, f := range fields {
		sum = sum.mix(pair(f.name, f.value))
	}
	node := m.metaIndex.find(sum.hash(), func(node Meta) bool {
		y := m.metas[node]
		alike := y.kind == x.kind && y.text == x.text && y.comment == x.comment && y.value == x.value
		return alike && slices.Equal(m.fieldsOf(y), fields)
	})
	if node != 0 {
		m.fields = m.fields[:len(m.fields)-len(fields)]
		return node
	}
	node = m.addMeta(x)
	m.metaIndex.add(sum.hash(), node)
	return node
}

func (m *Module) fieldsOf(x meta) []field { return m.fields[x.first : x.first+x.n] }

// MetaString returns a string as metadata.
func (m *Module) MetaString(s string) Meta {
	return m.internMeta(meta{kind: metaString, text: m.intern(s)})
}

// MetaValue returns a constant as metadata.
func (m *Module) MetaValue(v Value) Meta { return m.internMeta(meta{kind: metaValue, value: v}) }

// MetaWord returns the value of a field that is printed as it is, such as DW_TAG_member or true.
func (m *Module) MetaWord(word string) Meta {
	return m.internMeta(meta{kind: metaWord, text: m.intern(word)})
}

// MetaInt returns the value of a field that is a number.
func (m *Module) MetaInt(n int64) Meta { return m.MetaWord(strconv.FormatInt(n, 10)) }

func (m *Module) tuple(items []Meta) meta {
	x := meta{kind: metaNode, first: uint32(len(m.fields)), n: uint32(len(items))}
	for _, item := range items {
		m.fields = append(m.fields, field{value: item})
	}
	return x
}

func (m *Module) node(kind string, fields []Field) meta {
	x := meta{kind: metaNode, text: m.intern(kind), first: uint32(len(m.fields))}
	for _, f := range fields {
		if f.Value != 0 {
			m.fields = append(m.fields, field{m.intern(f.Name), f.Value})
			x.n++
		}
	}
	return x
}

// Tuple returns the node !{items}.
func (m *Module) Tuple(items ...Meta) Meta { return m.internMeta(m.tuple(items)) }

// CommentedTuple is like [Module.Tuple], but the node's line ends in a comment for people to read.
func (m *Module) CommentedTuple(comment string, items ...Meta) Meta {
	x := m.tuple(items)
	x.comment = m.intern(comment)
	return m.internMeta(x)
}

// Node returns a specialised node, such as !DIFile(filename: "a", directory: "") for the kind "DIFile".
func (m *Module) Node(kind string, fields ...Field) Meta { return m.internMeta(m.node(kind, fields)) }

// NewNode returns an empty tuple that [Module.SetTuple] or [Module.SetNode] fills later.
// That is how distinct nodes and cycles are made.
func (m *Module) NewNode(distinct bool) Meta {
	return m.addMeta(meta{kind: metaNode, distinct: distinct})
}

// SetTuple makes a node from [Module.NewNode] a tuple of items.
func (m *Module) SetTuple(node Meta, items ...Meta) { m.setMeta(node, m.tuple(items)) }

// SetNode makes a node from [Module.NewNode] a specialised one.
func (m *Module) SetNode(node Meta, kind string, fields ...Field) {
	m.setMeta(node, m.node(kind, fields))
}

func (m *Module) setMeta(node Meta, x meta) {
	x.distinct = m.metas[node].distinct
	m.metas[node] = x
}

// MetaOperand returns metadata as a value, for the intrinsics that take it.
func (m *Module) MetaOperand(node Meta) Value {
	return m.composite(value{op: OpMetadata, typ: Metadata, aux: uint32(node)})
}

// Attach attaches a node to an instruction, a function or a global, under a kind such as "llvm.loop".
// It replaces an earlier one of that kind.
func (m *Module) Attach(v Value, kind string, node Meta) {
	x := &m.values[v]
	switch {
	case node == 0 || x.constant && x.op != OpGlobal && x.op != OpFunction:
		return
	case kind == "dbg" && !x.constant:
		x.location = node
		return
	}
	e := m.extraOf(v)
	for i := range e.attachments {
		if e.attachments[i].kind == kind {
			e.attachments[i].node = node
			return
		}
	}
	e.attachments = append(e.attachments, attachment{kind, node})
}

// Attachment returns the node of a kind that is attached to v, or 0. The kind "dbg" is an instruction's location.
func (m *Module) Attachment(v Value, kind string) Meta {
	x := m.at(v)
	if kind == "dbg" && x.location != 0 {
		return x.location
	}
	if x.extra != 0 {
		for _, a := range m.extras[x.extra].attachments {
			if a.kind == kind {
				return a.node
			}
		}
	}
	return 0
}

// AddNamedMeta appends a node to a named list, such as "llvm.module.flags".
func (m *Module) AddNamedMeta(name string, node Meta) {
	for i := range m.named {
		if m.named[i].name == name {
			m.named[i].nodes = append(m.named[i].nodes, node)
			return
		}
	}
	m.named = append(m.named, namedMeta{name, []Meta{node}})
}

// NamedMeta returns the nodes of a named list.
func (m *Module) NamedMeta(name string) []Meta {
	for i := range m.named {
		if m.named[i].name == name {
			return m.named[i].nodes
		}
	}
	return nil
}

// MetaFields yields the name and value of each part of a node. A tuple's parts have no names.
func (m *Module) MetaFields(node Meta) iter.Seq2[string, Meta] {
	return func(yield func(string, Meta) bool) {
		for _, f := range m.fieldsOf(m.metaAt(node)) {
			if !yield(m.strings[f.name], f.value) {
				return
			}
		}
	}
}

// MetaText returns the text of a string, a word or a number, or the kind of a specialised node.
func (m *Module) MetaText(node Meta) string {
	if text := m.metaAt(node).text; text != 0 {
		return m.strings[text]
	}
	return ""
}

// MetaConstant returns the constant that [Module.MetaValue] wrapped, or 0.
func (m *Module) MetaConstant(node Meta) Value { return m.metaAt(node).value }

func (m *Module) metaAt(node Meta) meta {
	if int(node) < len(m.metas) {
		return m.metas[node]
	}
	return meta{}
}

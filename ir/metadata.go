package ir

import (
	"slices"
	"strconv"
)

// Metadata is a graph of strings, constants and nodes. All of it is interned, but for the nodes that NewNode makes.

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

func (m *Module) addMeta(x meta) Meta {
	m.metas = append(m.metas, x)
	return Meta(len(m.metas) - 1)
}

// internMeta returns the metadata equal to x, whose fields are the module's last.
func (m *Module) internMeta(x meta) Meta {
	fields := m.fieldsOf(x)
	sum := m.hasher.ofWords(pair(uint32(x.kind), x.comment), pair(x.text, x.value))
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

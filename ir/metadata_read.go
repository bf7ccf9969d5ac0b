package ir

import "iter"

// This file takes metadata apart.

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

// MetaItems returns the parts of a node, without their names.
func (m *Module) MetaItems(node Meta) []Meta {
	fields := m.fieldsOf(m.metaAt(node))
	items := make([]Meta, len(fields))
	for i, f := range fields {
		items[i] = f.value
	}
	return items
}

// MetaField returns the part of a specialised node that has a name, or 0.
func (m *Module) MetaField(node Meta, name string) Meta {
	for _, f := range m.fieldsOf(m.metaAt(node)) {
		if m.strings[f.name] == name {
			return f.value
		}
	}
	return 0
}

// MetaText returns the text of a string, a word or a number, or the kind of a specialised node.
func (m *Module) MetaText(node Meta) string {
	text := m.metaAt(node).text
	if text != 0 {
		return m.strings[text]
	}
	return ""
}

// MetaConstant returns the constant that [Module.MetaValue] wrapped, or 0.
func (m *Module) MetaConstant(node Meta) Value { return m.metaAt(node).value }

// MetaComment returns the comment that [Module.CommentedTuple] gave a node.
func (m *Module) MetaComment(node Meta) string {
	comment := m.metaAt(node).comment
	if comment != 0 {
		return m.strings[comment]
	}
	return ""
}

// IsMetaString reports whether metadata is a string, and not a word or a node that has the same text.
func (m *Module) IsMetaString(node Meta) bool { return m.metaAt(node).kind == metaString }

// IsMetaNode reports whether metadata is a tuple or a specialised node.
func (m *Module) IsMetaNode(node Meta) bool { return m.metaAt(node).kind == metaNode }

// IsDistinct reports whether a node is distinct.
func (m *Module) IsDistinct(node Meta) bool { return m.metaAt(node).distinct }

// OperandMeta returns the metadata that [Module.MetaOperand] wrapped, or 0.
func (m *Module) OperandMeta(v Value) Meta {
	x := m.at(v)
	if x.op == OpMetadata {
		return Meta(x.aux)
	}
	return 0
}

func (m *Module) metaAt(node Meta) meta {
	if int(node) < len(m.metas) {
		return m.metas[node]
	}
	return meta{}
}

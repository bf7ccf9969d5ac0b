package ir

import (
	"iter"
	"slices"
)

// Metadata has its meaning from where it hangs: on a value, or in one of the module's named lists.

type attachment struct {
	kind string
	node Meta
}

type namedMeta struct {
	name  string
	nodes []Meta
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

// Detach takes an attachment off an instruction, a function or a global.
func (m *Module) Detach(v Value, kind string) {
	x := m.at(v)
	if kind == "dbg" && x.location != 0 {
		x.location = 0
	}
	if x.extra != 0 {
		e := &m.extras[x.extra]
		e.attachments = slices.DeleteFunc(e.attachments, func(a attachment) bool { return a.kind == kind })
	}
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

// Attachments yields the kind and the node of all that is attached to v, its location first.
func (m *Module) Attachments(v Value) iter.Seq2[string, Meta] {
	return func(yield func(string, Meta) bool) {
		x := m.at(v)
		if x.location != 0 && !yield("dbg", x.location) {
			return
		}
		if x.extra == 0 {
			return
		}
		for _, a := range m.extras[x.extra].attachments {
			if !yield(a.kind, a.node) {
				return
			}
		}
	}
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

// SetNamedMeta replaces the nodes of a named list, which it adds if there is none.
func (m *Module) SetNamedMeta(name string, nodes ...Meta) {
	list := namedMeta{name, slices.Clone(nodes)}
	i := slices.IndexFunc(m.named, func(other namedMeta) bool { return other.name == name })
	if i < 0 {
		m.named = append(m.named, list)
	} else {
		m.named[i] = list
	}
}

// RemoveNamedMeta takes a named list out of the module.
func (m *Module) RemoveNamedMeta(name string) {
	m.named = slices.DeleteFunc(m.named, func(list namedMeta) bool { return list.name == name })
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

// NamedMetas yields the name and the nodes of each named list.
func (m *Module) NamedMetas() iter.Seq2[string, []Meta] {
	return func(yield func(string, []Meta) bool) {
		for _, list := range m.named {
			if !yield(list.name, list.nodes) {
				return
			}
		}
	}
}

// RemoveUnusedMetadata takes out the nodes that no list, function, global or instruction leads to.
// Their handles are no good afterwards.
func (m *Module) RemoveUnusedMetadata() {
	var work []Meta
	note := func(v Value) {
		for _, node := range m.Attachments(v) {
			work = append(work, node)
		}
		for _, operand := range m.Operands(v) {
			work = append(work, m.OperandMeta(operand))
		}
	}
	for _, s := range m.symbols {
		if m.Op(s.value) != OpNone {
			note(s.value)
		}
		for v := range m.Code(s.value) {
			note(v)
		}
	}
	for _, list := range m.named {
		work = append(work, list.nodes...)
	}
	used := make([]bool, len(m.metas))
	for ; len(work) > 0; work = work[1:] {
		if !used[work[0]] {
			used[work[0]] = true
			work = append(work, m.MetaItems(work[0])...)
		}
	}
	for i := range m.metas {
		if !used[i] && m.metas[i].kind == metaNode {
			m.metas[i] = meta{}
		}
	}
}

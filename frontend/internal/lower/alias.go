package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// aliasScopes attaches the lists of scopes, either of which may be 0, to a memory access or a call.
// They only permit optimisation, so a value of any other kind can do without them.
func (l *Lowerer) aliasScopes(v ir.Value, scopes, noAlias ID) {
	switch l.B.Op(v) {
	case ir.OpExtractValue: // what a compare-exchange found
		if whole := l.B.Operands(v)[0]; l.B.Op(whole) == ir.OpCmpXchg {
			l.aliasScopes(whole, scopes, noAlias)
		}
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpCall:
		l.B.Attach(v, "alias.scope", l.aliasNode(scopes, spirv.OpAliasScopeListDeclINTEL))
		l.B.Attach(v, "noalias", l.aliasNode(noAlias, spirv.OpAliasScopeListDeclINTEL))
	}
}

// aliasNode returns the metadata of a domain, a scope or a list of scopes, as op says that id is.
func (l *Lowerer) aliasNode(id ID, op spirv.Op) ir.Meta {
	b, def := l.B, l.M.Def(id)
	switch {
	case id == 0:
		return 0
	case def.Op != op:
		l.Unsupported("%s stands where the result of %v is needed", l.M.Label(id), op)
	case l.calls.aliasing[id] != 0:
		return l.calls.aliasing[id]
	case l.calls.aliasing == nil:
		l.calls.aliasing = map[ID]ir.Meta{}
	}
	var node ir.Meta
	var items []ir.Meta
	if op == spirv.OpAliasScopeListDeclINTEL {
		for _, scope := range def.Args(0) {
			items = append(items, l.aliasNode(scope, spirv.OpAliasScopeDeclINTEL))
		}
		node = b.Tuple(items...)
	} else {
		node = b.NewNode(true)
		if items = append(items, node); op == spirv.OpAliasScopeDeclINTEL {
			items = append(items, l.aliasNode(def.Arg(0), spirv.OpAliasDomainDeclINTEL))
		}
		if name := l.M.String(def.Arg(len(items) - 1)); name != "" {
			items = append(items, b.MetaString(name))
		}
		b.SetTuple(node, items...)
	}
	l.calls.aliasing[id] = node
	return node
}

package lower

// Intel's alias domains, scopes and lists of scopes are LLVM's, so each declaration becomes the node that it was.
// They only permit optimisation, so they can be left off wherever LLVM has no place for them.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// attachAliasScopes puts two lists of scopes, either of which may be 0, on a memory access or a call.
func (l *lowerer) attachAliasScopes(v ir.Value, scopes, noAlias ID) {
	b := l.b
	if scopes == 0 && noAlias == 0 {
		return
	}
	if b.Op(v) == ir.OpExtractValue && b.Op(b.Operands(v)[0]) == ir.OpCmpXchg { // what a compare-exchange found
		v = b.Operands(v)[0]
	}
	switch b.Op(v) {
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpCall:
		b.Attach(v, "alias.scope", l.aliasNode(scopes, spirv.OpAliasScopeListDeclINTEL))
		b.Attach(v, "noalias", l.aliasNode(noAlias, spirv.OpAliasScopeListDeclINTEL))
	}
}

// aliasNode returns the metadata of a domain, a scope or a list of scopes, as op says that id is.
func (l *lowerer) aliasNode(id ID, op spirv.Op) ir.Meta {
	if id == 0 {
		return 0
	}
	def := l.m.Def(id)
	if def.Op != op {
		l.refuse("%s stands where the result of %v is needed", l.m.Label(id), op)
	}
	if l.metadata.aliases[id] == 0 {
		node := l.newAliasNode(def)
		put(&l.metadata.aliases, id, node)
	}
	return l.metadata.aliases[id]
}

func (l *lowerer) newAliasNode(def *Inst) ir.Meta {
	b := l.b
	if def.Op == spirv.OpAliasScopeListDeclINTEL {
		var scopes []ir.Meta
		for _, scope := range def.Args(0) {
			scopes = append(scopes, l.aliasNode(scope, spirv.OpAliasScopeDeclINTEL))
		}
		return b.Tuple(scopes...)
	}
	// A domain is !{itself, name}, and a scope is !{itself, domain, name}.
	node := b.NewNode(true)
	items, nameOperand := []ir.Meta{node}, 0
	if def.Op == spirv.OpAliasScopeDeclINTEL {
		items = append(items, l.aliasNode(def.Arg(0), spirv.OpAliasDomainDeclINTEL))
		nameOperand = 1
	}
	if name := l.m.String(def.Arg(nameOperand)); name != "" {
		items = append(items, b.MetaString(name))
	}
	b.SetTuple(node, items...)
	return node
}

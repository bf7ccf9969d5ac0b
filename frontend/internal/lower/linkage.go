package lower

// A module may import a name twice, or import one that it also exports. LLVM has one symbol for each name.
// So a name has one owner, and all other ids that have it stand for the owner.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// link is what LinkageAttributes says of a function or a variable.
type link struct {
	name     string
	linkage  ir.Linkage
	imported bool
}

type linkOwner struct {
	id       ID
	imported bool
}

// linkOf returns the linkage of id, which is internal and has no name unless it is decorated.
func (l *lowerer) linkOf(id ID) link {
	d := l.m.Decoration(id, spirv.DecorationLinkageAttributes)
	if d == nil {
		return link{linkage: ir.Internal}
	}
	name, next := spirv.Text(d.Params)
	l.spendText(len(name)) // a decoration group may give one name to many
	result := link{name: externalName(name), linkage: ir.External}
	switch spirv.LinkageType(d.Word(next)) {
	case spirv.LinkageTypeImport:
		result.imported = true
	case spirv.LinkageTypeLinkOnceODR:
		result.linkage = ir.LinkOnceODR
	case spirv.LinkageTypeWeakAMD:
		result.linkage = ir.Weak
	}
	return result
}

// findOwners gives each linkage name to its first definition, or else to its first import.
func (l *lowerer) findOwners() {
	s, decorations := &l.symbols, l.m.AllDecorations()
	if l.m.Has(spirv.CapabilityLinkage) { // A library links most of its functions.
		s.owners = make(map[string]linkOwner, len(l.m.Functions))
	}
	for i := range decorations {
		if decorations[i].Kind != spirv.DecorationLinkageAttributes {
			continue
		}
		id := decorations[i].Target
		def, link := l.m.Def(id), l.linkOf(id)
		s.reserved[link.name] = true
		isLinkable := def.Op == spirv.OpFunction || def.Op.IsVariable() && l.m.FunctionOf(def) == nil
		if !isLinkable || l.isSpareVariant(id, link) {
			continue
		}
		owner, isOwned := s.owners[link.name]
		if !isOwned || owner.imported && !link.imported {
			put(&s.owners, link.name, linkOwner{id, link.imported})
		}
	}
}

// ownerOf returns the function or the variable that id stands for. That is id itself, unless it imports
// a name that the module also has elsewhere. Where a linker could not join the two, it refuses.
func (l *lowerer) ownerOf(id ID) ID {
	link := l.linkOf(id)
	owner := l.symbols.owners[link.name].id
	switch {
	case owner == 0 || owner == id || l.isSpareVariant(id, link):
		return id
	case !link.imported:
		l.refuse("%s and %s both define the linkage name %q", l.m.Label(owner), l.m.Label(id), link.name)
	case !l.haveOneSymbolType(id, owner):
		l.refuse("%s and %s have the linkage name %q, but differ in type", l.m.Label(owner), l.m.Label(id), link.name)
	}
	return owner
}

func (l *lowerer) haveOneSymbolType(x, y ID) bool {
	f, g := l.m.Function(x), l.m.Function(y)
	if f != nil || g != nil {
		return f != nil && g != nil && l.valueType(f.Type) == l.valueType(g.Type)
	}
	// A global is only an address, except that a buffer's may hold the buffer's address.
	class := l.m.TypeOf(x).Storage
	return class == l.m.TypeOf(y).Storage && !isBuffer(class)
}

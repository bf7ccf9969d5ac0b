package lower

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Link is what LinkageAttributes says of a function or a variable.
type Link struct {
	Name     string
	Linkage  ir.Linkage
	Imported bool
}

// variantSuffix keeps a variant from the name that only the chosen one should have.
const variantSuffix = ".variant"

// holds reports whether a variant's condition is known to be true, or is 0.
func (l *Lowerer) holds(condition ID) bool {
	return condition == 0 || l.M.Constant(condition).Bits != 0
}

// Link returns the linkage of id, which is internal and has no name unless it is decorated.
func (l *Lowerer) Link(id ID) Link {
	d := l.M.Decoration(id, spirv.DecorationLinkageAttributes)
	if d == nil {
		return Link{Linkage: ir.Internal}
	}
	name, n := spirv.Text(d.Params)
	l.spendText(len(name)) // a decoration group may give one name to many
	link := Link{Name: externalName(name), Linkage: ir.External}
	switch spirv.LinkageType(d.Word(n)) {
	case spirv.LinkageTypeImport:
		link.Imported = true
	case spirv.LinkageTypeLinkOnceODR:
		link.Linkage = ir.LinkOnceODR
	case spirv.LinkageTypeWeakAMD:
		link.Linkage = ir.Weak
	}
	return link
}

// externalName returns the symbol for a name that other programs rely on. It is that name, unless LLVM would misread it.
func externalName(name string) string {
	if name == "" || strings.HasPrefix(name, "llvm.") || strings.HasPrefix(name, "\x01") || strings.HasPrefix(name, "spv2ir.") {
		return "spv." + name
	}
	return name
}

// isSpareVariant reports whether id is a definition whose condition is not known to hold.
func (l *Lowerer) isSpareVariant(id ID, link Link) bool {
	return !link.Imported && !l.holds(firstID(l.M.Decoration(id, spirv.DecorationConditionalINTEL)))
}

// findOwners gives each linkage name to its first definition, or else to its first import.
func (l *Lowerer) findOwners() {
	s := &l.symbols
	for _, d := range l.M.AllDecorations() {
		if d.Kind != spirv.DecorationLinkageAttributes {
			continue
		}
		def, link := l.M.Def(d.Target), l.Link(d.Target)
		linkable := def.Op == spirv.OpFunction || def.Op.IsVariable() && l.M.FunctionOf(def) == nil
		if s.reserved[link.Name] = true; !linkable || l.isSpareVariant(d.Target, link) {
			continue
		}
		if owner, ok := s.owners[link.Name]; !ok || owner.imported && !link.Imported {
			s.owners[link.Name] = linkOwner{d.Target, link.Imported}
		}
	}
}

type linkOwner struct {
	id       ID
	imported bool
}

// Owner returns the function or the variable that id stands for. That is id itself, unless it imports
// a name that the module also has elsewhere. Where a linker could not join the two, it refuses.
func (l *Lowerer) Owner(id ID) ID {
	link := l.Link(id)
	owner := l.symbols.owners[link.Name].id
	switch {
	case owner == 0 || owner == id || l.isSpareVariant(id, link):
		return id
	case !link.Imported:
		l.Unsupported("%s and %s both define the linkage name %q", l.M.Label(owner), l.M.Label(id), link.Name)
	case !l.sameSymbolType(id, owner):
		l.Unsupported("%s and %s have the linkage name %q, but differ in type", l.M.Label(owner), l.M.Label(id), link.Name)
	}
	return owner
}

func (l *Lowerer) sameSymbolType(x, y ID) bool {
	f, g := l.M.Function(x), l.M.Function(y)
	if f != nil || g != nil {
		return f != nil && g != nil && l.Type(f.Type) == l.Type(g.Type)
	}
	// A global is only an address, except that a buffer's may hold the buffer's address.
	class := l.M.TypeOf(x).Storage
	return class == l.M.TypeOf(y).Storage && !IsBuffer(class)
}

// LinkedName returns the symbol of a function or a variable that owns its linkage name.
func (l *Lowerer) LinkedName(id ID) string {
	switch link := l.Link(id); {
	case l.isSpareVariant(id, link):
		return l.numbered(link.Name + variantSuffix)
	case l.symbols.kernels[link.Name]:
		return l.numbered(link.Name + ".body")
	default:
		return link.Name
	}
}

// entryName returns the symbol of an entry point. A linkage name comes first, because only it has no other record.
func (l *Lowerer) entryName(ep *typed.EntryPoint) string {
	name := externalName(ep.Name)
	_, linked := l.symbols.owners[name]
	switch {
	case ep.At.Op == spirv.OpConditionalEntryPointINTEL && ep.Stage == typed.Kernel && !l.holds(ep.At.Arg(0)):
		return l.numbered(name + variantSuffix)
	case l.B.Lookup(name) == 0 && (ep.Stage == typed.Kernel || !linked && !l.symbols.kernels[name]):
		return name
	}
	return l.numbered(name)
}

// numbered returns name, with a number if it is taken or reserved.
func (l *Lowerer) numbered(name string) string {
	s, candidate := &l.symbols, name
	for s.reserved[candidate] || l.B.Lookup(candidate) != 0 {
		s.numbers[name]++
		candidate = name + "." + strconv.Itoa(s.numbers[name])
	}
	return candidate
}

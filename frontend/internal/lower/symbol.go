package lower

// Other programs rely on the names of entry points, imports and exports, so those are reserved first. An OpName
// has no meaning. It yields to them, and it must not be a name that LLVM gives a meaning to.

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

type symbolState struct {
	reserved map[string]bool                       // the names that other programs rely on
	entries  map[*typed.Function]*typed.EntryPoint // the first that each function has
	owners   map[string]linkOwner                  // by linkage name
	kernels  map[string]bool                       // the names of Kernel entry points
	numbers  map[string]int                        // the last that each name was given
}

const (
	safePrefix    = "spv."     // for a name that could be misread
	bodySuffix    = ".body"    // for a function whose wrapper has its name
	variantSuffix = ".variant" // keeps a variant from the name that only the chosen one should have
)

func (l *lowerer) reserveNames() {
	s := &l.symbols
	s.reserved = make(map[string]bool, len(l.m.Functions))
	s.reserved["printf"] = true
	for _, ep := range l.entryPoints {
		name := externalName(ep.Name)
		s.reserved[name] = true
		if s.entries[ep.Func] == nil {
			put(&s.entries, ep.Func, ep)
		}
		if ep.Stage == typed.Kernel {
			put(&s.kernels, name, true)
		}
	}
	l.findOwners()
}

// shortened bounds what is taken from an OpName, which the IR repeats at each use.
func shortened(name string) string {
	const maxBytes = 200
	return name[:min(len(name), maxBytes)]
}

// hasReservedPrefix reports whether a name belongs to LLVM, or to the helpers that lowering declares.
func hasReservedPrefix(name string) bool { return hasPrefix(name, "llvm.", "\x01", "spv2ir.") }

// externalName returns the symbol for a name that other programs rely on. It is that name, unless it would be misread.
func externalName(name string) string {
	if name == "" || hasReservedPrefix(name) {
		return safePrefix + name
	}
	return name
}

// internalName returns a free symbol for id, from its OpName or else the fallback.
func (l *lowerer) internalName(id ID, fallback string) string {
	name := shortened(cmp.Or(l.m.Name(id), fallback))
	// LLVM takes a function that is named like one of C's for that function.
	mayBeC := l.m.Def(id).Op == spirv.OpFunction && !strings.ContainsAny(name, "(.")
	if mayBeC || hasReservedPrefix(name) || hasPrefix(name, "__spirv_", "_Z") {
		name = safePrefix + name
	}
	return l.numbered(name)
}

// linkedName returns the symbol of a function or a variable that owns its linkage name.
func (l *lowerer) linkedName(id ID) string {
	link := l.linkOf(id)
	switch {
	case l.isSpareVariant(id, link):
		return l.numbered(link.name + variantSuffix)
	case l.symbols.kernels[link.name]:
		return l.numbered(link.name + bodySuffix)
	}
	return link.name
}

// entryName returns the symbol of an entry point. A shader yields to a linkage name, which has no other record.
func (l *lowerer) entryName(ep *typed.EntryPoint) string {
	name, isKernel := externalName(ep.Name), ep.Stage == typed.Kernel
	_, isLinked := l.symbols.owners[name]
	switch {
	case isKernel && ep.At.Op == spirv.OpConditionalEntryPointINTEL && !l.holds(ep.At.Arg(0)):
		return l.numbered(name + variantSuffix)
	case l.b.Lookup(name) != 0, !isKernel && (isLinked || l.symbols.kernels[name]):
		return l.numbered(name)
	}
	return name
}

// numbered returns name, with a number if it is taken or reserved.
func (l *lowerer) numbered(name string) string {
	s, candidate := &l.symbols, name
	for s.reserved[candidate] || l.b.Lookup(candidate) != 0 {
		put(&s.numbers, name, s.numbers[name]+1)
		candidate = name + "." + strconv.Itoa(s.numbers[name])
	}
	return candidate
}

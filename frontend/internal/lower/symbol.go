package lower

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// maxNameBytes bounds what is taken from an OpName, which the IR repeats at each use.
const maxNameBytes = 200

type symbolState struct {
	reserved map[string]bool // the names that other programs rely on
	entries  map[*typed.Function]*typed.EntryPoint
	owners   map[string]linkOwner // by linkage name
	kernels  map[string]bool      // the names of Kernel entry points
	numbers  map[string]int       // the last that each name was given
	output   Output
}

// Output is a lowered module, and the names in it of the module's interface.
type Output struct {
	Module *ir.Module
	// Symbols has the module-scope variables and specialisation constants that have a global.
	Symbols      map[ID]string
	EntrySymbols map[*typed.EntryPoint]string
}

func (l *Lowerer) output() *Output {
	out := l.symbols.output
	out.Module = l.B.Module
	return &out
}

// SetSymbol records the global that stands for a variable or a specialisation constant.
func (l *Lowerer) SetSymbol(id ID, global ir.Value) { l.symbols.output.Symbols[id] = l.B.Name(global) }

// SetEntrySymbol records the function that is an entry point.
func (l *Lowerer) SetEntrySymbol(ep *typed.EntryPoint, function ir.Value) {
	l.symbols.output.EntrySymbols[ep] = l.B.Name(function)
}

func (l *Lowerer) reserveNames() {
	s := &l.symbols
	s.reserved, s.entries = map[string]bool{"printf": true}, map[*typed.Function]*typed.EntryPoint{}
	s.output = Output{Symbols: map[ID]string{}, EntrySymbols: map[*typed.EntryPoint]string{}}
	s.owners, s.kernels, s.numbers = map[string]linkOwner{}, map[string]bool{}, map[string]int{}
	for _, ep := range l.EntryPoints() {
		name := externalName(ep.Name)
		if s.reserved[name] = true; s.entries[ep.Func] == nil {
			s.entries[ep.Func] = ep
		}
		if ep.Stage == typed.Kernel {
			s.kernels[name] = true
		}
	}
	l.findOwners()
}

// reservedPrefixes belong to LLVM, or to the functions that the lowering declares.
var reservedPrefixes = [...]string{"llvm.", "\x01", "spv2ir.", "__spirv_", "_Z"}

// InternalName returns a symbol for id, from its OpName or else the fallback, that means nothing to LLVM
// and takes no name that an entry point or a linkage decoration needs.
func (l *Lowerer) InternalName(id ID, fallback string) string {
	name := l.M.Name(id)
	if name == "" {
		name = fallback
	}
	name = name[:min(len(name), maxNameBytes)]
	// LLVM takes a function that is named like one of C's for that function.
	risky := l.M.Def(id).Op == spirv.OpFunction && !strings.ContainsAny(name, "(.")
	for _, prefix := range reservedPrefixes {
		risky = risky || strings.HasPrefix(name, prefix)
	}
	if risky {
		name = "spv." + name
	}
	return l.numbered(name)
}

// Pure holds the attributes of a function that only computes its result.
const Pure = "nounwind willreturn memory(none)"

// Helper calls a declared function that stands for no one SPIR-V instruction. Its name is "spv2ir.",
// the given name, and the types of the result and the arguments.
func (l *Lowerer) Helper(name, attributes string, result ir.Type, args ...ir.Value) ir.Value {
	b := l.B
	symbol := "spv2ir." + name + typeSuffix(b.TypeString(result))
	for _, arg := range args {
		symbol += typeSuffix(b.TypeString(b.TypeOf(arg)))
	}
	function := l.declare(symbol, l.signature(result, args), ir.SPIRFunc, attributes)
	b.Attach(function, portable.Op, b.Tuple(b.MetaString(name)))
	return b.Call(function, args...)
}

func typeSuffix(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, `target("spirv.`, ""), "ptr addrspace(", "p")
	return "." + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`"%(), <>`, r) }), "_")
}

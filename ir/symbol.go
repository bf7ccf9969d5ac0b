package ir

import (
	"strconv"
	"strings"
)

// Linkage says who else can see a global or a function.
type Linkage uint8

// The linkages.
const (
	External Linkage = iota
	Internal
	Private
	LinkOnceODR
	Weak
)

var linkageNames = [...]string{"", "internal ", "private ", "linkonce_odr ", "weak "}

// Convention is a calling convention.
type Convention uint8

// The conventions.
const (
	C Convention = iota
	SPIRFunc
	SPIRKernel
	PTXKernel
	AMDGPUKernel
)

var conventionNames = [...]string{"", "spir_func ", "spir_kernel ", "ptx_kernel ", "amdgpu_kernel "}

// symbol is what a global or a function has beyond other values.
type symbol struct {
	value            Value
	content          Type
	first, last      Value // blocks
	lastAlloca       Value
	resultAttributes string
	options          GlobalOptions
}

// GlobalOptions describe a global variable.
type GlobalOptions struct {
	Linkage      Linkage
	AddressSpace uint32
	Align        uint64 // in bytes; 0 leaves it to the data layout
	Constant     bool
	UnnamedAddr  bool
	// ExternallyInitialized says that the initializer may be replaced before the program starts.
	ExternallyInitialized bool
}

func (m *Module) newSymbol(name string, x value, s symbol, operands ...Value) Value {
	if name == "" {
		name = ops[x.op].name
	}
	name = m.unique(withoutNUL(name), func(name string) bool { return m.Lookup(name) != 0 })
	x.constant, x.aux, x.name = true, uint32(len(m.symbols)), uint32(len(m.strings))
	m.strings = append(m.strings, name)
	s.value = m.add(x, operands...)
	m.symbols = append(m.symbols, s)
	m.symbolByName.add(m.hasher.ofString(name), s.value)
	return s.value
}

// NewGlobal declares a global variable that holds a t; [Module.SetOperands] gives it an initializer.
// A number is added to a name that is taken.
func (m *Module) NewGlobal(name string, t Type, options GlobalOptions) Value {
	x := value{op: OpGlobal, typ: m.PointerType(options.AddressSpace), align: encodeAlign(options.Align)}
	return m.newSymbol(name, x, symbol{content: t, options: options})
}

// NewFunction declares a function of a function type; [Builder.Define] gives it a body.
// A number is added to a name that is taken.
func (m *Module) NewFunction(name string, t Type, linkage Linkage, convention Convention) Value {
	var room [8]Value
	params := room[:0]
	for _, param := range m.Members(t) {
		params = append(params, m.add(value{op: OpParam, typ: param}))
	}
	x := value{op: OpFunction, typ: m.PointerType(m.programSpace()), sub: uint8(convention)}
	return m.newSymbol(name, x, symbol{content: t, options: GlobalOptions{Linkage: linkage}}, params...)
}

// programSpace returns the address space in which the data layout puts functions.
func (m *Module) programSpace() uint32 {
	at := strings.IndexByte(m.DataLayout, 'P')
	if at < 0 {
		return 0
	}
	number, _, _ := strings.Cut(m.DataLayout[at+1:], "-")
	space, _ := strconv.ParseUint(number, 10, 24)
	return uint32(space)
}

// Lookup returns the global or function of a name, or 0.
func (m *Module) Lookup(name string) Value {
	if len(m.symbols) == 0 { // the zero Module has no hasher
		return 0
	}
	return findSymbol(m, m.hasher.ofString(name), name)
}

// findSymbol passes over the symbols that were removed, which stay in the index.
func findSymbol[S string | []byte](m *Module, h hash, name S) Value {
	return m.symbolByName.find(h, func(v Value) bool { return m.Op(v) != OpNone && m.Name(v) == string(name) })
}

// Linkage returns the linkage of a global or a function.
func (m *Module) Linkage(v Value) Linkage {
	if x := m.at(v); x.op == OpGlobal || x.op == OpFunction {
		return m.symbols[x.aux].options.Linkage
	}
	return External
}

// Callee returns the function that v calls directly, or 0.
func (m *Module) Callee(v Value) Value {
	if x := m.at(v); x.op == OpCall && x.n > 0 && m.Op(m.operands[x.first]) == OpFunction {
		return m.operands[x.first]
	}
	return 0
}

// Attributes returns the attributes of a function, a parameter, a call or a global, as LLVM spells them.
func (m *Module) Attributes(v Value) string {
	if i := m.at(v).extra; i != 0 {
		return m.extras[i].attributes
	}
	return ""
}

// HasAttribute reports whether v has an attribute, such as "convergent" or "memory(none)".
func (m *Module) HasAttribute(v Value, attribute string) bool {
	text, start, depth, quoted := m.Attributes(v)+" ", 0, 0, false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ' ' && depth == 0:
			if i > start && text[start:i] == attribute {
				return true
			}
			start = i + 1
		}
	}
	return false
}

// AddAttributes adds attributes, in LLVM's spelling, to a function, a parameter, a call or a global.
// A direct call repeats those of its callee's parameters and result.
func (m *Module) AddAttributes(v Value, attributes string) {
	if attributes != "" && !m.HasAttribute(v, attributes) {
		e := m.extraOf(v)
		e.attributes = join(e.attributes, attributes)
	}
}

// AddArgumentAttributes adds attributes to argument i of one call.
func (m *Module) AddArgumentAttributes(call Value, i int, attributes string) {
	e := m.extraOf(call)
	for len(e.arguments) <= i {
		e.arguments = append(e.arguments, "")
	}
	e.arguments[i] = join(e.arguments[i], attributes)
}

// AddResultAttributes adds attributes to the result of a function.
func (m *Module) AddResultAttributes(function Value, attributes string) {
	s := &m.symbols[m.values[function].aux]
	s.resultAttributes = join(s.resultAttributes, attributes)
}

// StringAttribute spells the attribute "key"="value", or "key" if value is empty.
func StringAttribute(key, value string) string {
	text := appendQuoted(nil, key)
	if value != "" {
		text = appendQuoted(append(text, '='), value)
	}
	return string(text)
}

func join(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + " " + b
}

// withoutNUL replaces the one byte that LLVM allows in no name.
func withoutNUL(name string) string { return strings.ReplaceAll(name, "\x00", "_") }

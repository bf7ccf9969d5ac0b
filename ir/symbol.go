package ir

import (
	"slices"
	"strconv"
	"strings"
)

// A symbol is a global or a function. Each has a name that no other has.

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

// symbolOf is for the editors, which know that v is a global or a function.
func (m *Module) symbolOf(v Value) *symbol { return &m.symbols[m.values[v].aux] }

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
	x := m.at(v)
	if x.op == OpGlobal || x.op == OpFunction {
		return m.symbols[x.aux].options.Linkage
	}
	return External
}

// SetLinkage changes the linkage of a global or a function.
func (m *Module) SetLinkage(v Value, linkage Linkage) {
	m.symbols[m.values[v].aux].options.Linkage = linkage
}

// Rename gives a global or a function another name. A number is added to one that is taken.
func (m *Module) Rename(v Value, name string) {
	name = m.unique(withoutNUL(name), func(name string) bool { return m.Lookup(name) != 0 })
	m.values[v].name = uint32(len(m.strings))
	m.strings = append(m.strings, name)
	m.symbolByName.add(m.hasher.ofString(name), v)
}

// GlobalOptions returns what a global was made with.
func (m *Module) GlobalOptions(global Value) GlobalOptions {
	x := m.at(global)
	if x.op == OpGlobal {
		return m.symbols[x.aux].options
	}
	return GlobalOptions{}
}

// Remove takes a function or a global out of the module. No code that stays may refer to it;
// metadata that does is printed as null. A block that no branch reaches can be removed too.
// For an instruction, see [Module.RemoveInstruction].
func (m *Module) Remove(v Value) {
	x := m.at(v)
	switch x.op {
	case OpFunction, OpGlobal:
		x.op = OpNone
	case OpBlock:
		m.RemoveBlocks(m.Parent(v), func(block Value) bool { return block == v })
	}
}

// AddParam gives a function one more parameter, after the others, and returns it. Each call of the
// function must then be made again, as by [Builder.Call] in a [Module.Rewrite], with one more argument.
func (m *Module) AddParam(function Value, t Type) Value {
	old := m.ValueType(function)
	types := append(slices.Clone(m.Members(old)), t)
	signature := m.FunctionType
	if m.IsVariadic(old) {
		signature = m.VariadicType
	}
	m.symbolOf(function).content = signature(m.Elem(old), types...)
	param := m.add(value{op: OpParam, typ: t})
	m.SetOperands(function, append(m.Operands(function), param)...)
	return param
}

// SetSignature gives a function another type, which has as many parameters. Its code and its calls must follow.
func (m *Module) SetSignature(function Value, t Type) {
	m.symbolOf(function).content = t
	for i, param := range m.Operands(function) {
		m.values[param].typ = m.Member(t, i)
	}
}

// MoveBody gives the blocks of one function to another that has none, and leaves the first a declaration.
// Its instructions still use the old parameters, until [Module.ReplaceUses] or [Module.Rewrite] changes that.
func (m *Module) MoveBody(from, to Value) {
	blocks := slices.Collect(m.Blocks(from))
	lastAlloca := m.symbolOf(from).lastAlloca
	m.SetBlocks(from, nil)
	m.SetBlocks(to, blocks)
	m.symbolOf(to).lastAlloca = lastAlloca
	m.Attach(to, "dbg", m.Attachment(from, "dbg"))
	m.Detach(from, "dbg")
}

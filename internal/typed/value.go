// Every id has a Value, in one array. Define fills it in as the instructions come, and the accessors read it.

package typed

import "github.com/spv2ir/spv2ir/internal/spirv"

// Kind says what an id stands for.
type Kind uint8

// The kinds of id.
const (
	Unset         Kind = iota // not defined, or not yet
	TypeValue                 // also a pointer type that is only forward-declared so far
	ConstantValue             // specialisable or not
	UndefValue
	VariableValue
	SSAValue // a parameter, or any other result that has a type
	FunctionValue
	LabelValue
	OtherValue // a result without a type: a string, an import, a decoration group, an alias scope
)

// Value is what is known of one id.
type Value struct {
	Kind Kind
	// Spoiled is set after a fault in the definition, which the id's users would only repeat.
	Spoiled bool
	// RowMajor and MatrixStride come from the struct member that a pointer was last led through.
	RowMajor     bool
	MatrixStride uint32
	// Root is the variable that a pointer leads into, where access chains and copies alone show it.
	Root ID
	Home Home

	typ   uint32 // index of the result type
	index uint32 // of the type, constant, function or block that the id names
}

// Home says where an id is a value in scope: nowhere, everywhere, or in one function.
type Home uint32

// The homes that are no function.
const (
	Nowhere    Home = iota // it is no value, or the result of a void or a non-semantic instruction
	Everywhere             // a value at module scope
)

// HomeAt returns the home that the values have which are defined beside an instruction.
func (m *Module) HomeAt(in *Inst) Home { return Everywhere + Home(in.Function) }

// Value returns what is known of id.
func (m *Module) Value(id ID) *Value {
	if int(id) >= len(m.values) {
		return &Value{}
	}
	return &m.values[id]
}

// IsObject reports whether id is a value that instructions can compute with.
func (m *Module) IsObject(id ID) bool {
	kind := m.Value(id).Kind
	return kind >= ConstantValue && kind <= SSAValue
}

// TypeOf returns the type of an object. A function is not one: see Function.Type.
func (m *Module) TypeOf(id ID) *Type { return &m.types[m.Value(id).typ] }

// Type returns the type that id declares.
func (m *Module) Type(id ID) *Type {
	v := m.Value(id)
	if v.Kind == TypeValue {
		return &m.types[v.index]
	}
	return &m.types[0]
}

// DataType returns the type of what a variable holds, be its pointer typed or not.
func (m *Module) DataType(variable ID) *Type {
	def := m.Def(variable)
	if def.Op == spirv.OpUntypedVariableKHR {
		return m.Type(def.Arg(1))
	}
	return m.TypeOf(variable).Pointee()
}

// Initializer returns a variable's initializer, or zero.
func Initializer(variable *Inst) ID {
	if variable.Op == spirv.OpUntypedVariableKHR {
		return variable.Arg(2)
	}
	return variable.Arg(1)
}

// Define makes an instruction's result into a typed value. It takes every instruction,
// in order, whatever is wrong with it. Only the first definition of an id counts.
func (m *Module) Define(in *Inst) {
	if in.ID == 0 {
		m.extend(in)
		return
	}
	if m.DefIndex(in.ID) != in.Index {
		return
	}
	v := &m.values[in.ID]
	switch {
	case in.Op == spirv.OpFunction:
		v.Kind = FunctionValue
		m.Functions[v.index-1].Type = m.Type(in.Arg(1))
	case in.Op == spirv.OpLabel:
		v.Kind = LabelValue
	case in.Op.IsType():
		m.defineType(in, v)
	case in.Type == 0:
		v.Kind = OtherValue
	default:
		m.defineObject(in, v)
	}
}

// DefineBodies defines instructions that declare no type and no constant, and returns what takes that back.
func (m *Module) DefineBodies(insts []Inst) (undo func()) {
	constants := len(m.constants) // OpUndef adds one
	for i := range insts {
		m.Define(&insts[i])
	}
	return func() {
		m.constants = m.constants[:constants]
		for i := range insts {
			in := &insts[i]
			switch {
			case in.ID == 0 || m.DefIndex(in.ID) != in.Index:
			case in.Op == spirv.OpFunction:
				m.values[in.ID].Kind = Unset
				m.FunctionOf(in).Type = &m.types[0]
			default:
				m.values[in.ID] = Value{Spoiled: m.values[in.ID].Spoiled}
			}
		}
	}
}

func (m *Module) defineObject(in *Inst, v *Value) {
	t := m.Type(in.Type)
	v.typ = t.Index
	if !t.IsVoid() && !in.Set.IsNonSemantic() {
		v.Home = m.HomeAt(in)
	}
	switch {
	case in.Op.IsVariable():
		v.Kind, v.Root = VariableValue, in.ID
	case in.Op == spirv.OpUndef:
		v.Kind, v.index = UndefValue, m.addConstant(Constant{Form: Undefined, Type: t, ID: in.ID})
	case in.Op.IsConstant():
		v.index = m.addConstant(m.evaluate(in, t))
		v.Kind, m.continued = ConstantValue, in.ID
	default:
		v.Kind = SSAValue
		if t.IsPointer() {
			m.followPointer(in, v)
		}
	}
}

// followPointer gives a pointer the variable and the matrix layout of the one that it is made from.
func (m *Module) followPointer(in *Inst, v *Value) {
	form, isChain := in.Op.AccessChain()
	if !isChain && in.Op != spirv.OpCopyObject && in.Op != spirv.OpRawAccessChainNV {
		return
	}
	base := m.Value(in.Arg(form.Base))
	v.Root = base.Root
	v.RowMajor = base.RowMajor
	v.MatrixStride = base.MatrixStride
	if !isChain {
		return
	}
	t := m.ChainBaseType(in)
	for _, index := range in.Args(form.FirstIndex()) {
		if t.Op != spirv.OpTypeStruct {
			t = t.Elem
			continue
		}
		n, known := m.Specialized(index)
		if !known || n >= uint64(len(t.Members)) {
			return
		}
		member := &t.Members[n]
		t = member.Type
		v.RowMajor = member.RowMajor
		v.MatrixStride = member.MatrixStride
	}
}

// ChainBaseType returns the type that an access chain's indexes start from.
func (m *Module) ChainBaseType(chain *Inst) *Type {
	form, _ := chain.Op.AccessChain()
	if form.Base > 0 {
		return m.Type(chain.Arg(0))
	}
	return m.TypeOf(chain.Arg(0)).Pointee()
}

// extend handles the instructions that have no result, but add to another's.
func (m *Module) extend(in *Inst) {
	switch in.Op {
	case spirv.OpTypeForwardPointer:
		def := m.Def(in.Arg(0))
		v := m.Value(def.ID)
		if v.Kind == Unset && (def.Op == spirv.OpTypePointer || def.Op == spirv.OpTypeUntypedPointerKHR) {
			m.defineType(def, v)
		}
	case spirv.OpTypeStructContinuedINTEL:
		t := m.Type(m.continued)
		if t.Op == spirv.OpTypeStruct {
			m.addMembers(t, in.Args(0))
		}
	case spirv.OpConstantCompositeContinuedINTEL, spirv.OpSpecConstantCompositeContinuedINTEL:
		c := m.Constant(m.continued)
		if c.Form == Composite {
			m.addElements(c, in.Args(0))
		}
	}
}

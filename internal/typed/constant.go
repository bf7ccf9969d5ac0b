// Constants have their final values as soon as they are defined: specialised, and with every operation folded that
// can be.

package typed

import "github.com/spv2ir/spv2ir/internal/spirv"

// Form says how a constant holds its value.
type Form uint8

// The forms.
const (
	NoConstant Form = iota
	Scalar          // Bits, or Words when it is wider than 64 bits
	Composite       // Elems
	Splat           // every part is Elems[0]
	Null            // of any type; Bits is zero
	Undefined       // OpUndef
	// Symbolic has no value that we can fold: a sampler, an address, or an operation on one.
	// The instruction that defines ID says what it is, and may be a variable.
	Symbolic
)

// Constant is a constant's value, after specialisation and folding.
type Constant struct {
	Type  *Type
	Elems []*Constant
	Words []uint32 // low word first
	Bits  uint64   // zero-extended; a float's encoding; 1 for true
	ID    ID       // of its declaration; zero for a part that folding made
	Form  Form
	Spec  bool // it is declared by an OpSpecConstant* instruction
	// Chosen says that the user set it, or a constant that it is computed from.
	Chosen bool
}

// Constant returns the constant, or the OpUndef, that id names.
func (m *Module) Constant(id ID) *Constant {
	v := m.Value(id)
	if v.Kind == ConstantValue || v.Kind == UndefValue {
		return &m.constants[v.index]
	}
	return &m.constants[0]
}

// Int returns the value of an integer scalar constant that cannot be specialised.
func (m *Module) Int(id ID) (value uint64, ok bool) {
	c := m.Constant(id)
	if c.isInt() && !c.Spec {
		return c.Bits, true
	}
	return 0, false
}

// Settled returns the value of an integer scalar constant that cannot be specialised, or that the user has set.
// A default is no such value: a module is valid whatever its defaults are.
func (m *Module) Settled(id ID) (value uint64, ok bool) {
	c := m.Constant(id)
	if c.isInt() && c.IsSettled() {
		return c.Bits, true
	}
	return 0, false
}

// IsSettled reports whether a constant cannot be specialised, or the user has set it.
func (c *Constant) IsSettled() bool { return !c.Spec || c.Chosen }

// Specialized returns the value of any integer scalar constant, after specialisation.
func (m *Module) Specialized(id ID) (value uint64, ok bool) {
	c := m.Constant(id)
	if c.isInt() {
		return c.Bits, true
	}
	return 0, false
}

func (c *Constant) isInt() bool { return c.Type.IsInt() && c.hasBits() }

// hasBits reports whether Bits is the whole value.
func (c *Constant) hasBits() bool {
	for _, high := range c.Words[min(2, len(c.Words)):] {
		if high != 0 {
			return false
		}
	}
	return c.Form == Scalar || c.Form == Null && c.Type.IsScalar()
}

// Signed returns an integer's Bits, sign-extended from its width.
func (c *Constant) Signed() int64 { return signExtend(c.Bits, c.Type.Width) }

// Elem returns part i of a composite constant, whatever its form. A part of an undefined value is null.
func (c *Constant) Elem(i uint64) *Constant {
	part := c.Type.Part(i)
	switch {
	case c.Form == Composite && i < uint64(len(c.Elems)):
		return c.Elems[i]
	case c.Form == Splat:
		return c.Elems[0]
	case (c.Form == Null || c.Form == Undefined) && !part.IsNone():
		if part.null.Load() == nil {
			part.null.CompareAndSwap(nil, &Constant{Form: Null, Type: part})
		}
		return part.null.Load()
	}
	return &Constant{Type: c.Type.none}
}

func (m *Module) addConstant(c Constant) uint32 {
	m.constants = append(m.constants, c)
	return uint32(len(m.constants) - 1)
}

// evaluate gives a constant instruction its value.
func (m *Module) evaluate(in *Inst, t *Type) Constant {
	c := Constant{Type: t, Form: Symbolic}
	switch in.Op {
	case spirv.OpConstantTrue, spirv.OpSpecConstantTrue:
		c.Form, c.Bits = Scalar, 1
	case spirv.OpConstantFalse, spirv.OpSpecConstantFalse:
		c.Form = Scalar
	case spirv.OpConstant, spirv.OpSpecConstant:
		c.Form, c.Bits = Scalar, truncate(uint64(in.Word(1))<<32|uint64(in.Word(0)), t.Width)
		if t.Width > 64 {
			c.Words = in.Words
		}
	case spirv.OpConstantNull:
		c.Form = Null
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
		c.Form = Composite
		c.Elems = make([]*Constant, 0, len(in.Words))
		m.addElements(&c, in.Args(0))
		if t.IsCooperativeMatrix() && len(c.Elems) == 1 {
			c.Form = Splat
		}
	case spirv.OpConstantCompositeReplicateEXT, spirv.OpSpecConstantCompositeReplicateEXT:
		c.Form = Splat
		m.addElements(&c, in.Args(0))
	case spirv.OpSpecConstantOp:
		folded := m.fold(in, t)
		if folded != nil && folded.Type == t && folded.Form != Symbolic && folded.Form != NoConstant {
			c = *folded
		}
	}
	c.ID, c.Spec = in.ID, in.Op.IsSpecConstant()
	if c.Spec && len(m.overrides) > 0 {
		m.specialize(&c, in)
	}
	return c
}

func (m *Module) addElements(c *Constant, ids []ID) {
	for _, id := range ids {
		c.Elems = append(c.Elems, m.operand(id))
	}
}

// operand is Constant, but gives an id that is no constant, such as a variable, a symbolic form.
func (m *Module) operand(id ID) *Constant {
	c := m.Constant(id)
	if c.Form != NoConstant {
		return c
	}
	return &Constant{Form: Symbolic, Type: m.TypeOf(id), ID: id}
}

func truncate(bits uint64, width uint32) uint64 {
	if width >= 64 {
		return bits
	}
	return bits & (1<<width - 1)
}

func signExtend(bits uint64, width uint32) int64 {
	if width >= 64 {
		return int64(bits)
	}
	return int64(bits<<(64-width)) >> (64 - width)
}

// Package emit is shorthand for code that generates IR: arithmetic by name, fields of C structs,
// and control flow that is written as Go closures.
package emit

import "github.com/spv2ir/spv2ir/ir"

// Builder is an [ir.Builder] with the shorthand. Copies share one position.
type Builder struct{ *ir.Builder }

// New returns a builder that has no position yet.
func New(m *ir.Module) Builder { return Builder{ir.NewBuilder(m)} }

// On returns the shorthand for the builder of a rewrite.
func On(r *ir.Rewriter) Builder { return Builder{r.Builder} }

// I32 returns an i32 constant.
func (b Builder) I32(n int64) ir.Value { return b.Int(ir.I32, n) }

// I64 returns an i64 constant.
func (b Builder) I64(n int64) ir.Value { return b.Int(ir.I64, n) }

// IntLike returns an integer constant of the type of x.
func (b Builder) IntLike(x ir.Value, n int64) ir.Value { return b.Int(b.TypeOf(x), n) }

// FloatLike returns a float constant of the type of x.
func (b Builder) FloatLike(x ir.Value, f float64) ir.Value { return b.Float(b.TypeOf(x), f) }

// byKind applies the first operation to integers, and the second to floats.
func (b Builder) byKind(ofInts, ofFloats ir.Op, x, y ir.Value) ir.Value {
	if b.IsFloat(b.TypeOf(x)) {
		return b.Binary(ofFloats, x, y)
	}
	return b.Binary(ofInts, x, y)
}

// Add adds integers or floats.
func (b Builder) Add(x, y ir.Value) ir.Value { return b.byKind(ir.OpAdd, ir.OpFAdd, x, y) }

// Sub subtracts integers or floats.
func (b Builder) Sub(x, y ir.Value) ir.Value { return b.byKind(ir.OpSub, ir.OpFSub, x, y) }

// Mul multiplies integers or floats.
func (b Builder) Mul(x, y ir.Value) ir.Value { return b.byKind(ir.OpMul, ir.OpFMul, x, y) }

// Div divides unsigned integers or floats.
func (b Builder) Div(x, y ir.Value) ir.Value { return b.byKind(ir.OpUDiv, ir.OpFDiv, x, y) }

// And is the bitwise and.
func (b Builder) And(x, y ir.Value) ir.Value { return b.Binary(ir.OpAnd, x, y) }

// Or is the bitwise or.
func (b Builder) Or(x, y ir.Value) ir.Value { return b.Binary(ir.OpOr, x, y) }

// Xor is the bitwise exclusive or.
func (b Builder) Xor(x, y ir.Value) ir.Value { return b.Binary(ir.OpXor, x, y) }

// Not flips every bit.
func (b Builder) Not(x ir.Value) ir.Value { return b.Xor(x, b.IntLike(x, -1)) }

// With applies an integer operation to x and a constant.
func (b Builder) With(op ir.Op, x ir.Value, n int64) ir.Value {
	return b.Binary(op, x, b.IntLike(x, n))
}

// Is compares an integer with a constant.
func (b Builder) Is(x ir.Value, p ir.Predicate, n int64) ir.Value {
	return b.Compare(p, x, b.IntLike(x, n))
}

// Abs returns the magnitude of a float.
func (b Builder) Abs(x ir.Value) ir.Value { return b.Math("llvm.fabs", x) }

// Unsigned truncates or zero-extends an integer to type t.
func (b Builder) Unsigned(x ir.Value, t ir.Type) ir.Value { return b.Resize(x, t, false) }

// Signed truncates or sign-extends an integer to type t.
func (b Builder) Signed(x ir.Value, t ir.Type) ir.Value { return b.Resize(x, t, true) }

// ResizeFloat truncates or extends a float, or each lane of a vector of them, to a scalar type.
func (b Builder) ResizeFloat(x ir.Value, scalar ir.Type) ir.Value {
	t := b.WithScalar(b.TypeOf(x), scalar)
	if b.Bits(b.TypeOf(x)) > b.Bits(t) {
		return b.Cast(ir.OpFPTrunc, x, t)
	}
	return b.Cast(ir.OpFPExt, x, t)
}

// Encoding returns the bits of a float as an integer, or those of each lane of a vector.
func (b Builder) Encoding(x ir.Value) ir.Value {
	t := b.TypeOf(x)
	return b.Cast(ir.OpBitCast, x, b.WithScalar(t, b.IntType(b.Bits(t))))
}

// Parts returns the lanes of a vector, or the parts of an array or a struct. A scalar is its own one part.
func (b Builder) Parts(x ir.Value) []ir.Value {
	if !b.IsComposite(b.TypeOf(x)) {
		return []ir.Value{x}
	}
	parts := make([]ir.Value, b.Len(b.TypeOf(x)))
	for i := range parts {
		parts[i] = b.Extract(x, i)
	}
	return parts
}

// Build undoes [Builder.Parts]: it makes a value of type t from a function that gives each part.
func (b Builder) Build(t ir.Type, part func(i int) ir.Value) ir.Value {
	if !b.IsComposite(t) {
		return part(0)
	}
	parts := make([]ir.Value, b.Len(t))
	for i := range parts {
		parts[i] = part(i)
	}
	return b.Construct(t, parts...)
}

// IsComposite reports whether t is a vector, an array or a struct.
func (b Builder) IsComposite(t ir.Type) bool {
	kind := b.Kind(t)
	return kind == ir.KindVector || kind == ir.KindArray || kind == ir.KindStruct
}

// Ramp returns the vector of i32 that has 0, step, 2 × step and so on.
func (b Builder) Ramp(lanes int, step int64) ir.Value {
	return b.Build(b.VectorType(ir.I32, lanes), func(i int) ir.Value { return b.I32(int64(i) * step) })
}

// At returns the address that lies some bytes after base.
func (b Builder) At(base ir.Value, offset int64) ir.Value {
	if offset == 0 {
		return base
	}
	return b.GEP(ir.I8, base, b.I64(offset))
}

// Element returns the address of an element of an array at base, whose elements are stride bytes apart.
func (b Builder) Element(base, index ir.Value, stride int64) ir.Value {
	if b.IsZero(index) {
		return base
	}
	return b.GEP(b.ArrayType(ir.I8, uint64(stride)), base, index)
}

// Field loads a member of a C struct.
func (b Builder) Field(t ir.Type, base ir.Value, offset int64) ir.Value {
	return b.Load(t, b.At(base, offset), 0)
}

// SetField stores a member of a C struct, and returns it.
func (b Builder) SetField(x, base ir.Value, offset int64) ir.Value {
	b.Store(x, b.At(base, offset), 0)
	return x
}

// Variable returns the address of a new variable, which is set to x where the builder stands.
func (b Builder) Variable(x ir.Value) ir.Value {
	variable := b.Alloca(b.TypeOf(x), 0)
	b.Store(x, variable, 0)
	return variable
}

// Get loads what a variable holds.
func (b Builder) Get(variable ir.Value) ir.Value { return b.Load(b.ValueType(variable), variable, 0) }

// Named names an instruction, and returns it.
func (b Builder) Named(name string, v ir.Value) ir.Value {
	b.SetName(v, name)
	return v
}

// Text returns a new C string.
func (b Builder) Text(s string) ir.Value {
	data := b.Bytes(s + "\x00")
	options := ir.GlobalOptions{Linkage: ir.Private, Constant: true, UnnamedAddr: true}
	global := b.NewGlobal("spv2ir.text", b.TypeOf(data), options)
	b.SetOperands(global, data)
	return global
}

// External calls a function of a library, which it declares with some attributes on first use.
func (b Builder) External(name, attributes string, result ir.Type, args ...ir.Value) ir.Value {
	function := b.Lookup(name)
	if function == 0 {
		function = b.NewFunction(name, b.Signature(result, args), ir.External, ir.C)
		b.AddAttributes(function, attributes)
	}
	return b.Call(function, args...)
}

// Signature returns the type of a function that takes args.
func (b Builder) Signature(result ir.Type, args []ir.Value) ir.Type {
	params := make([]ir.Type, len(args))
	for i, arg := range args {
		params[i] = b.TypeOf(arg)
	}
	return b.FunctionType(result, params...)
}

// Param names a parameter of a new function.
type Param struct {
	Name string
	Type ir.Type
}

// Start begins an internal function, and returns its parameters. [ir.Builder.Function] gives the function.
func (b Builder) Start(name, attributes string, result ir.Type, params ...Param) []ir.Value {
	return b.start(name, attributes, ir.Internal, result, params)
}

// Export is like [Builder.Start], for a function that other programs call.
func (b Builder) Export(name string, result ir.Type, params ...Param) []ir.Value {
	return b.start(name, "nounwind", ir.External, result, params)
}

func (b Builder) start(name, attributes string, linkage ir.Linkage, result ir.Type, params []Param) []ir.Value {
	types := make([]ir.Type, len(params))
	for i, param := range params {
		types[i] = param.Type
	}
	function := b.NewFunction(name, b.FunctionType(result, types...), linkage, ir.C)
	b.AddAttributes(function, attributes)
	for i, param := range params {
		b.SetName(b.Operands(function)[i], param.Name)
	}
	b.Location = 0
	b.Define(function, "entry")
	return b.Operands(function)
}

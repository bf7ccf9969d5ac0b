package emit

import "github.com/spv2ir/spv2ir/ir"

// These address memory in bytes, as the fields of a C struct are.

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

// Text returns a new C string.
func (b Builder) Text(s string) ir.Value {
	data := b.Bytes(s + "\x00")
	options := ir.GlobalOptions{Linkage: ir.Private, Constant: true, UnnamedAddr: true}
	global := b.NewGlobal("spv2ir.text", b.TypeOf(data), options)
	b.SetOperands(global, data)
	return global
}

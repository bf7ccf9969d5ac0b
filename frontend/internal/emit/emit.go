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

// Named names a value, and returns it. One that has a name keeps it: where an operation folds, its result
// is one of its operands.
func (b Builder) Named(name string, v ir.Value) ir.Value {
	if b.Name(v) == "" {
		b.SetName(v, name)
	}
	return v
}

// Package pass is what the passes of all targets have in common: the unit that they work on, and the calls
// by which an earlier pass leaves a question for a later one.
//
// A pass sees only the IR. It has one job, and its comment says what it expects and what it leaves.
package pass

import (
	"context"
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// Pass is one step from the portable IR to a target's.
type Pass struct {
	Name string
	Run  func(u *Unit)
	// Once says that it works on the whole module, so that it runs for the first unit only.
	Once bool
}

// Options are the user's choices for a target.
type Options struct {
	Target       string // its name, for messages
	SubgroupSize int    // a power of two
	Unchecked    bool   // leave out the bounds checks
	Table        Table
	// WorkgroupSize is the size that a kernel will be launched with, or zeros if that is not known.
	WorkgroupSize [3]uint32
	Known         Known
}

// Known is what a target may take for granted about the images and samplers of a set and a binding, and about the
// attributes and colour targets of a location.
type Known struct {
	Images             map[[2]uint32]texel.Format
	Samplers           map[[2]uint32]*texel.Sampler
	Attributes, Colors map[uint32]texel.Format
}

// Unit is one entry point on its way through a target's passes. Each pass sees all the units of a module in turn.
type Unit struct {
	*ir.Module
	Options
	View       *shader.Module // of the portable IR
	EntryPoint *shader.EntryPoint
	Units      []*Unit // all of the module, this one too
	// Function is the code of one invocation. Once calls are inlined, it is all of the unit's code.
	Function ir.Value

	// Symbol is that of the function which a program calls or launches, once the target has made it.
	Symbol string
	// Size is that of a workgroup, or zeros if only the launch knows.
	Size [3]int64
	// Parameters are those of the entry point as it was, with their attributes.
	Parameters []ir.Value
	Bindings   []*Argument
	// Messages has a printf format for each check, and Regions one for each memory that a message can name.
	Messages, Regions []string
	Launch            Launch
	// IntegerWords are those of a vertex's record that a fragment shader reads as anything but a float.
	IntegerWords []int
	// Origins has the global that each of some allocas stands for.
	Origins map[ir.Value]*shader.Variable

	ctx       context.Context
	at        ir.Value // the instruction in hand
	maxValues int
	messages  map[string]int64 // 1 + the index of each in Messages
}

// Refusal says that a target cannot express something.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// maxGrowth bounds the values that all passes together may add, which keeps LLVM's work within reason too.
const maxGrowth = 1 << 23

// NewUnits returns a unit for each of a module's entry points. Of several, it takes only the compute shaders and kernels.
func NewUnits(ctx context.Context, m *ir.Module, options Options) ([]*Unit, error) {
	view := shader.New(m)
	var units []*Unit
	for _, entry := range view.EntryPoints {
		if len(view.EntryPoints) > 1 && entry.Stage != "GLCompute" && entry.Stage != "Kernel" {
			continue
		}
		if m.Entry(entry.Function) == 0 {
			return nil, &Refusal{fmt.Sprintf("the %s target needs a body for the entry point %q", options.Target, entry.Name)}
		}
		u := &Unit{
			Module: m, Options: options, View: view, EntryPoint: entry, Function: entry.Function,
			Origins: map[ir.Value]*shader.Variable{}, ctx: ctx, maxValues: m.NumValues() + maxGrowth,
		}
		size, fixed := entry.WorkgroupSize()
		if !fixed {
			size = options.WorkgroupSize
		}
		for k, n := range size {
			u.Size[k] = int64(n)
		}
		units = append(units, u)
	}
	if units == nil {
		return nil, &Refusal{fmt.Sprintf("the %s target needs an entry point", options.Target)}
	}
	for _, u := range units {
		u.Units = units
	}
	return units, nil
}

// abort carries an error up to Run.
type abort struct{ err error }

// RunOn runs the pass on the units of a module. Its error is a *Refusal or the context's.
func (p Pass) RunOn(units []*Unit) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	if p.Once {
		units = units[:1]
	}
	for _, u := range units {
		p.Run(u)
		if u.ctx.Err() != nil {
			return u.ctx.Err()
		}
	}
	return nil
}

// Refuse stops the target, with a message that follows "the NAME target ". It does not return.
func (u *Unit) Refuse(format string, args ...any) {
	message := "the " + u.Target + " target " + fmt.Sprintf(format, args...)
	if file, line := shader.SourceLine(u.Module, u.at); line != 0 {
		message += fmt.Sprintf(" (at %q, line %d)", file, line)
	}
	panic(abort{&Refusal{message}})
}

// Spend refuses to go on if the IR has no room for some more values.
func (u *Unit) Spend(values uint64) {
	if values > maxGrowth || u.NumValues()+int(values) > u.maxValues {
		u.Refuse("would pass the limit of %d values added to the IR", maxGrowth)
	}
}

// IsKernel reports whether the entry point is an OpenCL kernel.
func (u *Unit) IsKernel() bool { return u.EntryPoint.Stage == "Kernel" }

// Invocations counts those of a workgroup, or gives 0 if only the launch knows. It stops growing at 2^62.
func (u *Unit) Invocations() int64 {
	const most = 1 << 20
	return min(u.Size[0], most) * min(u.Size[1], most) * min(u.Size[2], most)
}

// Walk rewrites the unit's function, as [ir.Module.Rewrite] does.
func (u *Unit) Walk(visit func(b emit.Builder, r *ir.Rewriter, instruction ir.Value) ir.Value) {
	u.Rewrite(u.Function, func(r *ir.Rewriter, instruction ir.Value) ir.Value {
		u.at = instruction
		u.Spend(0)
		return visit(emit.On(r), r, instruction)
	})
	u.at = 0
}

// Call is an instruction that stands for an operation.
type Call struct {
	*shader.Operation
	Op     spirv.Op // OpNone if SPIR-V has no instruction for it
	Value  ir.Value
	Args   []ir.Value
	Result ir.Type
}

// Expand replaces calls of operations. The visitor returns what [ir.Module.Rewrite]'s does: c.Value keeps the call.
func (u *Unit) Expand(visit func(b emit.Builder, c Call) ir.Value) {
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		c := u.CallOf(v)
		if c.Operation == nil {
			return v
		}
		return visit(b, c)
	})
}

// CallOf returns what an instruction stands for. Its Operation is nil if that is none.
func (u *Unit) CallOf(v ir.Value) Call {
	c := Call{Operation: shader.OperationOf(u.Module, v), Value: v, Args: u.Arguments(v), Result: u.TypeOf(v)}
	if c.Operation != nil && c.Opcode != 0 {
		c.Op = spirv.OpByCode(c.Opcode)
	}
	return c
}

// OnlyIf returns what replaces an instruction in a walk, so that it runs only under a condition. Else it gives zero.
func OnlyIf(b emit.Builder, condition, v ir.Value) ir.Value {
	t := b.TypeOf(v)
	again := func() ir.Value { return b.Copy(v, t, b.Operands(v)...) }
	if t == ir.Void {
		b.When(condition, func() { again() })
		return 0
	}
	return b.Either(condition, again, func() ir.Value { return b.Zero(t) })
}

// Constant returns an operand that must be an integer constant.
func (u *Unit) Constant(c Call, operand ir.Value, what string) int64 {
	n, known := u.IntValue(operand)
	if !known {
		u.Refuse("needs the %s of %s to be a constant", what, c.Name)
	}
	return n
}

// AtStart runs some code before all that the function does so far. That code may have blocks of its own.
func (u *Unit) AtStart(code func(b emit.Builder)) {
	b := emit.New(u.Module)
	entry := u.Entry(u.Function)
	var first ir.Value
	for first = range u.Instructions(entry) {
		if u.Op(first) != ir.OpAlloca {
			break
		}
	}
	rest := u.SplitBlock(entry, first)
	u.RemoveInstruction(entry, u.Terminator(entry))
	b.SetBlock(entry)
	b.Location = u.Nowhere()
	code(b)
	b.Br(rest)
}

// Nowhere returns the location for code that is on no line, or 0 if the function has no debug information.
func (u *Unit) Nowhere() ir.Meta {
	scope := u.Attachment(u.Function, "dbg")
	if scope == 0 {
		return 0
	}
	return u.Node("DILocation", ir.Field{Name: "line", Value: u.MetaInt(0)}, ir.Field{Name: "scope", Value: scope})
}

// Package simd turns functions written for one invocation into functions that run several in
// lockstep, one in each lane of a vector, under a mask of the lanes that are active.
//
// Every value is taken apart into its scalars. A scalar stays as it is where all lanes are
// known to share it, and is otherwise a vector. Memory in address space 0 belongs to each lane:
// a scalar at offset n lies, for all lanes in a row, at offset n × lanes. All other memory is
// shared, and no pointer into it strays 2 GiB from where it started.
package simd

import (
	"fmt"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/layout"
	"github.com/spv2ir/spv2ir/ir"
)

// Options describe the functions to widen.
type Options struct {
	Width int // how many lanes: a power of two
	// Merges gives the merge block of a loop's header. Lanes that leave the loop wait there,
	// so a block that breaks out still runs with the lanes of its iteration.
	Merges map[ir.Value]ir.Value
	// Collectives replace the calls of functions that work across lanes.
	Collectives map[ir.Value]Collective
	// Guard is a function that does nothing unless its first argument is true.
	Guard ir.Value
	// Barrier is a function that is called once for all lanes.
	Barrier ir.Value
}

// A Collective emits an operation across the lanes in mask. Each argument is a vector;
// the result is a vector, or a scalar that all lanes share.
type Collective func(b *ir.Builder, mask ir.Value, args []ir.Value) ir.Value

// Result is what Widen made.
type Result struct {
	// Function takes a mask first, unless all lanes are always active.
	Function ir.Value
	// Blends are the loads that only keep what inactive lanes hold, for the store that follows.
	Blends map[ir.Value]bool
}

// The limits that keep LLVM's work, and our recursion, within reason.
const (
	maxScalars = 1 << 12 // in one value
	maxBlocks  = 1 << 14 // in one function
	maxGrowth  = 1 << 21 // of the module's values
)

type widener struct {
	*ir.Builder
	Options
	layouts   *layout.Layouts
	maskType  ir.Type
	all       ir.Value // the mask of every lane
	maxValues int

	versions map[version]ir.Value
	queue    []pendingVersion
	debugged map[ir.Value]bool // scalar functions whose DISubprogram a version has taken
	helpers  map[helperKey]ir.Value
	blends   map[ir.Value]bool
	err      error

	function
}

// A version of a function is made for each way in which its arguments are shared or not.
type version struct {
	scalar ir.Value
	typ    ir.Type
	masked bool
}

type pendingVersion struct {
	version
	wide ir.Value
}

// Widen makes a version of root, and of all it calls, whose parameters have the given types: each
// is the scalar parameter's own, or a vector of that. The scalar functions stay as they are.
// After an error the module holds unfinished functions, which nothing calls.
func Widen(m *ir.Module, root ir.Value, params []ir.Type, masked bool, options Options) (Result, error) {
	w := &widener{
		Builder: ir.NewBuilder(m), Options: options, layouts: layout.New(m),
		maskType: m.VectorType(ir.I1, options.Width), maxValues: m.NumValues() + maxGrowth,
		versions: map[version]ir.Value{}, debugged: map[ir.Value]bool{},
		helpers: map[helperKey]ir.Value{}, blends: map[ir.Value]bool{},
	}
	w.all = m.Int(w.maskType, 1)
	w.values = make([]definition, m.NumValues())
	wide := w.version(root, params, masked)
	for i := 0; i < len(w.queue) && w.err == nil; i++ {
		w.widenFunction(w.queue[i])
	}
	return Result{wide, w.blends}, w.err
}

func (w *widener) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

func (w *widener) version(scalar ir.Value, params []ir.Type, masked bool) ir.Value {
	if masked {
		params = append([]ir.Type{w.passedType(w.maskType)}, params...)
	}
	var results []ir.Type
	for _, part := range w.scalarsOf(w.Elem(w.ValueType(scalar))) {
		results = append(results, w.passedType(w.wide(part.typ)))
	}
	result := ir.Void
	if results != nil {
		result = w.StructType(results...)
	}
	key := version{scalar, w.FunctionType(result, params...), masked}
	if w.versions[key] == 0 {
		wide := w.NewFunction(w.Name(scalar)+".simd", key.typ, ir.Internal, ir.C)
		w.AddAttributes(wide, w.Attributes(scalar))
		w.versions[key], w.queue = wide, append(w.queue, pendingVersion{key, wide})
	}
	return w.versions[key]
}

// passedType is the type in which a value crosses a call. With AVX-512, LLVM's x86 back end
// can crash on a <1 x i1> there, and one lane loses nothing as a scalar.
func (w *widener) passedType(t ir.Type) ir.Type {
	if w.Width == 1 && t == w.maskType {
		return ir.I1
	}
	return t
}

func (w *widener) pass(v ir.Value) ir.Value {
	return w.Cast(ir.OpBitCast, v, w.passedType(w.TypeOf(v)))
}

// call emits any call.
func (w *widener) call(v ir.Value) []leaf {
	callee, args := w.Callee(v), w.Operands(v)[1:]
	switch name := w.Name(callee); {
	case callee == 0:
		w.fail("an indirect call")
		return nil
	case callee == w.Barrier:
		w.Call(callee)
		return nil
	case callee == w.Guard:
		w.guard(args)
		return nil
	case w.Collectives[callee] != nil:
		vectors := w.flatten(args)
		for i, arg := range vectors {
			vectors[i] = w.spread(arg)
		}
		return []leaf{{v: w.Collectives[callee](w.Builder, w.mask, vectors)}}
	case strings.HasPrefix(name, "llvm."):
		return w.intrinsic(v, name, args)
	}
	if w.Entry(callee) == 0 {
		return w.eachLane(v)
	}
	flat := w.flatten(args)
	types := make([]ir.Type, len(flat))
	for i, arg := range flat {
		flat[i] = w.pass(arg)
		types[i] = w.TypeOf(flat[i])
	}
	if w.mask != w.all {
		flat = append([]ir.Value{w.pass(w.mask)}, flat...)
	}
	result := w.Call(w.version(callee, types, w.mask != w.all), flat...)
	parts := make([]leaf, w.Len(w.TypeOf(result)))
	for i := range parts {
		parts[i].v = w.Extract(result, i)
	}
	return parts
}

// guard calls Guard for the first active lane whose condition holds.
func (w *widener) guard(args []ir.Value) {
	failed, failing := w.single(args[0]), w.mask
	if w.varies(failed) {
		failing = w.and(w.mask, failed)
		failed = w.any(failing)
	}
	report, after := w.NewBlock("report"), w.NewBlock("")
	w.CondBr(failed, report, after)
	w.SetBlock(report)
	lane, flat := w.firstLane(w.bits(failing)), w.flatten(args)
	for i := range flat {
		flat[i] = w.inLane(flat[i], lane)
	}
	flat[0] = w.Bool(true)
	w.Call(w.Guard, flat...)
	w.Br(after)
	w.SetBlock(after)
}

// eachLane repeats an instruction for each active lane, in order.
func (w *widener) eachLane(v ir.Value) []leaf {
	operands := w.Operands(v)
	inputs := make([][]ir.Value, len(operands))
	for i := range operands {
		inputs[i] = w.flatten(operands[i : i+1])
	}
	active, before := w.bits(w.mask), w.Block()
	loop, after := w.NewBlock("lane"), w.NewBlock("")
	w.Br(loop)
	w.SetBlock(loop)
	left := w.Phi(w.TypeOf(active))
	var gathered []ir.Value
	for _, part := range w.scalarsOf(w.TypeOf(v)) {
		gathered = append(gathered, w.Phi(w.wide(part.typ)))
	}
	lane, args := w.firstLane(left), make([]ir.Value, len(operands))
	for i, parts := range inputs {
		t := w.TypeOf(operands[i])
		if t == ir.Ptr && !w.IsConstant(operands[i]) {
			w.fail("%v on a pointer to an invocation's own memory", w.Op(v))
		}
		for k := range parts {
			parts[k] = w.inLane(parts[k], lane)
		}
		args[i], _ = w.assemble(t, parts)
	}
	results := make([]leaf, len(gathered))
	for i, part := range w.takeApart(nil, w.Copy(v, w.TypeOf(v), args...)) {
		results[i].v = w.InsertElement(gathered[i], part, lane)
		w.SetOperands(gathered[i], w.Zero(w.TypeOf(gathered[i])), before, results[i].v, loop)
	}
	rest := w.Binary(ir.OpAnd, left, w.Binary(ir.OpSub, left, w.Int(w.TypeOf(left), 1)))
	w.SetOperands(left, active, before, rest, loop)
	w.CondBr(w.Compare(ir.NE, rest, w.Zero(w.TypeOf(rest))), loop, after)
	w.SetBlock(after)
	return results
}

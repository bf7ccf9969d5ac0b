package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// body is the state of the function being defined. Its slices are reused.
type body struct {
	function    *typed.Function
	prologueEnd ir.Value // the last instruction that inPrologue emitted
	inPrologue  bool
	borrowed    []ID // module-scope ids that have a value in this function only

	block          *typed.Block
	blocks         []blockState // by Block.Index
	edges          []edge
	phis           []loweredPhi
	nonUniformPhis []*Inst // of the current block, and yet to be marked

	firstUse              []uint32 // by id
	scanned, hasLifetimes bool

	pending     ID // a large load that the next store turns into a copy
	pendingFrom place
}

// Function returns the IR function for f. The first call declares it, and queues its definition.
func (l *Lowerer) Function(f *typed.Function) ir.Value {
	if v := l.values[f.ID]; v != 0 {
		return v
	}
	at := l.at
	l.at = f.Def()
	defer func() { l.at = at }()
	if owner := l.Owner(f.ID); owner != f.ID {
		l.values[f.ID] = l.Function(l.M.Function(owner))
		return l.values[f.ID]
	}
	name, linkage := l.functionName(f)
	function := l.B.NewFunction(name, l.Type(f.Type), linkage, ir.SPIRFunc)
	l.values[f.ID] = function
	l.B.AddAttributes(function, l.functionAttributes(f, linkage))
	l.parameterAttributes(f, function)
	l.Decorate(function, f.ID)
	if len(f.Blocks) > 0 {
		l.queue = append(l.queue, f)
	}
	return function
}

func (l *Lowerer) functionName(f *typed.Function) (string, ir.Linkage) {
	switch ep, link := l.symbols.entries[f], l.Link(f.ID); {
	case link.Name != "":
		return l.LinkedName(f.ID), link.Linkage
	case ep != nil && ep.Stage != typed.Kernel: // a kernel is a wrapper, which takes the name
		return l.entryName(ep), ir.External
	case ep != nil:
		return l.InternalName(0, ep.Name+".body"), ir.Internal
	}
	return l.InternalName(f.ID, "function"), ir.Internal
}

func (l *Lowerer) functionAttributes(f *typed.Function, linkage ir.Linkage) string {
	attributes := "nounwind"
	control := spirv.FunctionControl(f.Def().Word(0))
	switch {
	case control&spirv.FunctionControlOptNoneEXT != 0:
		attributes = "nounwind noinline optnone"
	case control&spirv.FunctionControlDontInline != 0:
		attributes = "nounwind noinline"
	case control&spirv.FunctionControlInline != 0:
		attributes = "nounwind alwaysinline"
	}
	if linkage != ir.Internal && (!f.IsEntry || len(f.Callers) > 0) {
		attributes += " nobuiltin" // its name is not ours to change, and may be one of C's
	}
	switch {
	case len(f.Blocks) > 0: // LLVM sees for itself what a body touches
		return attributes
	case control&spirv.FunctionControlConst != 0:
		attributes += " memory(none)"
	case control&spirv.FunctionControlPure != 0:
		attributes += " memory(read)"
	}
	return attributes + " convergent" // it may hold a barrier
}

// Define starts the body of an IR function.
func (l *Lowerer) Define(function ir.Value, entryName string) {
	for _, id := range l.body.borrowed {
		l.values[id], l.details[id] = 0, 0
	}
	l.body.borrowed, l.body.prologueEnd = l.body.borrowed[:0], 0
	l.B.Location, l.debug.nowhere = 0, 0
	l.B.Define(function, entryName)
}

// inPrologue runs emit at the start of the current function, so that its result can be used anywhere.
func (l *Lowerer) inPrologue(emit func() ir.Value) ir.Value {
	b := l.B
	if b.Function() == 0 || l.constants.folding {
		l.Unsupported("a constant is needed where only instructions could compute the value")
	}
	if l.body.inPrologue {
		return emit()
	}
	saved := *b
	if b.SetAfterAllocas(); l.body.prologueEnd != 0 {
		b.SetAfter(b.Block(), l.body.prologueEnd)
	}
	before := b.Last()
	l.body.inPrologue, b.Location = true, l.debug.nowhere
	v := emit()
	l.body.inPrologue = false
	after := b.Last()
	if after != 0 && b.Op(after) != ir.OpAlloca {
		l.body.prologueEnd = after
	}
	entry := b.Block()
	if *b = saved; b.Block() == entry && b.Last() == before {
		b.SetAfter(entry, after)
	}
	return v
}

func (l *Lowerer) define(f *typed.Function) {
	b, function := l.B, l.values[f.ID]
	l.at = f.Def()
	if !f.WellFormed || len(f.Params) > len(f.Type.Members) || len(f.Blocks[0].Preds) > 0 {
		l.Unsupported("the function %s is not well formed", l.M.Label(f.ID))
	}
	l.Define(function, "entry")
	l.body.function, l.body.scanned, l.body.hasLifetimes = f, false, false
	for i, id := range f.Params {
		l.values[id] = b.Operands(function)[i]
		b.SetName(l.values[id], l.M.Name(id))
	}
	if ep := l.symbols.entries[f]; ep != nil && l.initializesOnEntry {
		l.initializeOnEntry(ep)
	}
	l.debugFunction(f, function)
	l.blocks(f)
}

func (l *Lowerer) functionCall(in *Inst) {
	b, callee := l.B, l.Function(l.M.Function(in.Arg(0)))
	var room [8]ir.Value
	args, params := room[:0], b.Members(b.ValueType(callee))
	for _, id := range in.Args(1) {
		args = append(args, l.reshape(l.passed(id), params[len(args)]))
	}
	l.values[in.ID] = b.Call(callee, args...)
}

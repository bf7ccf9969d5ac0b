package lower

// A function is declared when it is first named, and defined later, so that one body is open at a time.
// What it needs from the module's scope, and that is no LLVM constant, it computes once in its prologue.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// body is the state of the function being defined. Its slices are reused.
type body struct {
	function *typed.Function
	nowhere  ir.Meta // its location for code that is on no line

	inPrologue  bool
	prologueEnd ir.Value        // the last instruction that inPrologue emitted
	borrowed    []ID            // module-scope ids that have a value in this function only
	builtIns    map[ir.Value]ID // those of a kernel that it names, by global

	block   *typed.Block
	lastPhi ir.Value     // of that block
	blocks  []blockState // by Block.Index
	edges   []edge
	phis    []emptyPhi

	firstUses  []firstUse // by id
	usesAreSet bool
	pending    pendingLoad
}

// function returns the IR function for f. The first call declares it, and queues its definition.
func (l *lowerer) function(f *typed.Function) ir.Value {
	if l.values[f.ID] == 0 {
		at := l.at
		l.at = f.Def()
		l.declareFunction(f)
		l.at = at
	}
	return l.values[f.ID]
}

func (l *lowerer) declareFunction(f *typed.Function) {
	if owner := l.ownerOf(f.ID); owner != f.ID {
		l.values[f.ID] = l.function(l.m.Function(owner))
		return
	}
	name, linkage := l.functionName(f)
	function := l.b.NewFunction(name, l.valueType(f.Type), linkage, ir.SPIRFunc)
	l.values[f.ID] = function
	l.b.AddAttributes(function, functionAttributes(f, linkage))
	l.addSignatureAttributes(f, function)
	l.decorate(function, f.ID)
	if len(f.Blocks) > 0 {
		l.queue = append(l.queue, f)
	} else {
		l.noteUnknownCode(function)
	}
}

func (l *lowerer) functionName(f *typed.Function) (string, ir.Linkage) {
	ep, link := l.symbols.entries[f], l.linkOf(f.ID)
	switch {
	case link.name != "":
		return l.linkedName(f.ID), link.linkage
	case ep == nil:
		return l.internalName(f.ID, "function"), ir.Internal
	case needsWrapper(ep): // which takes the name
		return l.internalName(0, ep.Name+bodySuffix), ir.Internal
	}
	return l.entryName(ep), ir.External
}

func functionAttributes(f *typed.Function, linkage ir.Linkage) string {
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
	mayBeCalled := !f.IsEntry || len(f.Callers) > 0
	if linkage != ir.Internal && mayBeCalled {
		attributes += " nobuiltin" // its name is not ours to change, and may be one of C's
	}
	switch {
	case len(f.Blocks) > 0: // LLVM sees for itself what a body touches
	case control&spirv.FunctionControlConst != 0:
		attributes += " memory(none)"
	case control&spirv.FunctionControlPure != 0:
		attributes += " memory(read)"
	}
	return attributes
}

// beginBody starts the body of an IR function, and forgets what held only in the last.
func (l *lowerer) beginBody(function ir.Value) {
	body := &l.body
	for _, id := range body.borrowed {
		l.values[id], l.factsIndex[id] = 0, 0
	}
	body.borrowed = body.borrowed[:0]
	body.prologueEnd = 0
	body.nowhere = 0
	body.usesAreSet = false
	clear(body.builtIns)
	l.b.Location = 0
	l.b.Define(function, "entry")
}

func (l *lowerer) define(f *typed.Function) {
	function := l.values[f.ID]
	l.at = f.Def()
	if !f.WellFormed || len(f.Params) > len(f.Type.Members) || len(f.Blocks[0].Preds) > 0 {
		l.refuse("the function %s is not well formed", l.m.Label(f.ID))
	}
	l.beginBody(function)
	l.body.function = f
	l.nameParameters(f, function)
	for i, id := range f.Params {
		l.values[id] = l.b.Operands(function)[i]
		if l.uniformity != nil {
			l.markNonUniform(l.m.Def(id))
		}
	}
	if ep := l.symbols.entries[f]; ep != nil && !needsWrapper(ep) {
		l.initializeOnEntry(ep)
	}
	if l.debug != nil {
		l.body.nowhere = l.debug.Function(f, function)
	}
	l.blocks(f)
	if len(l.body.builtIns) > 0 {
		l.copyBuiltIns(function)
	}
}

func (l *lowerer) nameParameters(f *typed.Function, function ir.Value) {
	params := l.b.Operands(function)
	for i := range min(len(params), len(f.Params)) {
		l.b.SetName(params[i], l.m.Name(f.Params[i]))
	}
}

// inPrologue runs emit at the start of the current function, so that its result can be used anywhere.
func (l *lowerer) inPrologue(emit func() ir.Value) ir.Value {
	b, body := l.b.Builder, &l.body
	if b.Function() == 0 || l.constants.folding {
		l.refuse("a constant is needed where only instructions could compute the value")
	}
	if body.inPrologue {
		return emit()
	}
	saved := *b
	b.SetAfterAllocas()
	entry := b.Block()
	if body.prologueEnd != 0 {
		b.SetAfter(entry, body.prologueEnd)
	}
	oldEnd := b.Last()

	b.Location = body.nowhere
	body.inPrologue = true
	v := emit()
	body.inPrologue = false

	newEnd := b.Last()
	if newEnd != 0 && b.Op(newEnd) != ir.OpAlloca {
		body.prologueEnd = newEnd
	}
	*b = saved
	if b.Block() == entry && b.Last() == oldEnd { // the code must go on after what was just put before it
		b.SetAfter(entry, newEnd)
	}
	return v
}

func (l *lowerer) functionCall(in *Inst) ir.Value {
	callee := l.function(l.m.Function(in.Arg(0)))
	params := l.b.Members(l.b.ValueType(callee))
	var room [8]ir.Value
	args := room[:0]
	for i, id := range in.Args(1) {
		args = append(args, l.reshape(l.passed(id), params[i]))
	}
	return l.b.Call(callee, args...)
}

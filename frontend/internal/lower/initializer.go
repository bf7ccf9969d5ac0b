package lower

// A global starts as its variable's initializer, where that is an LLVM constant, and else as zero. Two kinds of
// initializer are not. What only instructions can compute, each entry point stores. What only a device can make,
// such as a kernel's sampler, stands in for each load of the variable.

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// hasInitializer does not count the OpUndef that llvm-spirv gives to Workgroup variables.
func (l *lowerer) hasInitializer(variable *Inst) bool {
	id := typed.Initializer(variable)
	isShared := l.m.TypeOf(variable.ID).Storage == spirv.StorageClassWorkgroup
	return id != 0 && (!isShared || l.m.Constant(id).Form != typed.Undefined)
}

// startingContent returns the initializer of a variable's global, which holds a content.
func (l *lowerer) startingContent(variable *Inst, content ir.Type) ir.Value {
	b, id := l.b, variable.ID
	data := l.m.DataType(id)
	initializer := l.constantInitializer(variable)
	switch {
	case initializer != 0:
		if b.TypeOf(initializer) != content || l.isAliasedBuffer(id) {
			l.refuse("the buffer %s has an initializer", l.m.Label(id))
		}
		return initializer
	case l.m.TypeOf(id).Storage == spirv.StorageClassWorkgroup:
		return b.Undef(content)
	case content != l.storedType(data):
		return b.Zero(content)
	}
	return l.zeroOrUndef(data)
}

// constantInitializer returns a variable's initializer as a constant of the type that memoryType gives.
// It is 0 if there is none, or if entry points store it.
func (l *lowerer) constantInitializer(variable *Inst) ir.Value {
	if !l.hasInitializer(variable) || l.isInitializedOnEntry(variable) {
		return 0
	}
	data := l.m.DataType(variable.ID)
	content := l.memoryType(data, l.m.TypeOf(variable.ID).Storage)
	c := l.constantOf(typed.Initializer(variable))
	if content != l.storedType(data) && isZeroOrUndefined(c) {
		return l.b.Zero(content)
	}
	v := l.storedConstant(c)
	if v == 0 || l.b.TypeOf(v) != content {
		l.at = variable
		l.refuse("the initializer of %s has no form as an LLVM constant", l.m.Label(variable.ID))
	}
	l.spendParts(l.constants.weights[v])
	return v
}

// isInitializedOnEntry reports whether an invocation's own variable has an initializer that only instructions can make.
func (l *lowerer) isInitializedOnEntry(variable *Inst) bool {
	id, class := typed.Initializer(variable), l.m.TypeOf(variable.ID).Storage
	isInvocations := class == spirv.StorageClassPrivate || class == spirv.StorageClassOutput
	return id != 0 && isInvocations && len(l.m.EntryPoints) > 0 && l.storedConstant(l.constantOf(id)) == 0
}

// initializeOnEntry stores those initializers that an entry point needs. It may split the block.
func (l *lowerer) initializeOnEntry(ep *typed.EntryPoint) {
	if !l.initializesOnEntry {
		return
	}
	// An output that no code names is still read by the next stage.
	variables := slices.Concat(l.m.Globals(ep), ep.Interface)
	slices.Sort(variables)
	for _, id := range slices.Compact(variables) {
		variable := l.m.Def(id)
		if variable.Op.IsVariable() && l.isInitializedOnEntry(variable) {
			l.storeObject(l.placeOf(id, l.m.DataType(id), access{}), typed.Initializer(variable))
		}
	}
}

// hasOpaqueInitializer reports whether a kernel's variable starts as something that only a device can make.
func (l *lowerer) hasOpaqueInitializer(variable *Inst) bool {
	id := typed.Initializer(variable)
	return l.kernel && id != 0 && l.m.TypeOf(id).Holds&typed.HoldsOpaque != 0 && l.constantValue(id) == 0
}

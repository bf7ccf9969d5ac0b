package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// How a function first treats a variable of its own, in body.firstUse.
const (
	unused     = 0
	readFirst  = ^uint32(0)
	setInEntry = 1 // any other value is 1 + the index of the one block that sets it and then uses it
)

// findUnsetVariables finds the variables that may be read before they are set. LLVM makes a branch
// on such a value unreachable, so they start as zero.
func (l *Lowerer) findUnsetVariables(f *typed.Function) {
	if l.body.firstUse == nil {
		l.body.firstUse = make([]uint32, l.M.NumIDs())
	}
	for i := range f.Blocks {
		here := uint32(i) + 1
		for k := range f.Blocks[i].Insts {
			in := &f.Blocks[i].Insts[k]
			if in.Op == spirv.OpLifetimeStart && l.marksWholeVariables() {
				l.body.hasLifetimes = true
			}
			if in.Set.IsDebugInfo() {
				continue
			}
			for w, kind := range l.M.Kinds(in) {
				if kind != spirv.KindIdRef || l.M.Value(in.Arg(w)).Kind != typed.VariableValue {
					continue
				}
				sets := in.Op == spirv.OpStore && w == 0 && l.M.TypeOf(in.Arg(1)) == l.M.DataType(in.Arg(0))
				switch use := &l.body.firstUse[in.Arg(w)]; {
				case *use == unused && sets:
					*use = here
				case *use != here && *use != setInEntry:
					*use = readFirst
				}
			}
		}
	}
}

func (l *Lowerer) localVariable(in *Inst) {
	if !l.body.scanned {
		l.body.scanned = true
		l.findUnsetVariables(l.body.function)
	}
	t := l.M.DataType(in.ID)
	if t.Holds&typed.HoldsRuntimeArray != 0 {
		l.Unsupported("a variable in a function holds a runtime array")
	}
	info := l.info(t)
	if !t.IsVoid() { // a variable of type void can be named, and nothing more
		l.sized(t)
	}
	addr := l.B.Alloca(info.stored, max(info.align, l.DeclaredAlign(in.ID)))
	l.values[in.ID] = l.B.Cast(ir.OpAddrSpaceCast, addr, l.resultType(in))
	switch {
	case typed.Initializer(in) != 0:
		l.storeObject(ownPlace(addr, t), typed.Initializer(in))
	case l.body.firstUse[in.ID] == readFirst && !l.body.hasLifetimes && t.Holds&(typed.HoldsOpaque|typed.HoldsVoid) == 0:
		l.copy(ownPlace(addr, t), nil)
	}
}

// Initialize stores a module-scope variable's initializer at addr, or zeros if it has none.
// It may split the block.
func (l *Lowerer) Initialize(variable *Inst, addr ir.Value) {
	p := ownPlace(addr, l.M.DataType(variable.ID))
	p.Class = l.M.TypeOf(variable.ID).Storage
	if id := typed.Initializer(variable); id != 0 {
		l.storeObject(p, id)
	} else {
		l.copy(p, nil)
	}
}

// Initializer returns a module-scope variable's initializer as a constant of the type that Memory gives, or 0.
func (l *Lowerer) Initializer(variable *Inst) ir.Value {
	id, t := typed.Initializer(variable), l.M.DataType(variable.ID)
	class := l.M.TypeOf(variable.ID).Storage
	form := l.M.Constant(id).Form
	if id == 0 || form == typed.Undefined && class == spirv.StorageClassWorkgroup || l.isInitializedOnEntry(variable) {
		return 0
	}
	content, _, _ := l.Memory(t, class)
	if content != l.StoredType(t) && (form == typed.Null || form == typed.Undefined) {
		return l.B.Zero(content)
	}
	v := l.storedConstant(l.constantOf(id))
	if v == 0 || l.B.TypeOf(v) != content {
		l.at = variable
		l.Unsupported("the initializer of %s has no form as an LLVM constant", l.M.Label(variable.ID))
	}
	l.spendConstant(l.constants.weights[v])
	return v
}

// isInitializedOnEntry reports whether an invocation's own variable has an initializer that only
// instructions can make, so that each entry point must store it.
func (l *Lowerer) isInitializedOnEntry(variable *Inst) bool {
	id, class := typed.Initializer(variable), l.M.TypeOf(variable.ID).Storage
	return id != 0 && (class == spirv.StorageClassPrivate || class == spirv.StorageClassOutput) &&
		len(l.M.EntryPoints) > 0 && l.storedConstant(l.constantOf(id)) == 0
}

func (l *Lowerer) initializeOnEntry(ep *typed.EntryPoint) {
	for _, id := range l.M.Globals(ep) {
		if variable := l.M.Def(id); l.isInitializedOnEntry(variable) {
			l.Initialize(variable, l.Value(id))
		}
	}
}

// HasOpaqueInitializer reports whether a kernel's variable starts as a sampler or the like, which only a device can make.
func (l *Lowerer) HasOpaqueInitializer(variable *Inst) bool {
	id := typed.Initializer(variable)
	return l.kernel && id != 0 && l.M.TypeOf(id).Holds&typed.HoldsOpaque != 0 && l.Constant(id) == 0
}

// Global returns the global that stands for a module-scope variable, or 0.
func (l *Lowerer) Global(id ID) ir.Value {
	def := l.M.Def(id)
	if !def.Op.IsVariable() || l.M.FunctionOf(def) != nil {
		return 0
	}
	at := l.at
	l.at = def
	global := l.globalOf(def)
	l.at = at
	return global
}

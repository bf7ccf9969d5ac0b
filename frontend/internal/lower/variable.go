package lower

// A function's variable is an alloca. One that is read before it is set has some value in SPIR-V, but LLVM takes
// a branch on that value to be unreachable. So a variable starts as zero, unless a cheap look shows that it is set
// first: whole, and either in the entry block or in the only block that uses it.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// firstUse is how a function first treats a variable. Any value but these is 1 + the index of the block that sets it.
type firstUse uint32

const (
	noVariable  firstUse = 0
	setInEntry  firstUse = 1
	mayBeUnset           = ^firstUse(0)
	startsLater          = mayBeUnset - 1 // by a lifetime marker, before which nothing may be stored
	unused               = mayBeUnset - 2
)

func (l *lowerer) localVariable(in *Inst) {
	b, t := l.b, l.m.DataType(in.ID)
	if t.Holds&typed.HoldsRuntimeArray != 0 {
		l.refuse("a variable in a function holds a runtime array")
	}
	if !t.IsVoid() { // a variable of type void can be named, and nothing more
		l.needSize(t)
	}
	info := l.info(t)
	alloca := b.Alloca(info.stored, max(info.align, l.declaredAlign(in.ID)))
	l.values[in.ID] = b.Cast(ir.OpAddrSpaceCast, alloca, l.resultType(in))

	first := l.firstFresh
	hasZero := t.Holds&(typed.HoldsOpaque|typed.HoldsVoid) == 0
	switch {
	case typed.Initializer(in) != 0:
		l.storeObject(ownPlace(alloca, t), typed.Initializer(in))
	case hasZero && l.firstUseOf(in.ID) == mayBeUnset:
		l.fillWithZeros(ownPlace(alloca, t))
	}
	l.firstFresh = first // the alloca is this instruction's own, whatever the initializer added to the prologue
}

func (l *lowerer) firstUseOf(variable ID) firstUse {
	body := &l.body
	if body.firstUses == nil {
		body.firstUses = make([]firstUse, l.m.NumIDs())
	}
	if !body.usesAreSet {
		body.usesAreSet = true
		entry := body.function.Blocks[0].Insts
		for i := range entry {
			if entry[i].Op.IsVariable() {
				body.firstUses[entry[i].ID] = unused
			}
		}
		for i := range body.function.Blocks {
			l.noteUses(&body.function.Blocks[i])
		}
	}
	return body.firstUses[variable]
}

func (l *lowerer) noteUses(block *typed.Block) {
	uses, setHere := l.body.firstUses, firstUse(block.Index+1)
	for i := range block.Insts {
		in := &block.Insts[i]
		if in.Op == spirv.OpLifetimeStart && l.keepsLifetimes() {
			uses[l.markedVariable(in)] = startsLater
		}
		for word, id := range in.Args(0) {
			// Most words are soon seen to change nothing, even if they should be ids.
			if int(id) >= len(uses) || uses[id] <= setInEntry || uses[id] == setHere {
				continue
			}
			if l.m.Kinds(in)[word] != spirv.KindIdRef || in.Set.IsDebugInfo() {
				continue
			}
			switch uses[id] {
			case startsLater:
			case unused:
				uses[id] = mayBeUnset
				if in.Op == spirv.OpStore && word == 0 && l.m.TypeOf(in.Arg(1)) == l.m.DataType(id) {
					uses[id] = setHere
				}
			default:
				uses[id] = mayBeUnset
			}
		}
	}
}

package lower

// LLVM marks the lifetime only of a whole alloca, and takes a pointer to its first member for one to all of it.
// Leaving markers out is safe, since memory then merely keeps contents that nobody may rely on. But to leave out
// a start and keep a stop is not, so a module keeps all of its markers or none.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *Lowerer) lifetime(in *Inst) {
	if !l.marksWholeVariables() {
		return
	}
	name := "llvm.lifetime.start"
	if in.Op == spirv.OpLifetimeStop {
		name = "llvm.lifetime.end"
	}
	alloca := l.Value(l.markedVariable(in))
	l.B.Intrinsic(name, []ir.Type{ir.Ptr}, ir.Void, l.B.Int(ir.I64, -1), alloca)
}

// marksWholeVariables reports whether that holds for each marker of the module.
func (l *Lowerer) marksWholeVariables() bool {
	if l.notes.wholeLifetimes == nil {
		whole := true
		for i := range l.M.Insts {
			in := &l.M.Insts[i]
			if in.Op == spirv.OpLifetimeStart || in.Op == spirv.OpLifetimeStop {
				whole = whole && l.markedVariable(in) != 0
			}
		}
		l.notes.wholeLifetimes = &whole
	}
	return *l.notes.wholeLifetimes
}

// markedVariable returns the function's variable that a marker covers all of, or 0.
func (l *Lowerer) markedVariable(marker *Inst) ID {
	const maxCasts = 8
	def := l.M.Def(marker.Arg(0))
	for range maxCasts {
		if def.Op == spirv.OpBitcast || def.Op == spirv.OpCopyObject {
			def = l.M.Def(def.Arg(0))
		}
	}
	data := l.M.DataType(def.ID)
	if !def.Op.IsVariable() || l.M.FunctionOf(def) == nil || data.IsNone() ||
		l.M.TypeOf(def.ID).Storage != spirv.StorageClassFunction {
		return 0
	}
	bytes := uint64(marker.Word(1))
	if pointee := l.M.TypeOf(marker.Arg(0)).Pointee(); bytes == 0 && !pointee.IsNone() {
		bytes = l.info(pointee).size
	} else if bytes == 0 && def.ID == marker.Arg(0) {
		return def.ID
	}
	if bytes < l.info(data).size {
		return 0
	}
	return def.ID
}

package lower

// LLVM marks the lifetime only of a whole alloca, and takes a pointer to its first member for one to all of it.
// Leaving markers out is safe, since memory then merely keeps contents that nobody may rely on. But to leave out
// a start and keep a stop is not, so a module keeps all of its markers or none.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) lifetime(in *Inst) {
	if !l.keepsLifetimes() {
		return
	}
	name := "llvm.lifetime.start"
	if in.Op == spirv.OpLifetimeStop {
		name = "llvm.lifetime.end"
	}
	const wholeVariable = -1
	alloca := l.value(l.markedVariable(in))
	l.b.Intrinsic(name, []ir.Type{ir.Ptr}, ir.Void, l.b.I64(wholeVariable), alloca)
}

// keepsLifetimes reports whether LLVM can take each marker of the module.
func (l *lowerer) keepsLifetimes() bool {
	if l.allMarkersFit == unknown {
		l.allMarkersFit = yes
		for i := range l.m.Insts {
			in := &l.m.Insts[i]
			isMarker := in.Op == spirv.OpLifetimeStart || in.Op == spirv.OpLifetimeStop
			if isMarker && l.markedVariable(in) == 0 {
				l.allMarkersFit = no
			}
		}
	}
	return l.allMarkersFit == yes
}

// markedVariable returns the function's variable that a marker covers all of, or 0. It is 0 too for one that has
// an initializer, since LLVM may give its memory to another variable until its start.
func (l *lowerer) markedVariable(marker *Inst) ID {
	const maxCasts = 8
	def := l.m.Def(marker.Arg(0))
	for range maxCasts {
		if def.Op == spirv.OpBitcast || def.Op == spirv.OpCopyObject {
			def = l.m.Def(def.Arg(0))
		}
	}
	data := l.m.DataType(def.ID)
	isLocal := l.m.FunctionOf(def) != nil && l.m.TypeOf(def.ID).Storage == spirv.StorageClassFunction
	if !def.Op.IsVariable() || !isLocal || data.IsNone() || typed.Initializer(def) != 0 {
		return 0
	}
	// A size of zero stands for what the pointer points to.
	bytes, pointee := uint64(marker.Word(1)), l.m.TypeOf(marker.Arg(0)).Pointee()
	if bytes == 0 && def.ID == marker.Arg(0) {
		return def.ID
	}
	if bytes == 0 && !pointee.IsNone() {
		bytes = l.info(pointee).size
	}
	if bytes < l.info(data).size {
		return 0
	}
	return def.ID
}

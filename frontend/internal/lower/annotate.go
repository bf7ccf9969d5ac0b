package lower

// Once an instruction is lowered, its name and its decorations go on the result. A decoration that changes meaning
// becomes a part of the code, since LLVM may drop metadata. All are also listed in metadata, for people and passes.

import (
	"math"
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// isFresh reports whether the current instruction made v. A result that folded is an older value, or a constant.
func (l *lowerer) isFresh(v ir.Value) bool { return v >= l.firstFresh && !l.b.IsConstant(v) }

// applyFloatDecorations gives the code that an instruction has just become its rounding and its fast-math flags.
func (l *lowerer) applyFloatDecorations(in *Inst, decorations typed.Decorations) {
	if l.hasFloatModes {
		l.markComputed(in)
	}
	if len(decorations) > 0 {
		l.roundAsDecorated(in)
	}
	if len(decorations) > 0 || len(l.fastMath.defaults) > 0 {
		l.addFastMathFlags(in, decorations)
	}
}

func (l *lowerer) annotate(in *Inst, decorations typed.Decorations) {
	result := l.values[in.ID]
	if !l.isFresh(result) {
		return
	}
	if name := l.m.Name(in.ID); name != "" {
		l.b.SetName(result, name)
	}
	if len(decorations) > 0 {
		l.decorate(result, in.ID)
		l.addPermissions(in, result, decorations)
	}
}

// addPermissions tells LLVM, in its own terms, of the decorations that allow faster code.
func (l *lowerer) addPermissions(in *Inst, result ir.Value, decorations typed.Decorations) {
	b := l.b
	var scopes, noAlias ID
	for i := range decorations {
		d := &decorations[i]
		switch {
		case d.Kind == spirv.DecorationNoSignedWrap && !in.IsExtInst():
			b.AddFlags(result, ir.NoSignedWrap)
		case d.Kind == spirv.DecorationNoUnsignedWrap && !in.IsExtInst():
			b.AddFlags(result, ir.NoUnsignedWrap)
		case d.Kind == spirv.DecorationFPMaxErrorDecorationINTEL && b.Op(result) == ir.OpCall:
			ulps := strconv.FormatFloat(float64(math.Float32frombits(d.Word(0))), 'f', -1, 32)
			b.AddAttributes(result, ir.StringAttribute("fpbuiltin-max-error", ulps))
		case d.Kind == spirv.DecorationAliasScopeINTEL:
			scopes = ID(d.Word(0))
		case d.Kind == spirv.DecorationNoAliasINTEL:
			noAlias = ID(d.Word(0))
		}
	}
	l.attachAliasScopes(result, scopes, noAlias)
}

package lower

import (
	"math"
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type annotations struct {
	nonUniform []uniformity // by id; nil if nothing is decorated NonUniform
	// fastMath has the flags that every kept entry point allows by default, by scalar type.
	fastMath map[*typed.Type]ir.Flags
	// qualified has, by storage class, the qualifiers that some variable or member there has.
	qualified  map[spirv.StorageClass]qualifiers
	misaligned bool // some offset or stride is no multiple of the scalars that it places
	// conditional says that the module may have function variants.
	conditional    bool
	comment        []byte            // room to spell one
	wholeLifetimes *bool             // whether each lifetime marker covers a whole variable, once that is known
	described      map[*Inst]ir.Meta // constants that have no value yet
}

func (l *Lowerer) beginAnnotations() {
	l.notes.conditional = l.M.Has(spirv.CapabilitySpecConditionalINTEL)
	l.notes.misaligned = hasMisalignedLayout(l.M)
	l.findNonUniform()
	l.findQualified()
	if l.M.Has(spirv.CapabilityFloatControls2) {
		l.findFastMathDefaults()
	}
}

func (l *Lowerer) findFastMathDefaults() {
	for _, ep := range l.EntryPoints() {
		allowed := map[*typed.Type]ir.Flags{}
		for _, mode := range ep.Modes {
			if mode.Kind == spirv.ExecutionModeFPFastMathDefault {
				t, flags := l.M.Type(ID(mode.Params[0])), fastMathFlags(uint32(l.M.Constant(ID(mode.Params[1])).Bits))
				if l.notes.fastMath != nil {
					flags &= l.notes.fastMath[t]
				}
				allowed[t] = flags
			}
		}
		l.notes.fastMath = allowed
	}
}

func fastMathFlags(word uint32) (flags ir.Flags) {
	for _, row := range [...]struct {
		mode  spirv.FPFastMathMode
		flags ir.Flags
	}{
		{spirv.FPFastMathModeNotNaN, ir.NoNaNs}, {spirv.FPFastMathModeNotInf, ir.NoInfs},
		{spirv.FPFastMathModeNSZ, ir.NoSignedZeros}, {spirv.FPFastMathModeAllowRecip, ir.AllowReciprocal},
		{spirv.FPFastMathModeAllowContract, ir.Contract}, {spirv.FPFastMathModeAllowReassoc, ir.Reassociate},
		{spirv.FPFastMathModeFast, ir.Fast},
	} {
		if spirv.FPFastMathMode(word)&row.mode != 0 {
			flags |= row.flags
		}
	}
	return flags
}

// annotate puts an instruction's name and decorations on the IR that it became: the values from first on.
func (l *Lowerer) annotate(in *Inst, first ir.Value) {
	b := l.B
	if in.ID == 0 {
		return
	}
	decorations, result := l.M.Decorations(in.ID), l.values[in.ID]
	if len(decorations) > 0 || len(l.notes.fastMath) > 0 {
		l.addFlags(in, decorations, first)
	}
	if result < first || b.IsConstant(result) {
		return
	}
	if name := l.M.Name(in.ID); name != "" {
		b.SetName(result, name)
	}
	if len(decorations) > 0 {
		l.Decorate(result, in.ID)
		if d := decorations.Find(spirv.DecorationFPMaxErrorDecorationINTEL); d != nil && b.Op(result) == ir.OpCall {
			ulps := strconv.FormatFloat(float64(math.Float32frombits(d.Word(0))), 'f', -1, 32)
			b.AddAttributes(result, ir.StringAttribute("fpbuiltin-max-error", ulps))
		}
		scopes, noAlias := decorations.Find(spirv.DecorationAliasScopeINTEL), decorations.Find(spirv.DecorationNoAliasINTEL)
		if scopes != nil || noAlias != nil {
			l.aliasScopes(result, firstID(scopes), firstID(noAlias))
		}
	}
}

func firstID(d *typed.Decoration) ID {
	if d == nil {
		return 0
	}
	return ID(d.Word(0))
}

func (l *Lowerer) addFlags(in *Inst, decorations typed.Decorations, first ir.Value) {
	var fast, wrap ir.Flags
	if class := in.Op.Def().Class; class == spirv.ClassArithmetic || predicates[in.Op] != 0 {
		fast = l.notes.fastMath[l.M.TypeOf(in.Arg(0)).Scalar()]
	}
	for i := range decorations {
		switch d := &decorations[i]; d.Kind {
		case spirv.DecorationFPFastMathMode:
			fast = fastMathFlags(d.Word(0))
		case spirv.DecorationNoSignedWrap:
			wrap |= ir.NoSignedWrap
		case spirv.DecorationNoUnsignedWrap:
			wrap |= ir.NoUnsignedWrap
		}
	}
	if decorations.Has(spirv.DecorationNoContraction) {
		fast &^= ir.Contract | ir.Reassociate
	}
	if result := l.values[in.ID]; result >= first && !in.IsExtInst() {
		l.B.AddFlags(result, wrap)
	}
	// An expansion may pass through an infinity or a NaN that its operands and its result do not have.
	for v := first; fast != 0 && int(v) < l.B.NumValues(); v++ {
		if v == l.values[in.ID] && (in.Op.Def().Class != spirv.ClassRelationalAndLogical || predicates[in.Op] != 0) && l.B.Op(v) != ir.OpSelect {
			l.B.AddFlags(v, fast)
		} else {
			l.B.AddFlags(v, fast&^(ir.NoNaNs|ir.NoInfs|ir.NoSignedZeros))
		}
	}
}

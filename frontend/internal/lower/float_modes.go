package lower

// The modes for rounding and for denormals belong to an entry point, and hold in all that it calls. Package
// floatmode writes them into one function. This file finds the modes of each function, and copies a function
// that is called under different ones. An instruction may also have a rounding of its own, which comes first.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/floatmode"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// rounding returns the mode of an instruction's FPRoundingMode, if it has one.
func (l *lowerer) rounding(id ID) (mode spirv.FPRoundingMode, decorated bool) {
	d := l.m.Decoration(id, spirv.DecorationFPRoundingMode)
	if d == nil {
		return spirv.FPRoundingModeRTE, false
	}
	return spirv.FPRoundingMode(d.Word(0)), true
}

// round gives the instruction that was just emitted a rounding of its own.
func (l *lowerer) round(nearest ir.Value, mode spirv.FPRoundingMode) ir.Value {
	if !l.hasFloatModes {
		return floatmode.Round(l.b, nearest, mode)
	}
	// The correction itself must be neither flushed nor rounded, so it is made together with those.
	if floatmode.Rounds(l.b.Module, nearest) {
		floatmode.MarkRounding(l.b.Module, nearest, mode)
	}
	return nearest
}

// roundAsDecorated applies FPRoundingMode to an instruction that has just been lowered.
func (l *lowerer) roundAsDecorated(in *Inst) {
	mode, decorated := l.rounding(in.ID)
	class, result := in.Op.Def().Class, l.values[in.ID]
	if !decorated || !l.isFresh(result) || !l.m.Type(in.Type).Scalar().IsFloat() {
		return
	}
	isUsual := mode == spirv.FPRoundingModeRTE && !l.hasFloatModes
	switch {
	case class == spirv.ClassConversion: // one that is a call has the mode in its name
	case class != spirv.ClassArithmetic && !in.IsExtInst() || isUsual:
		return
	case !l.isOneOperation(in) || l.isLibraryCall(result):
		l.refuse("LLVM cannot give %s the FPRoundingMode %v", in.Name(), mode)
	}
	l.values[in.ID] = l.round(result, mode)
}

// markComputed has an instruction's result flushed, also where that is a select or a call of a library's function.
func (l *lowerer) markComputed(in *Inst) {
	result := l.values[in.ID]
	isHidden := l.b.Op(result) == ir.OpSelect || l.isLibraryCall(result)
	if isHidden && l.isFresh(result) && computesFloats(in) {
		floatmode.MarkComputed(l.b.Module, result)
	}
}

// computesFloats reports whether an instruction does more with floats than move them.
func computesFloats(in *Inst) bool {
	switch in.Op {
	case spirv.OpGroupNonUniformFAdd, spirv.OpGroupNonUniformFMul, spirv.OpGroupNonUniformFMin,
		spirv.OpGroupNonUniformFMax, spirv.OpGroupFAdd, spirv.OpGroupFMin, spirv.OpGroupFMax:
		return true
	case spirv.OpExtInst:
		isSelect := in.Set == spirv.SetOpenCL && in.Word(1) == spirv.OpenCLSelect
		return !isSelect && !in.Set.IsNonSemantic()
	}
	class := in.Op.Def().Class
	return class == spirv.ClassDerivative || class == spirv.ClassArithmetic || class == spirv.ClassConversion
}

// applyFloatModes runs when all functions are complete.
func (l *lowerer) applyFloatModes() {
	m := l.b.Module
	versions := floatVersions{
		lowerer: l,
		own:     l.ownFloatModes(),
		made:    map[floatVersion]ir.Value{},
		used:    map[ir.Value]bool{},
	}
	// A function that may be reached from anywhere must keep its own modes, so those come first.
	for function := range m.Functions() {
		if m.Entry(function) != 0 && (m.Linkage(function) != ir.Internal || l.calls.pointedTo[function]) {
			versions.under(function, floatmode.Settings{})
		}
	}
	versions.followCalls()
	for function := range m.Functions() {
		if m.Entry(function) != 0 && !versions.used[function] {
			versions.under(function, floatmode.Settings{})
			versions.followCalls()
		}
	}
	for _, use := range versions.uses {
		m.SetOperand(use.call, use.operand, use.function)
	}
	for _, version := range versions.order {
		err := floatmode.Apply(m, versions.made[version], version.settings)
		if err != nil {
			l.refuse("%q: %v", m.Name(version.original), err)
		}
	}
}

// ownFloatModes returns what each function itself asks for.
func (l *lowerer) ownFloatModes() map[ir.Value]floatmode.Settings {
	own := map[ir.Value]floatmode.Settings{}
	for _, ep := range l.entryPoints {
		var settings floatmode.Settings
		for _, mode := range ep.Modes {
			if len(mode.Params) == 1 {
				settings.SetMode(mode.Kind, mode.Params[0])
			}
		}
		own[l.entryFunction(ep)] = settings
	}
	for _, d := range l.m.AllDecorations() {
		if l.m.Function(d.Target) != nil && len(d.Params) == 2 {
			function := l.values[d.Target]
			settings := own[function]
			settings.SetDecoration(d.Kind, d.Word(0), d.Word(1))
			own[function] = settings
		}
	}
	return own
}

// A floatVersion is a function, under the settings of some of its callers.
type floatVersion struct {
	original ir.Value
	settings floatmode.Settings
}

// floatVersions makes all copies before any body changes, so that each is one of the original.
type floatVersions struct {
	*lowerer
	own      map[ir.Value]floatmode.Settings
	made     map[floatVersion]ir.Value
	used     map[ir.Value]bool // the functions that serve as a version
	order    []floatVersion
	followed int // how many of those have had their calls looked at
	uses     []versionUse
}

// A versionUse is an operand of a call, and the version that it is to name.
type versionUse struct {
	call     ir.Value
	operand  int
	function ir.Value
}

// under returns the function that serves callers who have some settings. The first version is the original itself.
func (v *floatVersions) under(function ir.Value, callers floatmode.Settings) ir.Value {
	version := floatVersion{function, callers.With(v.own[function])}
	if v.made[version] == 0 {
		if v.used[function] {
			function = v.b.Clone(function, v.b.Name(function))
		}
		v.made[version] = function
		v.used[function] = true
		v.order = append(v.order, version)
	}
	return v.made[version]
}

// followCalls finds a version for each callee, and for each function that an operation is given to call.
func (v *floatVersions) followCalls() {
	b := v.b
	for ; v.followed < len(v.order); v.followed++ {
		version := v.order[v.followed]
		for call := range b.Code(v.made[version]) {
			v.step()
			if b.Op(call) != ir.OpCall {
				continue
			}
			for i, operand := range b.Operands(call) {
				if b.Entry(operand) != 0 && b.Convention(operand) != ir.SPIRKernel {
					isAddress := i > 0 && v.calls.pointedTo[operand]
					if !isAddress {
						v.uses = append(v.uses, versionUse{call, i, v.under(operand, version.settings)})
					}
				}
			}
		}
	}
}

package lower

// The modes for rounding and for denormals belong to an entry point, and hold in all that it calls. Package
// floatmode writes them into one function. This file finds the modes of each function, and copies a function
// that is called under different ones.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/floatmode"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type floatState struct {
	any bool                                   // some function has a mode that is not LLVM's own
	own map[*typed.Function]floatmode.Settings // what each function itself asks for
}

func (l *Lowerer) findFloatModes() {
	if !l.M.HasFloatModes() {
		return
	}
	own := map[*typed.Function]floatmode.Settings{}
	for _, ep := range l.EntryPoints() {
		var settings floatmode.Settings
		for _, mode := range ep.Modes {
			if len(mode.Params) == 1 {
				settings.SetMode(mode.Kind, mode.Params[0])
			}
		}
		own[ep.Func] = settings
	}
	for _, d := range l.M.AllDecorations() {
		if f := l.M.Function(d.Target); f != nil && len(d.Params) == 2 {
			settings := own[f]
			settings.SetDecoration(d.Kind, d.Word(0), d.Word(1))
			own[f] = settings
		}
	}
	l.floats = floatState{any: true, own: own}
}

// exemptFromFloatModes protects an instruction that has a rounding of its own. Only its result is flushed.
func (l *Lowerer) exemptFromFloatModes(in *Inst, first ir.Value) {
	b := l.B
	storesHalves := in.IsExtInst() && in.Set == spirv.SetOpenCL && l.storesRoundedHalves(in)
	if !storesHalves && in.Op != spirv.OpQuantizeToF16 && l.rounding(in.ID) == noRounding {
		return
	}
	for v := first; int(v) < b.NumValues(); v++ {
		if !b.IsConstant(v) && b.Op(v).IsInstruction() {
			floatmode.Exempt(b.Module, v)
		}
	}
	if result := l.values[in.ID]; b.IsFloat(b.TypeOf(result)) {
		l.values[in.ID] = b.Binary(ir.OpFMul, result, b.Float(b.TypeOf(result), 1))
	}
}

func (l *Lowerer) storesRoundedHalves(in *Inst) bool {
	number := in.Word(1)
	return number == spirv.OpenCLVstoreHalfR || number == spirv.OpenCLVstoreHalfnR || number == spirv.OpenCLVstoreaHalfnR
}

// A floatVersion is a function, under the settings of some of its callers.
type floatVersion struct {
	original ir.Value
	settings floatmode.Settings
}

type floatVersions struct {
	m     *ir.Module
	own   map[ir.Value]floatmode.Settings
	made  map[floatVersion]ir.Value
	used  map[ir.Value]bool // originals that serve as a version
	order []floatVersion
}

// under returns the function that serves callers who have some settings.
func (v *floatVersions) under(function ir.Value, callers floatmode.Settings) ir.Value {
	key := floatVersion{function, callers.With(v.own[function])}
	if v.made[key] == 0 {
		v.made[key] = function
		if v.used[function] {
			v.made[key] = v.m.Clone(function, v.m.Name(function))
		}
		v.used[function] = true
		v.order = append(v.order, key)
	}
	return v.made[key]
}

func (l *Lowerer) applyFloatModes() {
	if !l.floats.any {
		return
	}
	m := l.B.Module
	versions := floatVersions{
		m: m, own: map[ir.Value]floatmode.Settings{}, made: map[floatVersion]ir.Value{}, used: map[ir.Value]bool{},
	}
	for f, settings := range l.floats.own {
		versions.own[l.values[f.ID]] = settings
	}
	for _, f := range l.queue {
		if function := l.values[f.ID]; f.IsEntry || len(f.Callers) == 0 || m.Linkage(function) != ir.Internal {
			versions.under(function, floatmode.Settings{})
		}
	}
	// All copies are made before any body changes.
	callees := map[ir.Value]ir.Value{} // by call
	for i := 0; i < len(versions.order); i++ {
		version := versions.order[i]
		for v := range m.Code(versions.made[version]) {
			l.step()
			if callee := m.Callee(v); m.Entry(callee) != 0 {
				callees[v] = versions.under(callee, version.settings)
			}
		}
	}
	for call, callee := range callees {
		m.SetOperand(call, 0, callee)
	}
	for _, version := range versions.order {
		function := versions.made[version]
		if err := floatmode.Apply(m, function, version.settings, l.calls.computing); err != nil {
			l.Unsupported("%q: %v", m.Name(version.original), err)
		}
	}
	for function := range m.Functions() {
		if !versions.used[function] {
			floatmode.Unmark(m, function)
		}
	}
}

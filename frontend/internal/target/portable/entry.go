package portable

import (
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Finish implements lower.Target.
func (t *Target) Finish() {
	described := map[ir.Value]bool{}
	for _, ep := range t.l.EntryPoints() {
		function := t.l.Function(ep.Func)
		if ep.Stage == typed.Kernel {
			function = t.kernel(ep, function)
		}
		t.l.SetEntrySymbol(ep, function)
		t.entryPoint(ep, function)
		if !described[function] {
			described[function] = true
			t.modes(ep, function)
		}
	}
	t.specConstants()
	t.moduleFacts()
}

func (t *Target) entryPoint(ep *typed.EntryPoint, function ir.Value) {
	b := t.b
	var variables []ir.Meta
	for _, id := range ep.Interface {
		if global := t.l.Global(id); global != 0 {
			variables = append(variables, b.MetaValue(global))
		}
	}
	items := []ir.Meta{b.MetaValue(function), b.MetaString(ep.Model.String()), b.MetaString(ep.Name), b.Tuple(variables...)}
	if ep.At.Op == spirv.OpConditionalEntryPointINTEL {
		items = append(items, t.l.MetaID(ep.At.Arg(0)))
	}
	b.AddNamedMeta("spirv.EntryPoints", b.Tuple(items...))
}

func (t *Target) modes(ep *typed.EntryPoint, function ir.Value) {
	b, l := t.b, t.l
	size, sizedAt := t.m.WorkgroupSize(ep)
	if ep.Stage&(typed.Compute|typed.Kernel|typed.Task|typed.Mesh) == 0 {
		sizedAt = nil
	}
	for _, mode := range ep.Modes {
		if sizedAt == nil || mode.Kind != spirv.ExecutionModeLocalSize && mode.Kind != spirv.ExecutionModeLocalSizeId {
			items := []ir.Meta{b.MetaValue(function), l.MetaNumber(uint32(mode.Kind))}
			b.AddNamedMeta("spirv.ExecutionMode", b.Tuple(l.AppendOperands(items, mode.At, len(mode.Params))...))
		}
	}
	if sizedAt == nil {
		return
	}
	// However the module gives the size, the IR has one LocalSize, after specialisation.
	items, threads := []ir.Meta{b.MetaValue(function), l.MetaNumber(uint32(spirv.ExecutionModeLocalSize))}, ""
	for _, n := range size {
		items, threads = append(items, l.MetaNumber(uint32(n))), threads+","+strconv.FormatUint(n, 10)
	}
	b.AddNamedMeta("spirv.ExecutionMode", b.Tuple(items...))
	if ep.Stage == typed.Compute { // as LLVM's SPIR-V back end finds a compute shader
		b.AddAttributes(function, ir.StringAttribute("hlsl.shader", "compute")+" "+ir.StringAttribute("hlsl.numthreads", threads[1:]))
	}
}

// specConstants records the value that each SpecId was folded with.
func (t *Target) specConstants() {
	b := t.b
	for _, d := range t.m.AllDecorations() {
		c := t.m.Constant(d.Target)
		if d.Kind != spirv.DecorationSpecId || !c.Spec || c.Form != typed.Scalar || t.globals[d.Target] != 0 {
			continue
		}
		value := t.l.Constant(d.Target)
		name := t.l.InternalName(d.Target, "spec."+strconv.FormatUint(uint64(d.Word(0)), 10))
		global := b.NewGlobal(name, b.TypeOf(value), ir.GlobalOptions{
			Linkage: ir.Internal, Constant: true, AddressSpace: t.AddressSpace(spirv.StorageClassUniformConstant),
		})
		b.SetOperands(global, value)
		t.register(d.Target, global)
		t.l.Decorate(global, d.Target)
	}
}

func (t *Target) moduleFacts() {
	b, l := t.b, t.l
	var capabilities, extensions []ir.Meta
	for i := range t.m.Insts {
		switch in := &t.m.Insts[i]; in.Op {
		case spirv.OpCapability:
			capabilities = append(capabilities, b.MetaString(spirv.Capability(in.Word(0)).String()))
		case spirv.OpMemoryModel:
			b.AddNamedMeta("spirv.MemoryModel", b.Tuple(l.MetaNumber(in.Word(0)), l.MetaNumber(in.Word(1))))
		case spirv.OpSource:
			b.AddNamedMeta("spirv.Source", b.Tuple(l.MetaNumber(in.Word(0)), l.MetaNumber(in.Word(1))))
		case spirv.OpSamplerImageAddressingModeNV:
			b.AddNamedMeta("spirv.SamplerImageAddressingModeNV", b.Tuple(l.MetaNumber(in.Word(0))))
		}
		if t.m.Insts[i].Op == spirv.OpFunction {
			break
		}
	}
	b.AddNamedMeta("spirv.Capabilities", b.Tuple(capabilities...))
	for _, name := range t.m.Extensions {
		extensions = append(extensions, b.MetaString(name))
	}
	if extensions != nil {
		b.AddNamedMeta("spirv.Extensions", b.Tuple(extensions...))
	}
}

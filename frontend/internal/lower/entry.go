package lower

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// describeModule makes the entry points and the metadata about the whole module, once all functions are complete.
func (l *Lowerer) describeModule() {
	described := map[ir.Value]bool{}
	for _, ep := range l.EntryPoints() {
		function := l.Function(ep.Func)
		if ep.Stage == typed.Kernel {
			function = l.defineKernel(ep, function)
		}
		l.SetEntrySymbol(ep, function)
		l.describeEntryPoint(ep, function)
		if !described[function] {
			described[function] = true
			l.describeModes(ep, function)
		}
	}
	l.specConstants()
	l.moduleFacts()
}

func (l *Lowerer) describeEntryPoint(ep *typed.EntryPoint, function ir.Value) {
	b := l.B
	var variables []ir.Meta
	for _, id := range ep.Interface {
		if global := l.Global(id); global != 0 {
			variables = append(variables, b.MetaValue(global))
		}
	}
	items := []ir.Meta{b.MetaValue(function), b.MetaString(ep.Model.String()), b.MetaString(ep.Name), b.Tuple(variables...)}
	if ep.At.Op == spirv.OpConditionalEntryPointINTEL {
		items = append(items, l.MetaID(ep.At.Arg(0)))
	}
	b.AddNamedMeta(portable.EntryPoints, b.Tuple(items...))
}

func (l *Lowerer) describeModes(ep *typed.EntryPoint, function ir.Value) {
	b := l.B
	size, sizedAt := l.M.WorkgroupSize(ep)
	if ep.Stage&(typed.Compute|typed.Kernel|typed.Task|typed.Mesh) == 0 {
		sizedAt = nil
	}
	for _, mode := range ep.Modes {
		if sizedAt == nil || mode.Kind != spirv.ExecutionModeLocalSize && mode.Kind != spirv.ExecutionModeLocalSizeId {
			items := []ir.Meta{b.MetaValue(function), l.MetaNumber(uint32(mode.Kind))}
			b.AddNamedMeta(portable.ExecutionMode, l.enumerant(items, mode.Kind.String(), mode.At, len(mode.Params)))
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
	b.AddNamedMeta(portable.ExecutionMode, b.CommentedTuple("LocalSize "+strings.ReplaceAll(threads[1:], ",", " "), items...))
	if ep.Stage == typed.Compute { // as LLVM's SPIR-V back end finds a compute shader
		b.AddAttributes(function, ir.StringAttribute("hlsl.shader", "compute")+" "+ir.StringAttribute("hlsl.numthreads", threads[1:]))
	}
}

// specConstants records the value that each SpecId was folded with.
func (l *Lowerer) specConstants() {
	b := l.B
	for _, d := range l.M.AllDecorations() {
		c := l.M.Constant(d.Target)
		if d.Kind != spirv.DecorationSpecId || !c.Spec || c.Form != typed.Scalar || l.interfaces.globals[d.Target] != 0 {
			continue
		}
		value := l.Constant(d.Target)
		name := l.InternalName(d.Target, "spec."+strconv.FormatUint(uint64(d.Word(0)), 10))
		global := b.NewGlobal(name, b.TypeOf(value), ir.GlobalOptions{
			Linkage: ir.Internal, Constant: true, AddressSpace: portable.AddressSpace(spirv.StorageClassUniformConstant),
		})
		b.SetOperands(global, value)
		l.registerGlobal(d.Target, global)
		l.Decorate(global, d.Target)
	}
}

func (l *Lowerer) moduleFacts() {
	b := l.B
	var capabilities, extensions []ir.Meta
	for i := range l.M.Insts {
		switch in := &l.M.Insts[i]; in.Op {
		case spirv.OpCapability:
			capabilities = append(capabilities, b.MetaString(spirv.Capability(in.Word(0)).String()))
		case spirv.OpMemoryModel:
			comment := spirv.AddressingModel(in.Word(0)).String() + " " + spirv.MemoryModel(in.Word(1)).String()
			b.AddNamedMeta("spirv.MemoryModel", b.CommentedTuple(comment, l.MetaNumber(in.Word(0)), l.MetaNumber(in.Word(1))))
		case spirv.OpSource:
			comment := spirv.SourceLanguage(in.Word(0)).String() + " " + strconv.FormatUint(uint64(in.Word(1)), 10)
			b.AddNamedMeta(portable.Source, b.CommentedTuple(comment, l.MetaNumber(in.Word(0)), l.MetaNumber(in.Word(1))))
		case spirv.OpSamplerImageAddressingModeNV:
			b.AddNamedMeta("spirv.SamplerImageAddressingModeNV", b.Tuple(l.MetaNumber(in.Word(0))))
		}
		if l.M.Insts[i].Op == spirv.OpFunction {
			break
		}
	}
	b.AddNamedMeta("spirv.Capabilities", b.Tuple(capabilities...))
	for _, name := range l.M.Extensions {
		extensions = append(extensions, b.MetaString(name))
	}
	if extensions != nil {
		b.AddNamedMeta("spirv.Extensions", b.Tuple(extensions...))
	}
}

package lower

// An entry point is an external function, and a node in the module's metadata, as are its execution modes.
//
// LLVM lets nothing call a kernel. Nor may a call repeat what a shader does once, on entry. So the function of such
// an entry point is an ordinary one, and a wrapper that calls it has the entry point's name.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func needsWrapper(ep *typed.EntryPoint) bool {
	return ep.Stage == typed.Kernel || len(ep.Func.Callers) > 0
}

// entryFunction returns the function that starts an entry point. It declares a wrapper, and does not define it.
func (l *lowerer) entryFunction(ep *typed.EntryPoint) ir.Value {
	if !needsWrapper(ep) {
		return l.function(ep.Func)
	}
	if wrapper := l.calls.wrappers[ep]; wrapper != 0 {
		return wrapper
	}
	convention := ir.SPIRFunc
	if ep.Stage == typed.Kernel {
		convention = ir.SPIRKernel
	}
	wrapper := l.b.NewFunction(l.entryName(ep), l.valueType(ep.Func.Type), ir.External, convention)
	l.b.AddAttributes(wrapper, "nounwind nobuiltin")
	l.addSignatureAttributes(ep.Func, wrapper)
	put(&l.calls.wrappers, ep, wrapper)
	return wrapper
}

func (l *lowerer) defineWrapper(ep *typed.EntryPoint, wrapper ir.Value) {
	b := l.b
	l.beginBody(wrapper)
	l.nameParameters(ep.Func, wrapper)
	l.initializeOnEntry(ep)
	call := b.Call(l.function(ep.Func), b.Operands(wrapper)...)
	if b.TypeOf(call) != ir.Void {
		l.refuse("the entry point %q returns a value, which LLVM does not allow", ep.Name)
	}
	b.Ret(0)
}

// describeModule makes the entry points and the metadata about the whole module, once all functions are complete.
func (l *lowerer) describeModule() {
	described := map[ir.Value]bool{} // entry points that share a function share its modes
	for _, ep := range l.entryPoints {
		function := l.entryFunction(ep)
		if needsWrapper(ep) {
			l.defineWrapper(ep, function)
		}
		if ep.Stage == typed.Kernel {
			l.describeKernel(ep, function)
		}
		l.output.EntrySymbols[ep] = l.b.Name(function)
		l.describeEntryPoint(ep, function)
		if !described[function] {
			described[function] = true
			l.describeModes(ep, function)
		}
	}
	l.recordSpecConstants()
	l.describePreamble()
}

func (l *lowerer) describeEntryPoint(ep *typed.EntryPoint, function ir.Value) {
	b := l.b
	variables := make([]ir.Meta, 0, len(ep.Interface))
	for _, id := range ep.Interface {
		if global := l.global(id); global != 0 {
			variables = append(variables, b.MetaValue(global))
		}
	}
	items := []ir.Meta{
		b.MetaValue(function), b.MetaString(ep.Model.String()), b.MetaString(ep.Name), b.Tuple(variables...),
	}
	if ep.At.Op == spirv.OpConditionalEntryPointINTEL {
		items = append(items, l.metaID(ep.At.Arg(0)))
	}
	b.AddNamedMeta(portable.EntryPoints, b.Tuple(items...))
	// LLVM removes an input that nothing reads, but these take effect merely by being there.
	if ep.Stage == typed.Fragment && slices.ContainsFunc(ep.Interface, l.turnsOnSampleShading) {
		b.AddAttributes(function, `"spirv.SampleShading"`)
	}
}

func (l *lowerer) turnsOnSampleShading(variable ID) bool {
	isPerSample := func(d typed.Decoration) bool {
		builtIn := spirv.BuiltIn(d.Word(0))
		return d.Kind == spirv.DecorationBuiltIn &&
			(builtIn == spirv.BuiltInSampleId || builtIn == spirv.BuiltInSamplePosition)
	}
	if l.m.TypeOf(variable).Storage != spirv.StorageClassInput {
		return false
	}
	return slices.ContainsFunc(l.m.Decorations(variable), isPerSample) ||
		slices.ContainsFunc(l.m.Decorations(l.m.DataType(variable).ID), isPerSample)
}

func (l *lowerer) describeModes(ep *typed.EntryPoint, function ir.Value) {
	const haveWorkgroups = typed.Compute | typed.Kernel | typed.Task | typed.Mesh
	size, sizedAt := l.m.WorkgroupSize(ep)
	hasSize := sizedAt != nil && ep.Stage&haveWorkgroups != 0
	for _, mode := range ep.Modes {
		isSize := mode.Kind == spirv.ExecutionModeLocalSize || mode.Kind == spirv.ExecutionModeLocalSizeId
		if isSize && hasSize {
			continue
		}
		items := []ir.Meta{l.b.MetaValue(function), l.metaNumber(uint32(mode.Kind))}
		l.b.AddNamedMeta(portable.ExecutionMode, l.enumerant(items, mode.Kind.String(), mode.At, len(mode.Params)))
	}
	if hasSize {
		l.describeWorkgroupSize(ep, function, size)
	}
}

// describeWorkgroupSize writes one LocalSize, after specialisation, however the module gives the size.
func (l *lowerer) describeWorkgroupSize(ep *typed.EntryPoint, function ir.Value, size [3]uint64) {
	b := l.b
	items := []ir.Meta{b.MetaValue(function), l.metaNumber(uint32(spirv.ExecutionModeLocalSize))}
	var numbers [3]string
	for i, n := range size {
		items = append(items, l.metaNumber(uint32(n)))
		numbers[i] = strconv.FormatUint(n, 10)
	}
	b.AddNamedMeta(portable.ExecutionMode, b.CommentedTuple("LocalSize "+strings.Join(numbers[:], " "), items...))
	if ep.Stage == typed.Compute { // as LLVM's SPIR-V back end finds a compute shader
		threads := ir.StringAttribute("hlsl.numthreads", strings.Join(numbers[:], ","))
		b.AddAttributes(function, `"hlsl.shader"="compute" `+threads)
	}
}

// recordSpecConstants leaves a global for each SpecId, with the value that it was folded with.
func (l *lowerer) recordSpecConstants() {
	decorations := l.m.AllDecorations()
	for i := range decorations {
		d := &decorations[i]
		if d.Kind != spirv.DecorationSpecId {
			continue
		}
		id, c := d.Target, l.m.Constant(d.Target)
		if !c.Spec || c.Form != typed.Scalar || l.globals.byID[id] != 0 {
			continue
		}
		value := l.constantValue(id)
		name := l.internalName(id, "spec."+strconv.FormatUint(uint64(d.Word(0)), 10))
		global := l.b.NewGlobal(name, l.b.TypeOf(value), ir.GlobalOptions{
			Linkage:      ir.Internal,
			Constant:     true,
			AddressSpace: portable.AddressSpace(spirv.StorageClassUniformConstant),
		})
		l.b.SetOperands(global, value)
		l.registerGlobal(id, global)
		l.decorate(global, id)
	}
}

// describePreamble lists what the module says of itself before its types.
func (l *lowerer) describePreamble() {
	b := l.b
	pair := func(in *Inst, comment string) ir.Meta {
		return b.CommentedTuple(comment, l.metaNumber(in.Word(0)), l.metaNumber(in.Word(1)))
	}
	var capabilities, extensions []ir.Meta
	for i := 0; i < len(l.m.Insts) && l.m.Insts[i].Op != spirv.OpFunction; i++ {
		in := &l.m.Insts[i]
		switch in.Op {
		case spirv.OpCapability:
			capabilities = append(capabilities, b.MetaString(spirv.Capability(in.Word(0)).String()))
		case spirv.OpMemoryModel:
			comment := spirv.AddressingModel(in.Word(0)).String() + " " + spirv.MemoryModel(in.Word(1)).String()
			b.AddNamedMeta("spirv.MemoryModel", pair(in, comment))
		case spirv.OpSource:
			comment := spirv.SourceLanguage(in.Word(0)).String() + " " + strconv.FormatUint(uint64(in.Word(1)), 10)
			b.AddNamedMeta(portable.Source, pair(in, comment))
		case spirv.OpSamplerImageAddressingModeNV:
			b.AddNamedMeta("spirv.SamplerImageAddressingModeNV", b.Tuple(l.metaNumber(in.Word(0))))
		}
	}
	b.AddNamedMeta("spirv.Capabilities", b.Tuple(capabilities...))
	for _, name := range l.m.Extensions {
		extensions = append(extensions, b.MetaString(name))
	}
	if extensions != nil {
		b.AddNamedMeta("spirv.Extensions", b.Tuple(extensions...))
	}
}

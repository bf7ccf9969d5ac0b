package lower

// A module-scope variable is a global. The module's own memory is internal. A part of its interface is external,
// since LLVM would remove an internal global that is only read, or only written. buffer.go has what is particular
// to buffers, and initializer.go the contents that a global starts with.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// globalState is what is kept about the module's globals.
type globalState struct {
	byID         map[ID]ir.Value // of variables and specialisation constants
	private      map[ID]ir.Value // that lowering made to hold something, such as a string
	aliased      map[ID]bool     // variables, and structs that have such a member
	aliasesFound bool
}

// global returns the global that stands for a module-scope variable, or 0 for any other id. It emits no code.
func (l *lowerer) global(id ID) ir.Value {
	variable := l.m.Def(id)
	if !variable.Op.IsVariable() || l.m.FunctionOf(variable) != nil {
		return 0
	}
	if global := l.globals.byID[id]; global != 0 {
		return global
	}
	at := l.at
	l.at = variable
	owner := l.ownerOf(id)
	switch {
	case owner != id:
		l.registerGlobal(id, l.global(owner))
	case l.isWorkgroupBlock(id):
		l.declareWorkgroupBlocks()
	default:
		l.declareGlobal(variable)
	}
	l.at = at
	return l.globals.byID[id]
}

func (l *lowerer) registerGlobal(id ID, global ir.Value) {
	put(&l.globals.byID, id, global)
	l.output.Symbols[id] = l.b.Name(global)
}

// variableAddress returns the address of a module-scope variable. That of an array of buffers is their table.
func (l *lowerer) variableAddress(variable *Inst) ir.Value {
	id := variable.ID
	global := l.global(id)
	if l.isKernelBuiltIn(variable) {
		put(&l.body.builtIns, global, id)
	}
	if l.isAliasedBuffer(id) && !isBufferArray(l.m.DataType(id), l.m.TypeOf(id).Storage) {
		return l.b.Load(l.b.TypeOf(global), global, 0)
	}
	return global
}

func (l *lowerer) declareGlobal(variable *Inst) {
	b, id := l.b, variable.ID
	data, class := l.m.DataType(id), l.m.TypeOf(id).Storage
	link := l.linkOf(id)
	content, align := l.globalContent(id)
	isDefined := !link.imported && (typed.Initializer(variable) != 0 || isOwn(class) && !data.IsNone())
	options := ir.GlobalOptions{
		Linkage:      link.linkage,
		AddressSpace: portable.AddressSpace(class),
		Align:        max(align, l.declaredAlign(id)),
		Constant:     l.isConstantGlobal(id),
		// So that reading it unwritten gives a value, and not undef.
		ExternallyInitialized: isDefined && class == spirv.StorageClassWorkgroup && !l.hasInitializer(variable),
	}
	isKernelConstant := l.kernel && class == spirv.StorageClassUniformConstant
	if link.name == "" && !isOwn(class) && !isKernelConstant {
		options.Linkage = ir.External
	}
	global := b.NewGlobal(l.globalName(id), content, options)
	l.registerGlobal(id, global) // first, since its initializer may hold its address
	switch {
	case l.hasOpaqueInitializer(variable):
		b.Attach(global, "spirv.Initializer", l.metaID(typed.Initializer(variable)))
	case isDefined:
		b.SetOperands(global, l.startingContent(variable, content))
	}
	l.decorate(global, id)
	b.Attach(global, portable.Block, l.describeBlock(data))
}

// isOwn reports whether a class's variables are the module's own memory, and not an interface.
func isOwn(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassPrivate, spirv.StorageClassWorkgroup, spirv.StorageClassCrossWorkgroup,
		spirv.StorageClassFunction, spirv.StorageClassGeneric,
		spirv.StorageClassDeviceOnlyINTEL, spirv.StorageClassHostOnlyINTEL:
		return true
	}
	return false
}

func (l *lowerer) globalName(variable ID) string {
	if l.m.Decorated(variable, spirv.DecorationLinkageAttributes) {
		return l.linkedName(variable)
	}
	return l.internalName(variable, l.fallbackName(variable))
}

// fallbackName names a variable after its built-in, its block or its storage class.
func (l *lowerer) fallbackName(variable ID) string {
	if d := l.m.Decoration(variable, spirv.DecorationBuiltIn); d != nil {
		return spirv.BuiltIn(d.Word(0)).String()
	}
	if name := l.m.Name(l.m.DataType(variable).StripArrays().ID); name != "" {
		return name
	}
	return l.m.TypeOf(variable).Storage.String()
}

// globalContent returns what a variable's global holds: its data, or the addresses of its buffers.
func (l *lowerer) globalContent(variable ID) (content ir.Type, align uint64) {
	data, class := l.m.DataType(variable), l.m.TypeOf(variable).Storage
	switch {
	case isBufferArray(data, class):
		return l.b.ArrayType(l.pointerType(class), countBuffers(data)), 0
	case l.isAliasedBuffer(variable):
		return l.pointerType(class), 0
	case data.IsNone():
		return l.b.ArrayType(ir.I8, 0), 0
	case isBuffer(class), class == spirv.StorageClassPushConstant, class == spirv.StorageClassShaderRecordBufferKHR:
		// The host's memory is trusted to be aligned only as its scalars need.
		return l.memoryType(data, class), l.info(data).scalarAlign
	}
	return l.memoryType(data, class), l.info(data).align
}

// isConstantGlobal reports whether nothing changes a variable's global while the module runs.
func (l *lowerer) isConstantGlobal(variable ID) bool {
	data, class := l.m.DataType(variable), l.m.TypeOf(variable).Storage
	switch {
	case isBufferArray(data, class) || l.isAliasedBuffer(variable): // it holds only addresses
		return true
	case l.m.Decorated(variable, spirv.DecorationVolatile):
		return false
	}
	switch class {
	case spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
		return true
	case spirv.StorageClassUniform:
		return data.Block
	case spirv.StorageClassInput:
		return !l.isChangingBuiltIn(variable)
	}
	return l.m.Decorated(variable, spirv.DecorationConstant)
}

// isChangingBuiltIn reports whether demotion or ray tracing's calls can change an input under a running shader.
func (l *lowerer) isChangingBuiltIn(variable ID) bool {
	d := l.m.Decoration(variable, spirv.DecorationBuiltIn)
	if d == nil {
		return false
	}
	tracesRays := l.m.Has(spirv.CapabilityRayTracingKHR) || l.m.Has(spirv.CapabilityRayTracingNV)
	return tracesRays || spirv.BuiltIn(d.Word(0)) == spirv.BuiltInHelperInvocation
}

// globalFor returns the one private global that holds what id stands for. In UniformConstant it is constant.
func (l *lowerer) globalFor(id ID, name string, class spirv.StorageClass, content func() ir.Value) ir.Value {
	if global := l.globals.private[id]; global != 0 {
		return global
	}
	value, isConstant := content(), class == spirv.StorageClassUniformConstant
	global := l.b.NewGlobal(l.internalName(id, name), l.b.TypeOf(value), ir.GlobalOptions{
		Linkage:      ir.Private,
		Constant:     isConstant,
		UnnamedAddr:  isConstant,
		AddressSpace: portable.AddressSpace(class),
	})
	l.b.SetOperands(global, value)
	put(&l.globals.private, id, global)
	return global
}

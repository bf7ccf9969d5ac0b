package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// interfaceState is what is kept about the module's variables.
type interfaceState struct {
	globals  map[ID]ir.Value
	bindings map[[2]uint32]int // the variables on each set and binding
	aliased  map[ID]bool       // variables, and structs that have such a member
	builtIns map[ir.Value]ID   // a kernel's, by global
	layouts  []ir.Meta         // by Type.Index
}

// variableAddress returns the address of a module-scope variable. That of an array of buffers is their table.
func (l *Lowerer) variableAddress(variable *Inst) ir.Value {
	global := l.globalOf(variable)
	if l.mayAlias(variable) && !IsBufferArray(l.M.DataType(variable.ID), l.M.TypeOf(variable.ID).Storage) {
		return l.B.Load(l.B.TypeOf(global), global, 0)
	}
	return global
}

// bufferAt returns the address of one of an array of buffers. The index counts through all dimensions.
func (l *Lowerer) bufferAt(table, index ir.Value) ir.Value {
	t := l.B.TypeOf(table)
	return l.B.Load(t, l.B.GEP(t, table, index), 0)
}

// globalOf returns the global that stands for a module-scope variable. It emits no code.
func (l *Lowerer) globalOf(variable *Inst) ir.Value {
	id := variable.ID
	if global := l.interfaces.globals[id]; global != 0 {
		return global
	}
	if owner := l.Owner(id); owner != id {
		l.registerGlobal(id, l.Global(owner))
		return l.interfaces.globals[id]
	}
	if l.isSharedBlock(variable) {
		return l.sharedBlocks()
	}
	data, class := l.M.DataType(id), l.M.TypeOf(id).Storage
	link := l.Link(id)
	content, align := l.globalContent(variable)
	options := ir.GlobalOptions{
		Linkage: link.Linkage, AddressSpace: portable.AddressSpace(class), Align: max(align, l.DeclaredAlign(id)),
		Constant: l.isConstantGlobal(variable),
	}
	hasInitializer := typed.Initializer(variable) != 0
	// An internal global that is only read, or only written, would be optimised away.
	defined := !link.Imported && (hasInitializer || isOwn(class) && !data.IsNone())
	if link.Name == "" && !isOwn(class) && (class != spirv.StorageClassUniformConstant || !l.IsKernel()) {
		options.Linkage = ir.External
	}
	if class == spirv.StorageClassWorkgroup && (!hasInitializer || l.M.Constant(typed.Initializer(variable)).Form == typed.Undefined) {
		options.ExternallyInitialized = defined // so that reading it unwritten gives a value, and not undef
	}
	global := l.B.NewGlobal(l.globalName(variable), content, options)
	l.registerGlobal(id, global)
	l.noteBuiltIn(variable, global)
	if l.HasOpaqueInitializer(variable) {
		l.B.Attach(global, "spirv.Initializer", l.MetaID(typed.Initializer(variable)))
	} else if defined {
		l.B.SetOperands(global, l.globalInitializer(variable, content))
	}
	l.Decorate(global, id)
	l.B.Attach(global, portable.Block, l.blockLayout(data))
	return global
}

func (l *Lowerer) registerGlobal(id typed.ID, global ir.Value) {
	l.interfaces.globals[id] = global
	l.SetSymbol(id, global)
}

// isOwn reports whether a class's variables are the module's own memory, and not an interface.
func isOwn(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassPrivate, spirv.StorageClassWorkgroup, spirv.StorageClassCrossWorkgroup,
		spirv.StorageClassFunction, spirv.StorageClassGeneric, spirv.StorageClassDeviceOnlyINTEL, spirv.StorageClassHostOnlyINTEL:
		return true
	}
	return false
}

func (l *Lowerer) globalName(variable *Inst) string {
	if l.M.Decorated(variable.ID, spirv.DecorationLinkageAttributes) {
		return l.LinkedName(variable.ID)
	}
	return l.InternalName(variable.ID, l.fallbackName(variable))
}

func (l *Lowerer) fallbackName(variable *Inst) string {
	if d := l.M.Decoration(variable.ID, spirv.DecorationBuiltIn); d != nil {
		return spirv.BuiltIn(d.Word(0)).String()
	}
	if name := l.M.Name(l.M.DataType(variable.ID).StripArrays().ID); name != "" {
		return name
	}
	return l.M.TypeOf(variable.ID).Storage.String()
}

// content returns what a variable's global holds: its data, or the addresses of its buffers.
func (l *Lowerer) globalContent(variable *Inst) (content ir.Type, align uint64) {
	data, class := l.M.DataType(variable.ID), l.M.TypeOf(variable.ID).Storage
	switch {
	case IsBufferArray(data, class):
		count := uint64(1)
		for ; data.IsArray(); data = data.Elem {
			count *= data.Len
		}
		return l.B.ArrayType(l.PointerType(class), count), 0
	case l.mayAlias(variable):
		return l.PointerType(class), 0
	case data.IsNone():
		return l.B.ArrayType(ir.I8, 0), 0
	}
	content, _, align = l.Memory(data, class)
	if IsBuffer(class) || class == spirv.StorageClassPushConstant || class == spirv.StorageClassShaderRecordBufferKHR {
		align = l.ScalarAlign(data)
	}
	return content, align
}

func (l *Lowerer) globalInitializer(variable *Inst, content ir.Type) ir.Value {
	class := l.M.TypeOf(variable.ID).Storage
	v := l.Initializer(variable)
	switch {
	case v != 0 && (l.B.TypeOf(v) != content || l.mayAlias(variable)):
		l.Unsupported("the buffer %s has an initializer", l.M.Label(variable.ID))
	case v != 0:
		return v
	case class == spirv.StorageClassWorkgroup:
		return l.B.Undef(content)
	}
	return l.Zero(l.M.DataType(variable.ID), class)
}

// isConstant reports whether nothing changes a variable's global while the module runs.
func (l *Lowerer) isConstantGlobal(variable *Inst) bool {
	data, class := l.M.DataType(variable.ID), l.M.TypeOf(variable.ID).Storage
	switch {
	case IsBufferArray(data, class) || l.mayAlias(variable):
		return true
	case l.M.Decorated(variable.ID, spirv.DecorationVolatile):
		return false
	}
	switch class {
	case spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
		return true
	case spirv.StorageClassUniform:
		return data.Block
	case spirv.StorageClassInput:
		// Demotion and ray tracing's calls change built-ins under a running shader.
		d := l.M.Decoration(variable.ID, spirv.DecorationBuiltIn)
		return d == nil || spirv.BuiltIn(d.Word(0)) != spirv.BuiltInHelperInvocation &&
			!l.M.Has(spirv.CapabilityRayTracingKHR) && !l.M.Has(spirv.CapabilityRayTracingNV)
	}
	return l.M.Decorated(variable.ID, spirv.DecorationConstant)
}

func (l *Lowerer) binding(id typed.ID) (key [2]uint32, ok bool) {
	set, binding := l.M.Decoration(id, spirv.DecorationDescriptorSet), l.M.Decoration(id, spirv.DecorationBinding)
	if set == nil || binding == nil || !IsBuffer(l.M.TypeOf(id).Storage) {
		return key, false
	}
	return [2]uint32{set.Word(0), binding.Word(0)}, true
}

// mayAlias reports whether a buffer may share memory with another. LLVM assumes that two globals
// never do, so such a buffer's global holds its address.
func (l *Lowerer) mayAlias(variable *Inst) bool {
	if !IsBuffer(l.M.TypeOf(variable.ID).Storage) {
		return false
	}
	if l.interfaces.bindings == nil {
		l.interfaces.bindings, l.interfaces.aliased = map[[2]uint32]int{}, map[typed.ID]bool{}
		for _, d := range l.M.AllDecorations() {
			if d.Kind == spirv.DecorationAliased {
				l.interfaces.aliased[d.Target] = true
			}
		}
		for _, other := range l.M.Variables {
			if key, ok := l.binding(other.ID); ok {
				l.interfaces.bindings[key]++
			}
		}
	}
	key, ok := l.binding(variable.ID)
	return ok && l.interfaces.bindings[key] > 1 || l.interfaces.aliased[variable.ID] || l.interfaces.aliased[l.M.DataType(variable.ID).ID]
}

func (l *Lowerer) isSharedBlock(variable *Inst) bool {
	return l.M.TypeOf(variable.ID).Storage == spirv.StorageClassWorkgroup && l.M.DataType(variable.ID).IsBlock() &&
		l.M.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
}

// sharedBlocks makes the one global that all Workgroup blocks are views of.
func (l *Lowerer) sharedBlocks() ir.Value {
	var blocks []typed.ID
	var size, align uint64
	zeroed := false
	for _, variable := range l.M.Variables {
		if l.isSharedBlock(variable) {
			_, ownSize, ownAlign := l.Memory(l.M.DataType(variable.ID), spirv.StorageClassWorkgroup)
			blocks, size, align = append(blocks, variable.ID), max(size, ownSize), max(align, ownAlign)
			zeroed = zeroed || l.Initializer(variable) != 0
		}
	}
	content := l.B.ArrayType(ir.I8, size)
	global := l.B.NewGlobal(l.InternalName(0, "workgroup.blocks"), content, ir.GlobalOptions{
		Linkage: ir.Internal, AddressSpace: portable.AddressSpace(spirv.StorageClassWorkgroup), Align: align, ExternallyInitialized: !zeroed,
	})
	if l.B.SetOperands(global, l.B.Undef(content)); zeroed {
		l.B.SetOperands(global, l.B.Zero(content))
	}
	for _, id := range blocks {
		l.registerGlobal(id, global)
	}
	return global
}

// blockLayout describes a struct, or the struct in an array, if it has decorations: its name, its own
// decorations, and each member.
func (l *Lowerer) blockLayout(data *typed.Type) ir.Meta {
	data = data.StripArrays()
	if !data.IsStruct() || len(l.M.Decorations(data.ID)) == 0 {
		return 0
	}
	if l.interfaces.layouts == nil {
		l.interfaces.layouts = make([]ir.Meta, l.M.NumTypes())
	}
	if l.interfaces.layouts[data.Index] == 0 {
		items := []ir.Meta{l.B.MetaString(l.M.Name(data.ID)), l.Decorations(l.M.Decorations(data.ID).Whole())}
		for i := range data.Members {
			items = append(items, l.memberLayout(data, i))
		}
		l.interfaces.layouts[data.Index] = l.B.Tuple(items...)
	}
	return l.interfaces.layouts[data.Index]
}

// memberLayout returns !{name, decorations, struct, poison of the member's type, array strides...}.
func (l *Lowerer) memberLayout(owner *typed.Type, i int) ir.Meta {
	b, t := l.B, owner.Members[i].Type
	var room [8]ir.Meta
	items := append(room[:0], b.MetaString(l.M.MemberName(owner.ID, i)),
		l.Decorations(l.M.Decorations(owner.ID).Member(i)), l.blockLayout(t), 0)
	if info := l.info(t); !info.unsized {
		items[3] = b.MetaValue(b.Poison(info.stored))
	}
	for ; t.IsArray(); t = t.Elem {
		items = append(items, l.MetaNumber(t.Stride))
	}
	return b.Tuple(items...)
}

package portable

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Global implements lower.Target.
func (t *Target) Global(variable *lower.Inst) ir.Value {
	id := variable.ID
	if global := t.globals[id]; global != 0 {
		return global
	}
	if owner := t.l.Owner(id); owner != id {
		t.register(id, t.l.Global(owner))
		return t.globals[id]
	}
	if t.isSharedBlock(variable) {
		return t.sharedBlocks()
	}
	data, class := t.m.DataType(id), t.m.TypeOf(id).Storage
	link := t.l.Link(id)
	content, align := t.content(variable)
	options := ir.GlobalOptions{
		Linkage: link.Linkage, AddressSpace: t.AddressSpace(class), Align: max(align, t.l.DeclaredAlign(id)),
		Constant: t.isConstant(variable),
	}
	hasInitializer := typed.Initializer(variable) != 0
	// An internal global that is only read, or only written, would be optimised away.
	defined := !link.Imported && (hasInitializer || isOwn(class) && !data.IsNone())
	if link.Name == "" && !isOwn(class) && (class != spirv.StorageClassUniformConstant || !t.l.IsKernel()) {
		options.Linkage = ir.External
	}
	if class == spirv.StorageClassWorkgroup && (!hasInitializer || t.m.Constant(typed.Initializer(variable)).Form == typed.Undefined) {
		options.ExternallyInitialized = defined // so that reading it unwritten gives a value, and not undef
	}
	global := t.b.NewGlobal(t.name(variable), content, options)
	t.register(id, global)
	if t.l.HasOpaqueInitializer(variable) {
		t.b.Attach(global, "spirv.Initializer", t.l.MetaID(typed.Initializer(variable)))
	} else if defined {
		t.b.SetOperands(global, t.initializer(variable, content))
	}
	t.l.Decorate(global, id)
	t.b.Attach(global, "spirv.Block", t.layout(data))
	return global
}

func (t *Target) register(id typed.ID, global ir.Value) {
	t.globals[id] = global
	t.l.SetSymbol(id, global)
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

func (t *Target) name(variable *lower.Inst) string {
	if t.m.Decorated(variable.ID, spirv.DecorationLinkageAttributes) {
		return t.l.LinkedName(variable.ID)
	}
	return t.l.InternalName(variable.ID, t.fallbackName(variable))
}

func (t *Target) fallbackName(variable *lower.Inst) string {
	if d := t.m.Decoration(variable.ID, spirv.DecorationBuiltIn); d != nil {
		return spirv.BuiltIn(d.Word(0)).String()
	}
	if name := t.m.Name(t.m.DataType(variable.ID).StripArrays().ID); name != "" {
		return name
	}
	return t.m.TypeOf(variable.ID).Storage.String()
}

// content returns what a variable's global holds: its data, or the addresses of its buffers.
func (t *Target) content(variable *lower.Inst) (content ir.Type, align uint64) {
	data, class := t.m.DataType(variable.ID), t.m.TypeOf(variable.ID).Storage
	switch {
	case lower.IsBufferArray(data, class):
		count := uint64(1)
		for ; data.IsArray(); data = data.Elem {
			count *= data.Len
		}
		return t.b.ArrayType(t.l.PointerType(class), count), 0
	case t.mayAlias(variable):
		return t.l.PointerType(class), 0
	case data.IsNone():
		return t.b.ArrayType(ir.I8, 0), 0
	}
	content, _, align = t.l.Memory(data, class)
	if lower.IsBuffer(class) || class == spirv.StorageClassPushConstant || class == spirv.StorageClassShaderRecordBufferKHR {
		align = t.l.ScalarAlign(data)
	}
	return content, align
}

func (t *Target) initializer(variable *lower.Inst, content ir.Type) ir.Value {
	class := t.m.TypeOf(variable.ID).Storage
	v := t.l.Initializer(variable)
	switch {
	case v != 0 && (t.b.TypeOf(v) != content || t.mayAlias(variable)):
		t.l.Unsupported("the buffer %s has an initializer", t.m.Label(variable.ID))
	case v != 0:
		return v
	case class == spirv.StorageClassWorkgroup:
		return t.b.Undef(content)
	}
	return t.l.Zero(t.m.DataType(variable.ID), class)
}

// isConstant reports whether nothing changes a variable's global while the module runs.
func (t *Target) isConstant(variable *lower.Inst) bool {
	data, class := t.m.DataType(variable.ID), t.m.TypeOf(variable.ID).Storage
	switch {
	case lower.IsBufferArray(data, class) || t.mayAlias(variable):
		return true
	case t.m.Decorated(variable.ID, spirv.DecorationVolatile):
		return false
	}
	switch class {
	case spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
		return true
	case spirv.StorageClassUniform:
		return data.Block
	case spirv.StorageClassInput:
		// Demotion and ray tracing's calls change built-ins under a running shader.
		d := t.m.Decoration(variable.ID, spirv.DecorationBuiltIn)
		return d == nil || spirv.BuiltIn(d.Word(0)) != spirv.BuiltInHelperInvocation &&
			!t.m.Has(spirv.CapabilityRayTracingKHR) && !t.m.Has(spirv.CapabilityRayTracingNV)
	}
	return t.m.Decorated(variable.ID, spirv.DecorationConstant)
}

func (t *Target) binding(id typed.ID) (key [2]uint32, ok bool) {
	set, binding := t.m.Decoration(id, spirv.DecorationDescriptorSet), t.m.Decoration(id, spirv.DecorationBinding)
	if set == nil || binding == nil || !lower.IsBuffer(t.m.TypeOf(id).Storage) {
		return key, false
	}
	return [2]uint32{set.Word(0), binding.Word(0)}, true
}

// mayAlias reports whether a buffer may share memory with another. LLVM assumes that two globals
// never do, so such a buffer's global holds its address.
func (t *Target) mayAlias(variable *lower.Inst) bool {
	if !lower.IsBuffer(t.m.TypeOf(variable.ID).Storage) {
		return false
	}
	if t.bindings == nil {
		t.bindings, t.aliased = map[[2]uint32]int{}, map[typed.ID]bool{}
		for _, d := range t.m.AllDecorations() {
			if d.Kind == spirv.DecorationAliased {
				t.aliased[d.Target] = true
			}
		}
		for _, other := range t.m.Variables {
			if key, ok := t.binding(other.ID); ok {
				t.bindings[key]++
			}
		}
	}
	key, ok := t.binding(variable.ID)
	return ok && t.bindings[key] > 1 || t.aliased[variable.ID] || t.aliased[t.m.DataType(variable.ID).ID]
}

func (t *Target) isSharedBlock(variable *lower.Inst) bool {
	return t.m.TypeOf(variable.ID).Storage == spirv.StorageClassWorkgroup && t.m.DataType(variable.ID).IsBlock() &&
		t.m.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
}

// sharedBlocks makes the one global that all Workgroup blocks are views of.
func (t *Target) sharedBlocks() ir.Value {
	var blocks []typed.ID
	var size, align uint64
	zeroed := false
	for _, variable := range t.m.Variables {
		if t.isSharedBlock(variable) {
			_, ownSize, ownAlign := t.l.Memory(t.m.DataType(variable.ID), spirv.StorageClassWorkgroup)
			blocks, size, align = append(blocks, variable.ID), max(size, ownSize), max(align, ownAlign)
			zeroed = zeroed || t.l.Initializer(variable) != 0
		}
	}
	content := t.b.ArrayType(ir.I8, size)
	global := t.b.NewGlobal(t.l.InternalName(0, "workgroup.blocks"), content, ir.GlobalOptions{
		Linkage: ir.Internal, AddressSpace: t.AddressSpace(spirv.StorageClassWorkgroup), Align: align, ExternallyInitialized: !zeroed,
	})
	if t.b.SetOperands(global, t.b.Undef(content)); zeroed {
		t.b.SetOperands(global, t.b.Zero(content))
	}
	for _, id := range blocks {
		t.register(id, global)
	}
	return global
}

// layout describes a struct, or the struct in an array, if it has decorations: its name, its own
// decorations, and for each member !{name, decorations, layout}.
func (t *Target) layout(data *typed.Type) ir.Meta {
	if data = data.StripArrays(); !data.IsStruct() || len(t.m.Decorations(data.ID)) == 0 {
		return 0
	}
	if t.layouts == nil {
		t.layouts = make([]ir.Meta, t.m.NumTypes())
	}
	if t.layouts[data.Index] == 0 {
		b, decorations := t.b, t.m.Decorations(data.ID)
		items := []ir.Meta{b.MetaString(t.m.Name(data.ID)), t.l.Decorations(decorations.Whole())}
		for i, member := range data.Members {
			items = append(items, b.Tuple(b.MetaString(t.m.MemberName(data.ID, i)), t.l.Decorations(decorations.Member(i)), t.layout(member.Type)))
		}
		t.layouts[data.Index] = b.Tuple(items...)
	}
	return t.layouts[data.Index]
}

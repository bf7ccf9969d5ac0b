package lower

// LLVM assumes that two globals never overlap, and that an array's elements lie side by side. Buffers keep to neither.
// So the global of a buffer that may be aliased holds its address, and that of an array of buffers is a table of
// addresses. Workgroup blocks all overlap, so they share one global.

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// isBuffer reports whether a variable of a storage class is a buffer, or an array of them, that descriptors bind.
func isBuffer(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer
}

// isBufferArray reports whether t, in a storage class, is an array of separate buffers.
func isBufferArray(t *typed.Type, class spirv.StorageClass) bool {
	return t.IsArray() && isBuffer(class) && t.StripArrays().IsBlock()
}

// countBuffers counts the buffers in all dimensions of an array of them. One buffer counts as one.
func countBuffers(t *typed.Type) uint64 {
	count := uint64(1)
	for ; t.IsArray(); t = t.Elem {
		count = typed.Times(count, t.Len)
	}
	return count
}

// bufferAt returns the address of one of an array of buffers. The index counts through all dimensions.
func (l *lowerer) bufferAt(table, index ir.Value) ir.Value {
	t := l.b.TypeOf(table)
	return l.b.Load(t, l.b.GEP(t, table, index), 0)
}

// isAliasedBuffer reports whether a variable is a buffer that may share memory with another.
func (l *lowerer) isAliasedBuffer(variable ID) bool {
	if !isBuffer(l.m.TypeOf(variable).Storage) {
		return false
	}
	if !l.globals.aliasesFound {
		l.findAliases()
	}
	return l.globals.aliased[variable] || l.globals.aliased[l.m.DataType(variable).ID]
}

// findAliases notes what is decorated Aliased, and the buffers that share a binding.
func (l *lowerer) findAliases() {
	l.globals.aliasesFound = true
	decorations := l.m.AllDecorations()
	for i := range decorations {
		if decorations[i].Kind == spirv.DecorationAliased {
			put(&l.globals.aliased, decorations[i].Target, true)
		}
	}
	type boundBuffer struct {
		binding  uint64 // with the set in its upper half
		variable ID
	}
	var room [16]boundBuffer
	buffers := room[:0]
	for _, variable := range l.m.Variables {
		set := l.m.Decoration(variable.ID, spirv.DecorationDescriptorSet)
		binding := l.m.Decoration(variable.ID, spirv.DecorationBinding)
		if set != nil && binding != nil && isBuffer(l.m.TypeOf(variable.ID).Storage) {
			buffers = append(buffers, boundBuffer{uint64(set.Word(0))<<32 | uint64(binding.Word(0)), variable.ID})
		}
	}
	slices.SortFunc(buffers, func(x, y boundBuffer) int { return cmp.Compare(x.binding, y.binding) })
	for i := 1; i < len(buffers); i++ {
		if buffers[i-1].binding == buffers[i].binding {
			put(&l.globals.aliased, buffers[i-1].variable, true)
			put(&l.globals.aliased, buffers[i].variable, true)
		}
	}
}

func (l *lowerer) isWorkgroupBlock(variable ID) bool {
	return l.m.TypeOf(variable).Storage == spirv.StorageClassWorkgroup && l.m.DataType(variable).IsBlock() &&
		l.m.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
}

// declareWorkgroupBlocks makes the one global that all Workgroup blocks are views of.
func (l *lowerer) declareWorkgroupBlocks() {
	b := l.b
	var blocks []ID
	var size, align uint64
	zeroed := false
	for _, variable := range l.m.Variables {
		if !l.isWorkgroupBlock(variable.ID) {
			continue
		}
		data := l.m.DataType(variable.ID)
		blocks = append(blocks, variable.ID)
		size = max(size, l.llvmLayout.Size(l.memoryType(data, spirv.StorageClassWorkgroup)))
		align = max(align, l.info(data).align)
		zeroed = zeroed || l.constantInitializer(variable) != 0
	}
	content := b.ArrayType(ir.I8, size)
	global := b.NewGlobal(l.internalName(0, "workgroup.blocks"), content, ir.GlobalOptions{
		Linkage:               ir.Internal,
		AddressSpace:          portable.AddressSpace(spirv.StorageClassWorkgroup),
		Align:                 align,
		ExternallyInitialized: !zeroed,
	})
	if zeroed {
		b.SetOperands(global, b.Zero(content))
	} else {
		b.SetOperands(global, b.Undef(content))
	}
	for _, id := range blocks {
		l.registerGlobal(id, global)
	}
}

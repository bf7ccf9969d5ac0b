package cpu

import (
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// A resource is a variable that the caller binds: a buffer, an array of them, or the push constants.
type resource struct {
	variable     lower.ID
	set, binding uint32
	push, array  bool
	elements     int64 // that must be bound
	record       int64 // its offset in the group
}

// A region is the memory that an address points into.
type region struct {
	resource *resource // nil if only the running shader knows
	slot     ir.Value  // in the job's list of buffers; 0 if it is the resource's first
}

type buffers struct {
	resources  []*resource
	byVariable map[lower.ID]*resource
	regions    map[ir.Value]region // by the address of their start
	// tagged says that a pointer into a buffer holds 1 + its slot, above tagShift, plus its offset.
	// That is for modules where the way to a pointer does not show its buffer.
	tagged bool
}

const tagShift = 48

func losesRoot(m *typed.Module) bool {
	for i := range m.Insts {
		in := &m.Insts[i]
		if t := m.TypeOf(in.ID); t.IsPointer() && lower.IsBuffer(t.Storage) && m.Value(in.ID).Root == 0 {
			return true
		}
	}
	return false
}

func (t *target) resourceOf(variable lower.ID) *resource {
	if r := t.buffers.byVariable[variable]; r != nil {
		return r
	}
	m := t.l.M
	data, class := m.DataType(variable), m.TypeOf(variable).Storage
	r := &resource{
		variable: variable, push: class == spirv.StorageClassPushConstant, array: lower.IsBufferArray(data, class),
		elements: 1, record: t.groupBytes(),
	}
	for ; r.array && data.IsArray(); data = data.Elem {
		r.elements = min(r.elements*int64(min(max(data.Len, 1), maxSlots)), maxSlots)
	}
	if d := m.Decoration(variable, spirv.DecorationDescriptorSet); d != nil {
		r.set = d.Word(0)
	}
	if d := m.Decoration(variable, spirv.DecorationBinding); d != nil {
		r.binding = d.Word(0)
	} else if !r.push {
		t.l.Unsupported("the cpu target cannot bind %s, which has no Binding", m.Label(variable))
	}
	if t.buffers.byVariable == nil {
		t.buffers.byVariable, t.buffers.regions = map[lower.ID]*resource{}, map[ir.Value]region{}
	}
	t.buffers.byVariable[variable], t.buffers.resources = r, append(t.buffers.resources, r)
	return r
}

// describe names a resource in a format for snprintf.
func (t *target) describe(r *resource) string {
	if r.push {
		return "the push constants"
	}
	return fmt.Sprintf("buffer %d:%d%s", r.set, r.binding, t.named(r.variable))
}

func (t *target) recorded(typ ir.Type, r *resource, offset int64) ir.Value {
	return t.field(typ, t.param(groupParam), r.record+offset)
}

func (t *target) resourceAddress(variable *lower.Inst) ir.Value {
	r := t.resourceOf(variable.ID)
	if t.buffers.tagged && !r.push {
		return t.tag(t.recorded(ir.I32, r, recordSlot))
	}
	start := t.recorded(t.common, r, recordData)
	t.b.SetName(start, t.l.M.Name(variable.ID))
	t.buffers.regions[start] = region{resource: r}
	return start
}

func (t *target) tag(slot ir.Value) ir.Value {
	b := t.b
	return b.Cast(ir.OpIntToPtr, t.multiplyAdd(b.Resize(slot, ir.I64, false), 1<<tagShift, t.i64(1<<tagShift)), t.common)
}

// listed loads a member of one of the job's buffers.
func (t *target) listed(typ ir.Type, list, slot ir.Value, offset int64) ir.Value {
	return t.field(typ, t.b.GEP(t.b.ArrayType(ir.I8, bufferBytes), list, slot), offset)
}

func (t *target) list() ir.Value { return t.field(t.common, t.param(groupParam), groupBuffers) }

func (t *target) Descriptor(table lower.Pointer, index ir.Value) ir.Value {
	if table.Root == 0 {
		t.l.Unsupported("the cpu target cannot index an array of buffers through a variable pointer")
	}
	b, r := t.b, t.resourceOf(table.Root)
	if !t.Unchecked {
		count := b.Resize(t.recorded(ir.I32, r, recordCount), ir.I64, false)
		t.guard(b.Compare(ir.UGE, index, count), "uses element %lld of the %llu bound to "+t.describe(r), index, count, 0)
	}
	slot := b.Binary(ir.OpAdd, t.recorded(ir.I32, r, recordSlot), b.Resize(index, ir.I32, true))
	if t.buffers.tagged {
		return t.tag(slot)
	}
	start := t.listed(t.common, t.list(), slot, bufferData)
	t.buffers.regions[start] = region{r, slot}
	return start
}

// locate returns the region that a pointer into a resource leads into, and the offset there.
func (t *target) locate(p lower.Pointer) (region, ir.Value) {
	if t.buffers.tagged && p.Class != spirv.StorageClassPushConstant {
		return t.untag(p)
	}
	b, start, constant := t.b, p.Addr, int64(0)
	var offset ir.Value
	for ; b.Op(start) == ir.OpGetElementPtr; start = b.Operands(start)[0] {
		n, steps := t.layouts.Steps(start)
		constant += n
		for _, step := range steps {
			if offset == 0 {
				offset = b.Binary(ir.OpMul, b.Resize(step.Index, ir.I64, true), t.i64(step.Scale))
			} else {
				offset = t.multiplyAdd(b.Resize(step.Index, ir.I64, true), step.Scale, offset)
			}
		}
	}
	found, ok := t.buffers.regions[start]
	switch {
	case !ok:
		t.l.Unsupported("the cpu target cannot tell what this %v pointer leads into", p.Class)
	case offset == 0:
		offset = t.i64(constant)
	case constant != 0:
		offset = b.Binary(ir.OpAdd, offset, t.i64(constant))
	}
	return found, offset
}

func (t *target) untag(p lower.Pointer) (region, ir.Value) {
	b := t.b
	bits := b.Cast(ir.OpPtrToInt, p.Addr, ir.I64)
	// Rounding to the nearest tag lets the offset be negative.
	tag := b.Binary(ir.OpLShr, b.Binary(ir.OpAdd, bits, t.i64(1<<(tagShift-1))), t.i64(tagShift))
	slot := b.Binary(ir.OpSub, b.Resize(tag, ir.I32, false), t.i32(1))
	if !t.Unchecked {
		unbound := b.Compare(ir.UGE, slot, t.field(ir.I32, t.param(groupParam), groupBufferCount))
		t.guard(unbound, "uses a null pointer, or one that leads into no buffer", t.i64(0), t.i64(0), 0)
	}
	return region{slot: slot}, b.Binary(ir.OpSub, bits, b.Binary(ir.OpShl, tag, t.i64(tagShift)))
}

func (t *target) sizeOf(in region) ir.Value {
	if in.slot == 0 {
		return t.recorded(ir.I64, in.resource, recordSize)
	}
	return t.listed(ir.I64, t.list(), in.slot, bufferSize)
}

func (t *target) BufferBytes(p lower.Pointer) ir.Value {
	in, offset := t.locate(p)
	return t.b.Math("llvm.usub.sat", t.sizeOf(in), offset)
}

func (t *target) Access(p lower.Pointer, bytes uint64) ir.Value {
	switch p.Class {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant:
		return t.accessResource(p, bytes)
	case spirv.StorageClassWorkgroup:
		t.checkShared(p, bytes)
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput:
		if t.l.At() != nil && t.l.At().Op == spirv.OpCopyMemorySized { // Index has checked any other access
			t.l.Unsupported("the cpu target cannot copy %v memory by its size", p.Class)
		}
	default:
		t.l.Unsupported("the cpu target has no %v memory", p.Class)
	}
	return p.Addr
}

func (t *target) accessResource(p lower.Pointer, bytes uint64) ir.Value {
	tagged := t.buffers.tagged && p.Class != spirv.StorageClassPushConstant
	if t.Unchecked && !tagged {
		return p.Addr
	}
	in, offset := t.locate(p)
	if !t.Unchecked {
		what := "buffer %u:%u:%u"
		if in.resource != nil && in.slot == 0 {
			what = t.describe(in.resource)
		} else if in.resource != nil {
			what += t.named(in.resource.variable)
		}
		t.checkRange(offset, bytes, t.sizeOf(in), what, in.slot)
	}
	if tagged {
		return t.b.GEP(ir.I8, t.listed(t.common, t.list(), in.slot, bufferData), offset)
	}
	return p.Addr
}

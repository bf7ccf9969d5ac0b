package cpu

// The entry point finds each of the unit's arguments in the job, before anything runs.

import (
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/resources"
	"github.com/spv2ir/spv2ir/ir"
)

// maxBufferBytes leaves room below 2 GiB for the inactive lanes of a vector.
const maxBufferBytes = 1<<31 - 4096

func (e *entry) bindArguments() {
	list := e.Field(ir.Ptr, e.job, jobBuffers)
	count := e.Unsigned(e.Field(ir.I32, e.job, jobBufferCount), ir.I64)
	e.checkLimits(list, count)
	for i, a := range e.unit.Bindings {
		var data, size ir.Value
		switch {
		case a.Kind == pass.PushConstants:
			data = e.Field(ir.Ptr, e.job, jobPush)
			size = e.Math("llvm.umin", e.Field(ir.I64, e.job, jobPushSize), e.I64(maxBufferBytes))
			e.refuse(e.Is(size, ir.EQ, 0), statusUnbound, "the shader uses push constants, but none are given")
		case a.Kind == pass.AddressTable:
			data, size = list, count
		case a.Kind == pass.Images || a.Kind == pass.Samplers:
			data, size = e.bindDescriptors(a)
		case a.Kind == pass.Work || a.Kind == pass.Attribute || a.Kind == pass.ColorTarget || a.Kind == pass.DepthTarget:
			data, size = e.bindWork(a), e.I64(0)
		case e.unit.IsKernel():
			data, size = e.kernelArgument(list, count, a)
		case a.Kind == pass.BufferArray:
			data, size = e.find(list, count, bufferBytes, a.Resource.Set, a.Resource.Binding)
			e.refuse(e.Is(size, ir.ULT, int64(a.Least)), statusUnbound,
				"the shader uses the array "+a.Name+", whose element %llu is not bound", size)
		default:
			buffer, found := e.find(list, count, bufferBytes, a.Resource.Set, a.Resource.Binding)
			e.refuse(e.Is(found, ir.EQ, 0), statusUnbound, "the shader uses "+a.Name+", which is not bound")
			data, size = e.Field(ir.Ptr, buffer, bufferData), e.Field(ir.I64, buffer, bufferSize)
		}
		e.SetField(data, e.group, recordOf(i)+recordData)
		e.SetField(size, e.group, recordOf(i)+recordSize)
	}
}

// kernelArgument finds parameter N as the buffer of set 0 and binding N.
func (e *entry) kernelArgument(list, count ir.Value, a *pass.Argument) (data, size ir.Value) {
	buffer, found := e.find(list, count, bufferBytes, 0, uint32(a.Index))
	e.refuse(e.Is(found, ir.EQ, 0), statusUnbound, "the kernel's "+a.Name+" is not given")
	data, size = e.Field(ir.Ptr, buffer, bufferData), e.Field(ir.I64, buffer, bufferSize)
	if a.Kind == pass.Value || a.Kind == pass.Struct {
		format := fmt.Sprintf("the kernel's %s has %d bytes, but %%llu are given", a.Name, a.Least)
		e.refuse(e.Is(size, ir.NE, int64(a.Least)), statusUnbound, format, size)
	}
	return data, size
}

func (e *entry) checkLimits(list, count ir.Value) {
	e.refuse(e.Is(count, ir.UGT, resources.MaxElements), statusTooLarge,
		"%llu buffers are more than the limit of %u", count, e.I32(resources.MaxElements))
	e.RepeatRolled(count, func(i ir.Value) {
		buffer := e.Element(list, i, bufferBytes)
		e.refuse(e.Is(e.Field(ir.I64, buffer, bufferSize), ir.UGT, maxBufferBytes), statusTooLarge,
			"buffer %u:%u is larger than the limit of %u bytes",
			e.Field(ir.I32, buffer, bufferSet), e.Field(ir.I32, buffer, bufferBinding), e.I32(maxBufferBytes))
	})
}

// find returns the first run of a list's entries that have a set and a binding, and its length.
// Each entry is stride bytes, and starts with those two numbers.
func (e *entry) find(list, count ir.Value, stride int64, set, binding uint32) (first, length ir.Value) {
	run := e.Call(findFunction(e.Module), list, count, e.I64(stride), e.I64(int64(binding)<<32|int64(set)))
	return e.Extract(run, 0), e.Extract(run, 1)
}

func findFunction(m *ir.Module) ir.Value {
	const name = "spv2ir.find"
	if found := m.Lookup(name); found != 0 {
		return found
	}
	b := emit.New(m)
	run := b.StructType(ir.Ptr, ir.I64)
	params := b.Start(name, "noinline nounwind", run, emit.Param{Name: "list", Type: ir.Ptr},
		emit.Param{Name: "count", Type: ir.I64}, emit.Param{Name: "stride", Type: ir.I64}, emit.Param{Name: "key", Type: ir.I64})
	list, count, stride, key := params[0], params[1], params[2], params[3]
	first, length := b.Variable(list), b.Variable(b.I64(0))
	finish := func() { b.Ret(b.Construct(run, b.Get(first), b.Get(length))) }
	b.RepeatRolled(count, func(i ir.Value) {
		entry := b.GEP(ir.I8, list, b.Mul(i, stride))
		matches, started := b.Compare(ir.EQ, b.Load(ir.I64, entry, 4), key), b.Is(b.Get(length), ir.NE, 0)
		b.When(b.And(started, b.Not(matches)), finish)
		b.Store(b.Select(started, b.Get(first), entry), first, 0)
		b.Store(b.Add(b.Get(length), b.Unsigned(matches, ir.I64)), length, 0)
	})
	finish()
	return b.Function()
}

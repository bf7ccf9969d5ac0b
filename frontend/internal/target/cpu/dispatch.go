package cpu

import (
	"github.com/spv2ir/spv2ir/ir"
)

// The C interface, which examples/dispatch/spv2ir.h declares.
const (
	entryName  = "spv2ir_dispatch"
	errorBytes = 512

	bufferSet, bufferBinding, bufferData, bufferSize, bufferBytes = 0, 4, 8, 16, 24
	jobBuffers, jobBufferCount, jobGroups, jobPush, jobPushSize   = 0, 8, 12, 24, 32

	statusDone, statusUnbound, statusOutOfBounds, statusTooLarge = 0, 1, 2, 3
)

// The group is what the shader knows of its dispatch and its workgroup. It ends with a record for each resource.
const (
	groupError, groupEscape, groupBuffers, groupSharedSize = 0, 8, 16, 24
	groupID, groupCounts, groupBufferCount, groupResources = 32, 44, 56, 64

	recordData, recordSize, recordSlot, recordCount, recordBytes = 0, 8, 16, 20, 24
)

const (
	// maxBufferBytes leaves room below 2 GiB for the inactive lanes of a vector.
	maxBufferBytes = 1<<31 - 4096
	// maxSlots is the most buffers that a tagged pointer tells apart.
	maxSlots = 1<<(64-tagShift) - 1
	// jumpBytes is more than any host's jmp_buf needs.
	jumpBytes = 1024
)

func (t *target) groupBytes() int64 {
	return groupResources + recordBytes*int64(len(t.buffers.resources))
}

// defineDispatch makes the C entry point. Its workgroups need scratch bytes of memory, Workgroup variables first.
func (t *target) defineDispatch(workgroup ir.Value, scratch int64) ir.Value {
	b, find := t.b, t.defineFind()
	dispatch := b.NewFunction(entryName, b.FunctionType(ir.I32, ir.Ptr, ir.I64, ir.I64, ir.Ptr), ir.External, ir.C)
	b.AddAttributes(dispatch, "nounwind")
	b.Define(dispatch, "entry")
	t.nameParams("job", "first", "count", "error")
	job, first, count, message := t.param(0), t.param(1), t.param(2), t.param(3)
	group := b.Alloca(b.ArrayType(ir.I8, uint64(t.groupBytes())), 8)
	b.SetName(group, "group")
	set := func(offset int64, x ir.Value) ir.Value {
		b.Store(x, t.at(group, offset), 0)
		return x
	}
	refuse := func(condition ir.Value, status int64, format string, args ...ir.Value) {
		t.when(condition, func() {
			t.printError(message, t.text(format), args...)
			b.Ret(t.i32(status))
		})
	}
	set(groupError, message)
	set(groupSharedSize, t.i64(int64(t.variables.shared.size)))
	list, listed := set(groupBuffers, t.field(t.common, job, jobBuffers)), set(groupBufferCount, t.field(ir.I32, job, jobBufferCount))
	var counts [3]ir.Value
	for k := range int64(3) {
		counts[k] = b.Resize(set(groupCounts+4*k, t.field(ir.I32, job, jobGroups+4*k)), ir.I64, false)
	}
	refuse(b.Compare(ir.UGT, listed, t.i32(maxSlots)), statusTooLarge, "%u buffers are more than the limit of %u", listed, t.i32(maxSlots))
	t.repeat(listed, func(i ir.Value) {
		refuse(b.Compare(ir.UGT, t.listed(ir.I64, list, i, bufferSize), t.i64(maxBufferBytes)), statusTooLarge,
			"buffer %u:%u is larger than the limit of %u bytes", t.listed(ir.I32, list, i, bufferSet), t.listed(ir.I32, list, i, bufferBinding), t.i32(maxBufferBytes))
	})
	for _, r := range t.buffers.resources {
		if r.push {
			set(r.record+recordData, t.field(t.common, job, jobPush))
			size := set(r.record+recordSize, b.Math("llvm.umin", t.field(ir.I64, job, jobPushSize), t.i64(maxBufferBytes)))
			refuse(b.Compare(ir.EQ, size, t.i64(0)), statusUnbound, "the shader uses push constants, but none are given")
			continue
		}
		bound := b.Call(find, list, listed, t.i64(int64(r.binding)<<32|int64(r.set)), t.at(group, r.record))
		format := "the shader uses " + t.describe(r) + ", which is not bound"
		if r.array {
			format = "the shader uses the array " + t.describe(r) + ", whose element %u is not bound"
		}
		refuse(b.Compare(ir.ULT, bound, t.i32(r.elements)), statusUnbound, format, bound)
	}

	memory := b.Zero(ir.Ptr)
	if scratch > 0 {
		memory = b.Call(t.libc("aligned_alloc", "", ir.Ptr, ir.I64, ir.I64), t.i64(scratchAlign), t.i64(scratch))
		refuse(b.Compare(ir.EQ, memory, b.Zero(ir.Ptr)), statusTooLarge, "there is no memory for the %llu bytes of a workgroup", t.i64(scratch))
	}
	leave := func(status int64) {
		if scratch > 0 {
			b.Call(t.libc("free", "", ir.Void, ir.Ptr), memory)
		}
		b.Ret(t.i32(status))
	}
	if t.check != 0 {
		jumped := b.Call(t.libc("_setjmp", "returns_twice", ir.I32, ir.Ptr), set(groupEscape, b.Alloca(b.ArrayType(ir.I8, jumpBytes), 16)))
		t.when(b.Compare(ir.NE, jumped, t.i32(0)), func() { leave(statusOutOfBounds) })
	}
	// Workgroups past the dispatch's last do not exist.
	total := b.Binary(ir.OpMul, b.Binary(ir.OpMul, counts[0], counts[1]), counts[2])
	t.repeat(b.Math("llvm.umin", count, b.Math("llvm.usub.sat", total, first)), func(i ir.Value) {
		number := b.Binary(ir.OpAdd, first, i)
		for k := range int64(3) {
			set(groupID+4*k, b.Resize(b.Binary(ir.OpURem, number, counts[k]), ir.I32, false))
			number = b.Binary(ir.OpUDiv, number, counts[k])
		}
		b.Call(workgroup, b.Cast(ir.OpAddrSpaceCast, group, t.common), b.Cast(ir.OpAddrSpaceCast, memory, t.common), t.at(memory, t.sharedBytes()))
	})
	leave(statusDone)
	return dispatch
}

// defineFind makes the function that fills a resource's record from the first run of buffers
// that have its set and binding. It returns the length of that run.
func (t *target) defineFind() ir.Value {
	b := t.b
	find := t.define("spv2ir.find", "noinline nounwind", ir.I32, t.common, ir.I32, ir.I64, ir.Ptr)
	t.nameParams("buffers", "count", "key", "record")
	list, key, record := t.param(0), t.param(2), t.param(3)
	count := t.at(record, recordCount)
	b.Store(t.i32(0), count, 0)
	t.repeat(t.param(1), func(i ir.Value) {
		found := b.Load(ir.I32, count, 0)
		matches, isFirst := b.Compare(ir.EQ, t.listed(ir.I64, list, i, bufferSet), key), b.Compare(ir.EQ, found, t.i32(0))
		t.when(b.Binary(ir.OpAnd, matches, isFirst), func() {
			b.Store(t.listed(t.common, list, i, bufferData), t.at(record, recordData), 0)
			b.Store(t.listed(ir.I64, list, i, bufferSize), t.at(record, recordSize), 0)
			b.Store(i, t.at(record, recordSlot), 0)
		})
		t.when(t.l.Not(b.Binary(ir.OpOr, matches, isFirst)), func() { b.Ret(found) })
		b.Store(b.Binary(ir.OpAdd, found, b.Resize(matches, ir.I32, false)), count, 0)
	})
	b.Ret(b.Load(ir.I32, count, 0))
	return find
}

// define starts an internal function.
func (t *target) define(name, attributes string, result ir.Type, params ...ir.Type) ir.Value {
	f := t.b.NewFunction(name, t.b.FunctionType(result, params...), ir.Internal, ir.C)
	t.b.AddAttributes(f, attributes)
	t.l.Define(f, "entry")
	return f
}

func (t *target) nameParams(names ...string) {
	for i, name := range names {
		t.b.SetName(t.param(i), name)
	}
}

func (t *target) libc(name, attributes string, result ir.Type, params ...ir.Type) ir.Value {
	f := t.b.Lookup(name)
	if f == 0 {
		f = t.b.NewFunction(name, t.b.FunctionType(result, params...), ir.External, ir.C)
		t.b.AddAttributes(f, attributes)
	}
	return f
}

// counter returns a variable that holds zero.
func (t *target) counter(typ ir.Type) ir.Value {
	variable := t.b.Alloca(typ, 0)
	t.b.Store(t.b.Zero(typ), variable, 0)
	return variable
}

// when emits body, which may end its block, under a condition.
func (t *target) when(condition ir.Value, body func()) {
	b := t.b
	then, after := b.NewBlock(""), b.NewBlock("")
	b.CondBr(condition, then, after)
	b.SetBlock(then)
	if body(); b.Terminator(b.Block()) == 0 {
		b.Br(after)
	}
	b.SetBlock(after)
}

// repeat emits a loop that runs body with each number below count. Unrolling it would only cost compile time.
func (t *target) repeat(count ir.Value, body func(i ir.Value)) {
	b, typ := t.b, t.b.TypeOf(count)
	if count == b.Int(typ, 1) {
		body(b.Zero(typ))
		return
	}
	before, header := b.Block(), b.NewBlock("next")
	b.Br(header)
	b.SetBlock(header)
	i := b.Phi(typ)
	t.when(b.Compare(ir.ULT, i, count), func() {
		body(i)
		next := b.Binary(ir.OpAdd, i, b.Int(typ, 1))
		b.AddFlags(next, ir.NoUnsignedWrap)
		b.SetOperands(i, b.Zero(typ), before, next, b.Block())
		loop := b.NewNode(true)
		b.SetTuple(loop, loop, b.Tuple(b.MetaString("llvm.loop.unroll.disable")))
		b.Attach(b.Br(header), "llvm.loop", loop)
	})
}

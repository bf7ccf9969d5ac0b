package cpu

// This file makes the C entry point. It checks the job, fills the group, and runs a range of workgroups.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/frames"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/variables"
	"github.com/spv2ir/spv2ir/ir"
)

// jumpBytes is more than any host's jmp_buf needs.
const jumpBytes = 1024

// entry emits a C entry point.
type entry struct {
	emit.Builder
	*target
	unit                *pass.Unit
	job, message, group ir.Value
	work                ir.Value // of a draw
	// scratch is the memory of one workgroup: its Workgroup variables, and from sharedBytes on, its frames.
	scratch, sharedBytes ir.Value
}

// dispatch expects that every parameter of the unit's function is an argument's or has a source.
// It leaves the C entry point as the one external function.
func (t *target) dispatch(u *pass.Unit) {
	t.sourceArguments(u)
	workgroup := t.defineWorkgroup(u)
	e := entry{Builder: emit.New(u.Module), target: t, unit: u}
	var first, count ir.Value
	var counts []ir.Value // of workgroups, in each dimension
	if isDrawn(u) {
		first, count = e.I64(0), e.beginDraw()
	} else {
		first, count, counts = e.beginDispatch()
	}
	e.bindArguments()
	e.allocate()
	e.catchFailures()
	e.RepeatRolled(count, func(i ir.Value) {
		e.setGroupID(e.Add(first, i), counts)
		if !e.IsZero(e.sharedBytes) { // so that no result depends on which workgroup ran before
			variables.Clear(e.Builder, e.scratch, e.sharedBytes)
		}
		e.Call(workgroup, e.group, e.scratch, e.GEP(ir.I8, e.scratch, e.sharedBytes))
	})
	e.leave(statusDone)
	edit.Tidy(u.Module, e.Function())
}

// beginDispatch starts the entry point of a compute shader or a kernel. It returns the range of workgroups to run.
func (e *entry) beginDispatch() (first, count ir.Value, counts []ir.Value) {
	e.unit.Symbol = EntryName
	params := e.Export(EntryName, ir.I32, emit.Param{Name: "job", Type: ir.Ptr},
		emit.Param{Name: "first", Type: ir.I64},
		emit.Param{Name: "count", Type: ir.I64}, emit.Param{Name: "error", Type: ir.Ptr})
	first, count = params[1], params[2]
	e.begin(params[0], params[3])
	shape := e.readShape()
	// Workgroups past the dispatch's last do not exist.
	total := e.Mul(e.Mul(shape[0], shape[1]), shape[2])
	return first, e.Math("llvm.umin", count, e.Math("llvm.usub.sat", total, first)), shape[:]
}

// setGroupID takes a workgroup's number apart. In a draw, which has no counts, all of it is x.
func (e *entry) setGroupID(number ir.Value, counts []ir.Value) {
	if counts == nil {
		e.SetField(e.Unsigned(number, ir.I32), e.group, groupID)
	}
	for k, n := range counts {
		e.SetField(e.Unsigned(e.Binary(ir.OpURem, number, n), ir.I32), e.group, groupID+4*int64(k))
		number = e.Div(number, n)
	}
}

func (e *entry) begin(job, message ir.Value) {
	e.job, e.message, e.scratch = job, message, e.Zero(ir.Ptr)
	e.group = e.Named("group", e.Alloca(e.ArrayType(ir.I8, uint64(recordOf(len(e.unit.Bindings)))), 8))
	e.SetField(message, e.group, groupError)
}

// refuse returns a status, with a message, if a condition holds.
func (e *entry) refuse(condition ir.Value, status int64, format string, args ...ir.Value) {
	e.When(condition, func() {
		printTo(e.Builder, e.message, e.Text(format), args...)
		e.leave(status)
	})
}

func (e *entry) leave(status int64) {
	if !e.IsZero(e.scratch) {
		e.External("free", "", ir.Void, e.scratch)
	}
	e.Ret(e.I32(status))
}

// readShape copies the sizes of the dispatch to the group, and returns the counts of workgroups as i64.
func (e *entry) readShape() (counts [3]ir.Value) {
	for k := range int64(3) {
		counts[k] = e.Unsigned(e.SetField(e.Field(ir.I32, e.job, jobGroups+4*k), e.group, groupCounts+4*k), ir.I64)
		e.SetField(e.I32(e.unit.Size[k]), e.group, groupSize+4*k)
		e.SetField(e.I64(0), e.group, groupOffset+8*k)
	}
	if e.unit.IsKernel() {
		e.readLaunch()
	}
	return counts
}

// readLaunch reads the part of the job that only a kernel has.
func (e *entry) readLaunch() {
	e.SetField(e.Field(ir.I32, e.job, jobDimensions), e.group, groupDimensions)
	var size []ir.Value
	invocations, differs := e.I64(1), e.Bool(false)
	for k := range int64(3) {
		e.SetField(e.Field(ir.I64, e.job, jobGlobalOffset+8*k), e.group, groupOffset+8*k)
		size = append(size, e.SetField(e.Field(ir.I32, e.job, jobGroupSize+4*k), e.group, groupSize+4*k))
		invocations = e.Mul(invocations, e.Unsigned(e.Math("llvm.umin", size[k], e.I32(maxInvocations+1)), ir.I64))
		differs = e.Or(differs, e.Is(size[k], ir.NE, e.unit.Size[k]))
	}
	if want := e.unit.Size; want[0] != 0 {
		format := fmt.Sprintf("the kernel needs workgroups of %d x %d x %d, not %%u x %%u x %%u",
			want[0], want[1], want[2])
		e.refuse(differs, statusUnbound, format, size...)
		return
	}
	e.refuse(e.Is(invocations, ir.EQ, 0), statusUnbound, "the job gives no size for the kernel's workgroups")
	e.refuse(e.Is(invocations, ir.UGT, maxInvocations), statusTooLarge,
		fmt.Sprintf("a workgroup of %%u x %%u x %%u is larger than the limit of %d", maxInvocations), size...)
}

func (e *entry) roundUp(bytes ir.Value) ir.Value {
	if n, known := e.IntValue(bytes); known {
		return e.I64((n + frames.Align - 1) &^ (frames.Align - 1))
	}
	return e.With(ir.OpAnd, e.With(ir.OpAdd, bytes, frames.Align-1), -frames.Align)
}

func (e *entry) allocate() {
	const maxFrame = 1 << 44 // no memory is that large, and no count of turns makes it overflow
	e.sharedBytes = e.roundUp(e.shared.size(e.unit, e.Builder, e.group))
	locals := map[int]ir.Value{} // where each of a kernel's local arguments starts
	for i, a := range e.unit.Bindings {
		if a.Kind == pass.Local {
			locals[i] = e.sharedBytes
			e.sharedBytes = e.Add(e.sharedBytes,
				e.roundUp(e.With(ir.OpAdd, e.Field(ir.I64, e.group, recordOf(i)+recordSize), 1)))
		}
	}
	frameBytes := e.I64(int64(min(e.frame.Size, maxFrame)))
	if e.frame.Waits {
		frameBytes = e.Mul(frameBytes, e.Unsigned(e.turns(e.unit, e.Builder, e.group), ir.I64))
	}
	bytes := e.Add(e.sharedBytes, frameBytes)
	if e.IsZero(bytes) {
		return
	}
	scratch := e.External("aligned_alloc", "", ir.Ptr, e.I64(frames.Align), bytes)
	e.refuse(e.Compare(ir.EQ, scratch, e.Zero(ir.Ptr)), statusTooLarge,
		"there is no memory for the %llu bytes of a workgroup", bytes)
	e.scratch = scratch
	for _, i := range slices.Sorted(maps.Keys(locals)) {
		e.SetField(e.GEP(ir.I8, scratch, locals[i]), e.group, recordOf(i)+recordData)
	}
}

// catchFailures is where a check that fails comes back to.
func (e *entry) catchFailures() {
	if e.Lookup(reportName) == 0 {
		return
	}
	escape := e.SetField(e.Alloca(e.ArrayType(ir.I8, jumpBytes), 16), e.group, groupEscape)
	jumped := e.External("_setjmp", "returns_twice", ir.I32, escape)
	e.When(e.Is(jumped, ir.NE, 0), func() { e.leave(statusOutOfBounds) })
}

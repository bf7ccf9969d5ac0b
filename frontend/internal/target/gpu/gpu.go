// Package gpu has the list of passes that the GPU targets share, and those passes in it that only GPUs need.
// A [Machine] says all that differs between them. docs/gpu.md describes the result.
package gpu

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/barriers"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/bounds"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/cleanup"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/clock"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/generic"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/inline"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/library"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/masks"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/matrices"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/narrow"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/opencl"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/partitions"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/resources"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/variables"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/workgroups"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Machine is one processor of one vendor.
type Machine struct {
	Vendor
	CPU, Triple string
	Convention  ir.Convention
	Wave        int      // its lanes
	MaxSize     [3]int64 // of a workgroup
	MaxShared   uint64   // bytes of Workgroup variables
	MaxOwn      uint64   // bytes of an invocation's variables
	// Scopes has its names for the portable IR's synchronisation scopes.
	Scopes map[string]string
	// Own has the passes that only it needs. They run while pointers still have the portable IR's address spaces.
	Own []pass.Pass
}

// Vendor emits the instructions that each GPU has in its own way. A mask is an i64 of the lanes that take part.
type Vendor interface {
	// Position answers the marker LocalID, GroupID, GroupCount or GroupSize, in a dimension.
	Position(b emit.Builder, marker pass.Marker, k int) ir.Value
	// Vote returns, as an i64, the lanes in which a condition holds.
	Vote(b emit.Builder, mask, condition ir.Value) ir.Value
	// Shuffle returns an i32 as a lane of the wave has it.
	Shuffle(b emit.Builder, mask, x, lane ir.Value) ir.Value
	SyncWave(b emit.Builder, mask ir.Value)
	SyncWorkgroup(b emit.Builder)

	// Approximate returns what the hardware's own instruction gives for sin, cos, exp2, log2, sqrt, rsqrt or div
	// of floats.
	Approximate(b emit.Builder, function string, args ...ir.Value) ir.Value
	// Symbol returns the name of a function in its math library, for float or for double.
	Symbol(function string, t ir.Type) string

	// Space returns the address space of a storage class.
	Space(class spirv.StorageClass) uint32
	// IsIn tests whether a generic pointer leads into Workgroup memory, or into Function memory.
	IsIn(b emit.Builder, pointer ir.Value, class spirv.StorageClass) ir.Value
	// ByValue returns the class through which a kernel reads a struct that it is passed, and the attribute for that.
	ByValue() (class spirv.StorageClass, attribute string)
	// Describe tells the back end the size of a kernel's workgroups, which is zeros if only the launch knows.
	Describe(m *ir.Module, kernel ir.Value, size [3]int64)
}

const maxInvocations = 1024

// Passes returns the passes of a machine's target.
func (m *Machine) Passes() []pass.Pass {
	return slices.Concat([]pass.Pass{
		{Name: "machine", Run: m.fit},
		inline.All,
		cleanup.Prune,
		{Name: "no-variables", Run: cleanup.DebugRecords},
		variables.Localize,
		builtins.Compute,
		opencl.Expand,
		variables.Promote,
		matrices.Spread,
		narrow.Expand,
		resources.ToArguments,
		bounds.Lengths,
		barriers.Expand,
		clock.Read(clock.Steady),
		partitions.Expand,
		subgroups.Expand,
		workgroups.Expand,
		workgroups.Events,
		generic.Expand(func(*pass.Unit) generic.Test { return askForClass }),
		cleanup.Leftovers,
		narrow.BFloats,
		bounds.Check,
		barriers.Meet,
		{Name: "clear-shared", Run: m.prepareShared},
		{Name: "math", Run: m.math},
		{Name: "masks", Run: func(u *pass.Unit) { masks.Schedule(u, m.Wave) }},
		{Name: "waves", Run: m.exchange},
		{Name: "faults", Run: recordFaults},
		{Name: "kernel", Run: m.defineKernel},
		{Name: "intrinsics", Run: m.intrinsics},
	}, m.Own, []pass.Pass{
		library.Link(m.Symbol),
		spaces.Map(m.Space),
		{Name: "classes", Run: m.answerClasses},
		cleanup.Strip,
	})
}

// fit refuses an entry point that the machine cannot run, and gives the module the machine's triple.
// The data layout is left to opt, since it differs between LLVM's versions.
func (m *Machine) fit(u *pass.Unit) {
	u.SubgroupSize = cmp.Or(u.SubgroupSize, m.Wave)
	u.Table = addressesThenSizes
	if stage := u.EntryPoint.Stage; stage != "GLCompute" && stage != "Kernel" {
		u.Refuse("takes only GLCompute shaders and kernels, and %q is a %s entry point", u.EntryPoint.Name, stage)
	}
	u.NeedSubgroupSize(m.Wave)
	u.NeedWorkgroup(maxInvocations)
	for k, most := range m.MaxSize {
		if u.Size[k] > most {
			u.Refuse("takes workgroups of up to %d in %c on %s, not %d", most, "xyz"[k], m.CPU, u.Size[k])
		}
	}
	u.Retarget(m.Triple, "")
}

// addressesThenSizes is a table of count addresses, and then count sizes.
var addressesThenSizes = pass.Table{
	Address: func(b emit.Builder, table, _, i ir.Value) ir.Value { return b.Element(table, i, 8) },
	Size:    func(b emit.Builder, table, count, i ir.Value) ir.Value { return b.Element(table, b.Add(count, i), 8) },
}

// intrinsics replaces the markers that are one instruction of the machine, and renames the scopes of atomics.
func (m *Machine) intrinsics(u *pass.Unit) {
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		for _, marker := range [...]pass.Marker{pass.LocalID, pass.GroupID, pass.GroupCount, pass.GroupSize} {
			if marker.Is(u.Module, v) {
				k, _ := b.IntValue(b.Arguments(v)[0])
				return m.Position(b, marker, int(k))
			}
		}
		switch scope := b.SyncScope(v); {
		case pass.WorkgroupBarrier.Is(u.Module, v):
			m.SyncWorkgroup(b)
			return 0
		case b.Op(v) == ir.OpFence && scope == "singlethread":
			return 0
		case b.Ordering(v) != ir.NotAtomic:
			b.SetAtomic(v, b.Ordering(v), m.Scopes[scope])
		}
		return v
	})
}

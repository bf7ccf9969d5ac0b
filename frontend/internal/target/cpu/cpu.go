// Package cpu is the target whose IR runs on the host. docs/cpu.md describes its C entry point.
//
// One thread runs a whole workgroup. The passes that all targets share leave the code of one invocation. This
// package decides how many invocations run that code at once, and wraps it in the loops of a dispatch.
package cpu

import (
	"cmp"
	"runtime"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/barriers"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/bounds"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/cleanup"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/clock"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/elementary"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/frames"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/generic"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/images"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/inline"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/library"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/matrices"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/narrow"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/opencl"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/partitions"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/quads"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/resources"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/stages"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/variables"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/workgroups"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// The sizes of a subgroup. A ballot has 128 bits.
const (
	DefaultSubgroupSize = 8
	MaxSubgroupSize     = 128
)

const maxInvocations = 1 << 16

// target is what the passes of this package tell each other.
type target struct {
	width  int // the invocations that run at once; 0 if each runs alone
	frame  frames.Frame
	shared sharedMemory
	// sources says where each parameter of the unit's function gets its value.
	sources map[ir.Value]source
	params  map[source]ir.Value
}

// Passes returns the target's passes, for one unit.
func Passes() []pass.Pass {
	t := &target{sources: map[ir.Value]source{}, params: map[source]ir.Value{}}
	return []pass.Pass{
		{Name: "host", Run: host},
		inline.All,
		cleanup.Prune,
		variables.Localize,
		stages.Connect,
		builtins.Compute,
		variables.Describe,
		opencl.Expand,
		variables.Promote,
		matrices.Spread,
		narrow.Expand,
		images.Expand,
		quads.Expand,
		resources.ToArguments,
		bounds.Lengths,
		barriers.Expand,
		clock.Read(clock.Cycles),
		partitions.Expand,
		subgroups.Expand,
		workgroups.Expand,
		workgroups.Events,
		generic.Expand(generic.ByAddress),
		{Name: "print", Run: printMessages},
		cleanup.Leftovers,
		narrow.BFloats,
		bounds.Check,
		{Name: "place", Run: placeInDraw},
		barriers.Meet,
		elementary.Expand,
		library.Link(library.InC),
		{Name: "one-thread", Run: oneThread},
		{Name: "shared", Run: t.placeShared},
		spaces.Map(func(spirv.StorageClass) uint32 { return 0 }),
		{Name: "scalars", Run: splitScalars},
		{Name: "lanes", Run: t.placeInvocations},
		{Name: "simd", Run: t.widen},
		{Name: "frames", Run: t.splitFrames},
		{Name: "report", Run: t.report},
		{Name: "dispatch", Run: t.dispatch},
		cleanup.Strip,
	}
}

var hosts = [...]struct{ os, arch, triple, dataLayout string }{
	{
		"linux", "amd64", "x86_64-unknown-linux-gnu",
		"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	},
	{"linux", "arm64", "aarch64-unknown-linux-gnu", "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"},
	{
		"darwin", "amd64", "x86_64-apple-macosx",
		"e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	},
	{"darwin", "arm64", "arm64-apple-macosx", "e-m:o-i64:64-i128:128-n32:64-S128-Fn32"},
}

// host refuses an entry point that the CPU cannot run, and gives the module the host's triple and data layout.
func host(u *pass.Unit) {
	u.SubgroupSize = cmp.Or(u.SubgroupSize, DefaultSubgroupSize)
	u.Table = jobTable
	u.NeedSubgroupSize(MaxSubgroupSize)
	switch stage := u.EntryPoint.Stage; {
	case isDrawn(u):
		u.Size = [3]int64{drawStages[stage].invocations, 1, 1}
	case stage == "GLCompute" || stage == "Kernel":
		u.NeedWorkgroup(maxInvocations)
	default:
		u.Refuse("runs only GLCompute, Vertex and Fragment shaders and kernels, and %q is a %s entry point",
			u.EntryPoint.Name, stage)
	}
	for _, host := range hosts {
		if host.os == runtime.GOOS && host.arch == runtime.GOARCH {
			u.Retarget(host.triple, host.dataLayout)
			return
		}
	}
	u.Refuse("needs Linux or macOS on amd64 or arm64, and this is %s on %s", runtime.GOOS, runtime.GOARCH)
}

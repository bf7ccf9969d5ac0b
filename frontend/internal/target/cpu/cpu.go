// Package cpu is the target that runs a compute shader on the host. docs/cpu.md describes its IR.
//
// Lowering writes the code of one invocation, with calls that mark barriers and subgroup
// operations. Finish then widens that code where lanes must, or should, run in lockstep
// (package simd), splits it at barriers (package resume), and wraps it in the loops of a dispatch.
package cpu

import (
	"math/bits"
	"runtime"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/layout"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/simd"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Options are the choices that only this target has.
type Options struct {
	SubgroupSize int // a power of two up to MaxSubgroupSize; 0 is DefaultSubgroupSize
	Unchecked    bool
}

// The sizes of a subgroup. A ballot has 128 bits.
const (
	DefaultSubgroupSize = 8
	MaxSubgroupSize     = 128
)

const maxInvocations = 1 << 16

// The parameters that come first in every function of the shader.
const (
	groupParam   = iota // the dispatch and the workgroup: see the group* offsets
	sharedParam         // the Workgroup variables
	privateParam        // the Private variables
	localIDParam        // x, then y and z
)

type target struct {
	Options
	l       *lower.Lowerer
	b       *ir.Builder
	layouts *layout.Layouts
	common  ir.Type // a pointer to memory that invocations have in common

	size        [3]int64 // of a workgroup
	invocations int64

	variables variables
	buffers   buffers
	check     ir.Value // the function that reports an access out of bounds, once one is checked
	texts     map[string]ir.Value

	barrier     ir.Value
	lockstep    bool // the shader works across subgroups
	merges      map[ir.Value]ir.Value
	markers     map[marker]ir.Value
	collectives map[ir.Value]simd.Collective
}

// New returns the target for one module. Lowering must be given an entry point.
func New(options Options) lower.Target {
	if options.SubgroupSize == 0 {
		options.SubgroupSize = DefaultSubgroupSize
	}
	return &target{
		Options: options, texts: map[string]ir.Value{}, merges: map[ir.Value]ir.Value{},
		markers: map[marker]ir.Value{}, collectives: map[ir.Value]simd.Collective{},
	}
}

var hosts = [...]struct{ os, arch, triple, dataLayout string }{
	{"linux", "amd64", "x86_64-unknown-linux-gnu", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
	{"linux", "arm64", "aarch64-unknown-linux-gnu", "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"},
	{"darwin", "amd64", "x86_64-apple-macosx", "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
	{"darwin", "arm64", "arm64-apple-macosx", "e-m:o-i64:64-i128:128-n32:64-S128-Fn32"},
}

func (t *target) Begin(l *lower.Lowerer) lower.ABI {
	t.l, t.b, t.layouts, t.common = l, l.B, layout.New(l.B.Module), l.B.PointerType(simd.SharedSpace)
	for _, host := range hosts {
		if host.os == runtime.GOOS && host.arch == runtime.GOARCH {
			t.b.Triple, t.b.DataLayout = host.triple, host.dataLayout
		}
	}
	switch {
	case t.b.Triple == "":
		l.Unsupported("the cpu target needs Linux or macOS on amd64 or arm64, and this is %s on %s", runtime.GOOS, runtime.GOARCH)
	case l.Entry.Stage != typed.Compute:
		l.Unsupported("the cpu target runs only GLCompute shaders, and %q is a %v entry point", l.Entry.Name, l.Entry.Model)
	case l.M.Addressing == spirv.AddressingModelPhysical32 || l.M.Addressing == spirv.AddressingModelPhysical64:
		l.Unsupported("the cpu target has no %v addressing", l.M.Addressing)
	}
	for i, types := 0, l.M.Types(); i < len(types); i++ {
		if types[i].Op == spirv.OpTypeUntypedPointerKHR && t.AddressSpace(types[i].Storage) == 0 {
			l.Unsupported("the cpu target has no untyped pointers into %v memory", types[i].Storage)
		}
	}
	t.readModes()
	t.buffers.tagged = losesRoot(l.M)
	return lower.ABI{
		Convention: ir.C, Closed: true, Guarded: true,
		HiddenParams: []ir.Type{t.common, t.common, ir.Ptr, ir.I32, ir.I32, ir.I32},
	}
}

func (t *target) readModes() {
	size, at := t.l.M.WorkgroupSize(t.l.Entry)
	if at == nil {
		t.l.Unsupported("the cpu target needs the size of a workgroup, and %q gives none", t.l.Entry.Name)
	}
	t.invocations = 1
	for k, n := range size {
		t.size[k] = int64(min(n, maxInvocations+1))
		t.invocations *= t.size[k]
	}
	if t.invocations == 0 || t.invocations > maxInvocations {
		t.l.Unsupported("the cpu target takes workgroups of 1 to %d invocations, not %d × %d × %d", maxInvocations, size[0], size[1], size[2])
	}
	for _, mode := range t.l.Entry.Modes {
		if mode.Kind == spirv.ExecutionModeDenormFlushToZero || mode.Kind == spirv.ExecutionModeRoundingModeRTZ {
			t.l.Unsupported("the cpu target keeps denormals and rounds to nearest, so it cannot honour %v", mode.Kind)
		}
	}
}

// AddressSpace tells package simd whether each invocation has its own memory. To the host all are the same.
func (t *target) AddressSpace(class spirv.StorageClass) uint32 {
	if class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate || class == spirv.StorageClassInput {
		return 0
	}
	return simd.SharedSpace
}

func (t *target) Global(*lower.Inst) ir.Value { return 0 }

func (t *target) Loop(header, merge ir.Value) { t.merges[header] = merge }

func (t *target) Instruction(in *lower.Inst) bool {
	switch {
	case in.IsExtInst():
		return false
	case in.Op == spirv.OpControlBarrier:
		t.fence(in.Arg(1), in.Arg(2))
		t.controlBarrier(t.scope(in.Arg(0)))
	case in.Op == spirv.OpMemoryBarrier:
		t.fence(in.Arg(0), in.Arg(1))
	default:
		return t.subgroup(in)
	}
	return true
}

func (t *target) scope(id lower.ID) spirv.Scope {
	scope, known := t.l.M.Specialized(id)
	if !known {
		t.l.Unsupported("the cpu target needs the scope of %v to be a constant", t.l.At().Op)
	}
	return spirv.Scope(scope)
}

// fence orders memory between threads. One thread runs a whole workgroup, which so needs none.
func (t *target) fence(scope, semantics lower.ID) {
	switch t.scope(scope) {
	case spirv.ScopeWorkgroup, spirv.ScopeSubgroup, spirv.ScopeInvocation:
	default:
		if ordering := t.l.Ordering(semantics); ordering != ir.Monotonic {
			t.b.Fence(ordering, "")
		}
	}
}

func (t *target) controlBarrier(scope spirv.Scope) {
	switch {
	case scope == spirv.ScopeSubgroup:
		t.lockstep = true
	case scope != spirv.ScopeWorkgroup && scope != spirv.ScopeInvocation:
		t.l.Unsupported("the cpu target has no barrier of scope %v", scope)
	case scope == spirv.ScopeWorkgroup && t.invocations > 1:
		if t.barrier == 0 {
			t.barrier = t.b.NewFunction("spv2ir.barrier", t.b.FunctionType(ir.Void), ir.External, ir.C)
		}
		t.b.Call(t.barrier)
	}
}

func (t *target) param(i int) ir.Value { return t.b.Operands(t.b.Function())[i] }

func (t *target) i32(n int64) ir.Value { return t.b.Int(ir.I32, n) }
func (t *target) i64(n int64) ir.Value { return t.b.Int(ir.I64, n) }

func (t *target) at(base ir.Value, offset int64) ir.Value {
	if offset == 0 {
		return base
	}
	return t.b.GEP(ir.I8, base, t.i64(offset))
}

// field loads a member of a C struct.
func (t *target) field(typ ir.Type, base ir.Value, offset int64) ir.Value {
	return t.b.Load(typ, t.at(base, offset), 0)
}

// multiplyAdd returns x × n + y.
func (t *target) multiplyAdd(x ir.Value, n int64, y ir.Value) ir.Value {
	return t.b.Binary(ir.OpAdd, t.b.Binary(ir.OpMul, x, t.b.Int(t.b.TypeOf(x), n)), y)
}

func log2(n int) int64 { return int64(bits.TrailingZeros(uint(n))) }

// Package nvptx is the target for NVIDIA's GPUs. Package gpu has its list of passes.
package nvptx

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/library"
	"github.com/spv2ir/spv2ir/frontend/internal/target/gpu"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// DefaultCPU is the processor that is taken if none is named.
const DefaultCPU = "sm_80"

// CPUs lists the processors. Those before sm_70 lack the scopes and orderings of atomics.
func CPUs() []string {
	return []string{
		"sm_70", "sm_72", "sm_75", "sm_80", "sm_86", "sm_87", "sm_89", "sm_90",
		"sm_100", "sm_101", "sm_103", "sm_110", "sm_120", "sm_121",
	}
}

// Machine returns a processor, or nil if there is none of that name.
func Machine(cpu string) *gpu.Machine {
	if !slices.Contains(CPUs(), cpu) {
		return nil
	}
	return &gpu.Machine{
		Vendor: vendor{}, CPU: cpu, Triple: "nvptx64-nvidia-cuda", Convention: ir.PTXKernel,
		Wave: 32, MaxSize: [3]int64{1024, 1024, 64}, MaxShared: 48 << 10, MaxOwn: 512 << 10,
		Scopes: map[string]string{"device": "device", "workgroup": "block", "subgroup": "block", "singlethread": "block"},
		Own: []pass.Pass{
			{Name: "fences", Run: fenceAtomics},
			{Name: "remainders", Run: exactRemainders},
			{Name: "initializers", Run: padInitializers, Once: true},
		},
	}
}

type vendor struct{}

func (vendor) Position(b emit.Builder, marker pass.Marker, k int) ir.Value {
	register := map[pass.Marker]string{
		pass.LocalID: "tid", pass.GroupSize: "ntid", pass.GroupID: "ctaid", pass.GroupCount: "nctaid",
	}[marker]
	return b.Intrinsic(fmt.Sprintf("llvm.nvvm.read.ptx.sreg.%s.%c", register, "xyz"[k]), nil, ir.I32)
}

func (vendor) Vote(b emit.Builder, mask, condition ir.Value) ir.Value {
	return b.Unsigned(b.Intrinsic("llvm.nvvm.vote.ballot.sync", nil, ir.I32, b.Unsigned(mask, ir.I32), condition),
		ir.I64)
}

func (vendor) Shuffle(b emit.Builder, mask, x, lane ir.Value) ir.Value {
	const lastLane = 31
	return b.Intrinsic("llvm.nvvm.shfl.sync.idx.i32", nil, ir.I32, b.Unsigned(mask, ir.I32), x, lane, b.I32(lastLane))
}

func (vendor) SyncWave(b emit.Builder, mask ir.Value) {
	b.Intrinsic("llvm.nvvm.bar.warp.sync", nil, ir.Void, b.Unsigned(mask, ir.I32))
}

// SyncWorkgroup takes the barrier that lets the lanes of a warp come to it apart.
func (vendor) SyncWorkgroup(b emit.Builder) {
	b.Intrinsic("llvm.nvvm.barrier.cta.sync.all", nil, ir.Void, b.I32(0))
}

func (vendor) Approximate(b emit.Builder, function string, args ...ir.Value) ir.Value {
	intrinsic := map[string]string{
		"sin": "sin.approx.f", "cos": "cos.approx.f", "exp2": "ex2.approx.f32", "log2": "lg2.approx.f",
		"sqrt": "sqrt.approx.f", "rsqrt": "rsqrt.approx.f", "div": "div.full",
	}[function]
	return b.Intrinsic("llvm.nvvm."+intrinsic, nil, ir.Float, args...)
}

func (vendor) Symbol(function string, t ir.Type) string { return "__nv_" + library.InC(function, t) }

// Space keeps constants in global memory, since the constant bank has only 64 KiB and no place for a kernel's pointer.
func (vendor) Space(class spirv.StorageClass) uint32 {
	const generic, global, shared = 0, 1, 3
	switch class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput, spirv.StorageClassGeneric,
		spirv.StorageClassPushConstant, spirv.StorageClassCodeSectionINTEL:
		return generic
	case spirv.StorageClassWorkgroup:
		return shared
	}
	return global
}

func (vendor) IsIn(b emit.Builder, pointer ir.Value, class spirv.StorageClass) ir.Value {
	if class == spirv.StorageClassWorkgroup {
		return b.Intrinsic("llvm.nvvm.isspacep.shared", nil, ir.I1, pointer)
	}
	return b.Intrinsic("llvm.nvvm.isspacep.local", nil, ir.I1, pointer)
}

func (vendor) ByValue() (spirv.StorageClass, string) { return spirv.StorageClassPushConstant, "byval" }

func (vendor) Describe(m *ir.Module, kernel ir.Value, size [3]int64) {
	if size[0] != 0 {
		m.AddAttributes(kernel, ir.StringAttribute("nvvm.reqntid", fmt.Sprintf("%d,%d,%d", size[0], size[1], size[2])))
	}
}

// fenceAtomics puts the ordering of each atomicrmw in fences around it, because the back end drops it.
func fenceAtomics(u *pass.Unit) {
	u.Walk(func(b emit.Builder, r *ir.Rewriter, v ir.Value) ir.Value {
		ordering, scope := b.Ordering(v), b.SyncScope(v)
		if b.Op(v) != ir.OpAtomicRMW || ordering == ir.Monotonic {
			return v
		}
		if ordering != ir.Acquire {
			b.Fence(ordering, scope)
		}
		b.SetAtomic(r.Keep(v), ir.Monotonic, scope)
		if ordering != ir.Release {
			b.Fence(ordering, scope)
		}
		return v
	})
}

// exactRemainders calls the library for each frem, which the back end computes from a rounded quotient.
func exactRemainders(u *pass.Unit) {
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if b.Op(v) == ir.OpFRem {
			return library.Call(b, "fmod", b.Operands(v)...)
		}
		return v
	})
}

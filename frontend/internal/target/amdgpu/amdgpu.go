// Package amdgpu is the target for AMD's GPUs. Package gpu has its list of passes.
package amdgpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/internal/target/gpu"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// DefaultCPU is the processor that is taken if none is named.
const DefaultCPU = "gfx942"

// CPUs lists the processors. The gfx9 family has waves of 64, and the later ones of 32.
func CPUs() []string {
	return []string{
		"gfx900", "gfx902", "gfx904", "gfx906", "gfx908", "gfx909", "gfx90a", "gfx90c", "gfx942", "gfx950",
		"gfx1010", "gfx1011", "gfx1012", "gfx1013", "gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035",
		"gfx1036", "gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153",
		"gfx1200", "gfx1201",
	}
}

// Machine returns a processor, or nil if there is none of that name.
func Machine(cpu string) *gpu.Machine {
	if !slices.Contains(CPUs(), cpu) {
		return nil
	}
	m := &gpu.Machine{
		CPU: cpu, Triple: "amdgcn-amd-amdhsa", Convention: ir.AMDGPUKernel,
		Wave: 32, MaxSize: [3]int64{1024, 1024, 1024}, MaxShared: 64 << 10, MaxOwn: 120 << 10,
		Scopes: map[string]string{
			"device": "agent", "workgroup": "workgroup", "subgroup": "wavefront", "singlethread": "singlethread",
		},
		Own: []pass.Pass{{Name: "short-pointers", Run: widenShortPointers}},
	}
	if strings.HasPrefix(cpu, "gfx9") {
		m.Wave = 64
	}
	if cpu == "gfx950" {
		m.MaxShared = 160 << 10
	}
	m.Vendor = vendor{m.Wave}
	return m
}

type vendor struct{ wave int }

func (vendor) Position(b emit.Builder, marker pass.Marker, k int) ir.Value {
	axis := "xyz"[k : k+1]
	switch marker {
	case pass.LocalID:
		return b.Intrinsic("llvm.amdgcn.workitem.id."+axis, nil, ir.I32)
	case pass.GroupID:
		return b.Intrinsic("llvm.amdgcn.workgroup.id."+axis, nil, ir.I32)
	}
	// The runtime puts these after the kernel's own arguments.
	const counts, sizes = 0, 12
	pointer := b.PointerType(portable.AddressSpace(spirv.StorageClassUniformConstant))
	hidden := b.Intrinsic("llvm.amdgcn.implicitarg.ptr", nil, pointer)
	if marker == pass.GroupCount {
		return b.Field(ir.I32, hidden, counts+4*int64(k))
	}
	return b.Unsigned(b.Field(ir.I16, hidden, sizes+2*int64(k)), ir.I32)
}

// Vote keeps to the mask, so that the result is right also where LLVM has let more lanes meet.
func (v vendor) Vote(b emit.Builder, mask, condition ir.Value) ir.Value {
	t := b.IntType(v.wave)
	return b.And(b.Unsigned(b.Intrinsic("llvm.amdgcn.ballot", []ir.Type{t}, t, condition), ir.I64), mask)
}

func (vendor) Shuffle(b emit.Builder, _, x, lane ir.Value) ir.Value {
	return b.Intrinsic("llvm.amdgcn.ds.bpermute", nil, ir.I32, b.With(ir.OpMul, lane, 4), x)
}

func (vendor) SyncWave(b emit.Builder, _ ir.Value) {
	b.Intrinsic("llvm.amdgcn.wave.barrier", nil, ir.Void)
}

func (vendor) SyncWorkgroup(b emit.Builder) { b.Intrinsic("llvm.amdgcn.s.barrier", nil, ir.Void) }

// Approximate leaves most to the back end, which knows how to scale an argument for the instruction.
func (vendor) Approximate(b emit.Builder, function string, args ...ir.Value) ir.Value {
	var result ir.Value
	switch function {
	case "rsqrt":
		return b.Math("llvm.amdgcn.rsq", args...)
	case "div":
		result = b.Div(args[0], args[1])
	default:
		result = b.Math("llvm."+function, args...)
	}
	const ulps = 2.5
	b.Attach(result, "fpmath", b.Tuple(b.MetaValue(b.Float(ir.Float, ulps))))
	return result
}

func (vendor) Symbol(function string, t ir.Type) string {
	if t == ir.Float {
		return "__ocml_" + function + "_f32"
	}
	return "__ocml_" + function + "_f64"
}

const flat, global, local, constant, private = 0, 1, 3, 4, 5

func (vendor) Space(class spirv.StorageClass) uint32 {
	switch class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput:
		return private
	case spirv.StorageClassGeneric, spirv.StorageClassCodeSectionINTEL:
		return flat
	case spirv.StorageClassWorkgroup:
		return local
	case spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
		return constant
	}
	return global
}

func (vendor) IsIn(b emit.Builder, pointer ir.Value, class spirv.StorageClass) ir.Value {
	if class == spirv.StorageClassWorkgroup {
		return b.Intrinsic("llvm.amdgcn.is.shared", nil, ir.I1, pointer)
	}
	return b.Intrinsic("llvm.amdgcn.is.private", nil, ir.I1, pointer)
}

func (vendor) ByValue() (spirv.StorageClass, string) { return spirv.StorageClassPushConstant, "byref" }

func (vendor) Describe(m *ir.Module, kernel ir.Value, size [3]int64) {
	least, most := int64(1), int64(1024)
	if size[0] != 0 {
		least = size[0] * size[1] * size[2]
		most = least
		number := func(k int) ir.Meta { return m.MetaValue(m.Int(ir.I32, size[k])) }
		m.Attach(kernel, "reqd_work_group_size", m.Tuple(number(0), number(1), number(2)))
	}
	m.AddAttributes(kernel, ir.StringAttribute("amdgpu-flat-work-group-size", fmt.Sprintf("%d,%d", least, most)))
	m.AddAttributes(kernel, ir.StringAttribute("uniform-work-group-size", "true"))
}

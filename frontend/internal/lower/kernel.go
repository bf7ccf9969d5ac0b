package lower

// OpenCL runtimes and back ends learn about a kernel from the metadata that clang writes. Its wrapper has the same.

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) describeKernel(ep *typed.EntryPoint, kernel ir.Value) {
	b := l.b
	var spaces, accesses, types, qualifiers []ir.Meta
	for i, param := range ep.Func.Type.Members {
		argument := l.kernelArgument(param.Type, b.Operands(kernel)[i])
		spaces = append(spaces, l.metaNumber(argument.space))
		accesses = append(accesses, b.MetaString(argument.access))
		types = append(types, b.MetaString(l.openCLName(argument.t)))
		qualifiers = append(qualifiers, b.MetaString(argument.qualifier))
	}
	b.Attach(kernel, "kernel_arg_addr_space", b.Tuple(spaces...))
	b.Attach(kernel, "kernel_arg_access_qual", b.Tuple(accesses...))
	b.Attach(kernel, "kernel_arg_type", b.Tuple(types...))
	b.Attach(kernel, "kernel_arg_base_type", b.Tuple(types...))
	b.Attach(kernel, "kernel_arg_type_qual", b.Tuple(qualifiers...))
	l.describeKernelSizes(ep, kernel)
}

// kernelArgument is a parameter as OpenCL C would have declared it.
type kernelArgument struct {
	t                 *typed.Type
	space             uint32
	access, qualifier string
}

var accessNames = [...]string{
	spirv.AccessQualifierReadOnly:  "read_only",
	spirv.AccessQualifierWriteOnly: "write_only",
	spirv.AccessQualifierReadWrite: "read_write",
}

func (l *lowerer) kernelArgument(t *typed.Type, param ir.Value) kernelArgument {
	global := portable.AddressSpace(spirv.StorageClassCrossWorkgroup)
	argument := kernelArgument{t: t, access: "none"}
	image, isImage := t.Image()
	switch {
	case isImage:
		return kernelArgument{t, global, accessNames[image.Access], ""}
	case t.Op == spirv.OpTypePipe:
		return kernelArgument{t, global, accessNames[t.Word(0)], "pipe"}
	case !t.IsPointer():
	case strings.Contains(l.b.Attributes(param), "byval("):
		argument.t = t.Elem
	default:
		argument.space = portable.AddressSpace(t.Storage)
		if l.b.HasAttribute(param, "noalias") {
			argument.qualifier = "restrict"
		}
	}
	return argument
}

// describeKernelSizes repeats, under clang's names, the execution modes that back ends read.
func (l *lowerer) describeKernelSizes(ep *typed.EntryPoint, kernel ir.Value) {
	b := l.b
	if size, at := l.m.WorkgroupSize(ep); at != nil {
		var numbers [3]ir.Meta
		for i, n := range size {
			numbers[i] = l.metaNumber(uint32(n))
		}
		b.Attach(kernel, "reqd_work_group_size", b.Tuple(numbers[:]...))
	}
	for _, mode := range ep.Modes {
		var kind string
		switch mode.Kind {
		case spirv.ExecutionModeLocalSizeHint, spirv.ExecutionModeLocalSizeHintId:
			kind = "work_group_size_hint"
		case spirv.ExecutionModeSubgroupSize:
			kind = "intel_reqd_sub_group_size"
		case spirv.ExecutionModeMaxWorkgroupSizeINTEL:
			kind = "max_work_group_size"
		default:
			continue
		}
		b.Attach(kernel, kind, b.Tuple(l.appendOperands(nil, mode.At, len(mode.Params))...))
	}
}

// openCLName returns the name of a type in OpenCL C. SPIR-V has lost the sign of a kernel's integers.
func (l *lowerer) openCLName(t *typed.Type) string {
	stars := ""
	for t.IsPointer() && len(stars) < maxSpeltDepth {
		stars += "*"
		t = t.Pointee()
	}
	return l.openCLBaseName(t) + stars
}

func (l *lowerer) openCLBaseName(t *typed.Type) string {
	switch t.Op {
	case spirv.OpNone, spirv.OpTypePointer, spirv.OpTypeUntypedPointerKHR, spirv.OpTypeFunction:
		return "void"
	case spirv.OpTypeStruct:
		return "struct " + strings.TrimPrefix(l.structName(t), "struct_")
	case spirv.OpTypeSampler:
		return "sampler_t"
	case spirv.OpTypePipe:
		return "pipe"
	case spirv.OpTypeQueue:
		return "queue_t"
	}
	if image, isImage := t.Image(); isImage && imageName(image) != "" {
		return imageName(image)
	}
	return l.resultName(t, false)
}

// imageName returns "" for an image that OpenCL C lacks.
func imageName(image typed.Image) string {
	var name string
	switch image.Dim {
	case spirv.Dim1D:
		name = "image1d"
	case spirv.Dim2D:
		name = "image2d"
	case spirv.Dim3D:
		name = "image3d"
	case spirv.DimBuffer:
		name = "image1d_buffer"
	default:
		return ""
	}
	if image.Arrayed == 1 {
		name += "_array"
	}
	if image.MS == 1 {
		name += "_msaa"
	}
	if image.Depth == 1 {
		name += "_depth"
	}
	return name + "_t"
}

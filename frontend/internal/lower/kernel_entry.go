package lower

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// kernel defines the spir_kernel function that wraps a kernel's body.
func (l *Lowerer) defineKernel(ep *typed.EntryPoint, body ir.Value) ir.Value {
	b, kernel := l.B, l.Kernel(ep)
	l.Define(kernel, "entry")
	params := b.Operands(kernel)
	for i, id := range ep.Func.Params[:min(len(params), len(ep.Func.Params))] {
		b.SetName(params[i], l.M.Name(id))
	}
	if b.TypeOf(b.Call(body, params...)) != ir.Void {
		l.Unsupported("the kernel %q returns a value, which LLVM does not allow", ep.Name)
	}
	b.Ret(0)
	l.kernelArguments(ep, kernel)
	l.kernelSizes(ep, kernel)
	return kernel
}

var accessNames = [...]string{
	spirv.AccessQualifierReadOnly: "read_only", spirv.AccessQualifierWriteOnly: "write_only", spirv.AccessQualifierReadWrite: "read_write",
}

// kernelArguments attaches the metadata from which OpenCL runtimes learn how to pass each argument.
func (l *Lowerer) kernelArguments(ep *typed.EntryPoint, kernel ir.Value) {
	b := l.B
	var spaces, accesses, types, qualifiers []ir.Meta
	for i, member := range ep.Func.Type.Members {
		param, space, access, qualifier := member.Type, uint32(0), "none", ""
		switch image, isImage := param.Image(); {
		case isImage:
			space, access = 1, accessNames[image.Access]
		case param.Op == spirv.OpTypePipe:
			space, access, qualifier = 1, accessNames[param.Word(0)], "pipe"
		case param.IsPointer() && strings.Contains(b.Attributes(b.Operands(kernel)[i]), "byval("):
			param = param.Elem
		case param.IsPointer():
			space = portable.AddressSpace(param.Storage)
			if b.HasAttribute(b.Operands(kernel)[i], "noalias") {
				qualifier = "restrict"
			}
		}
		spaces, accesses = append(spaces, l.MetaNumber(space)), append(accesses, b.MetaString(access))
		types, qualifiers = append(types, b.MetaString(l.OpenCLName(param))), append(qualifiers, b.MetaString(qualifier))
	}
	b.Attach(kernel, "kernel_arg_addr_space", b.Tuple(spaces...))
	b.Attach(kernel, "kernel_arg_access_qual", b.Tuple(accesses...))
	b.Attach(kernel, "kernel_arg_type", b.Tuple(types...))
	b.Attach(kernel, "kernel_arg_base_type", b.Tuple(types...))
	b.Attach(kernel, "kernel_arg_type_qual", b.Tuple(qualifiers...))
}

// kernelSizes repeats, under clang's names, the execution modes that back ends read.
func (l *Lowerer) kernelSizes(ep *typed.EntryPoint, kernel ir.Value) {
	b := l.B
	if size, at := l.M.WorkgroupSize(ep); at != nil {
		b.Attach(kernel, "reqd_work_group_size", b.Tuple(l.MetaNumber(uint32(size[0])), l.MetaNumber(uint32(size[1])), l.MetaNumber(uint32(size[2]))))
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
		b.Attach(kernel, kind, b.Tuple(l.AppendOperands(nil, mode.At, len(mode.Params))...))
	}
}

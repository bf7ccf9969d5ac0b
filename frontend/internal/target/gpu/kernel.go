package gpu

// This file turns the unit's function into one that a host can launch, and writes down how.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// maxArgumentBytes is what CUDA and HIP take.
const maxArgumentBytes = 4096

// localAlign suits the largest type of OpenCL C.
const localAlign = 128

// A signature builds the kernel's parameters.
type signature struct {
	emit.Builder
	machine *Machine
	unit    *pass.Unit
	layout  *ir.Layout
	values  map[ir.Value]ir.Value // what stands for each of the function's old parameters
}

// defineKernel makes the unit's function the external one, with the parameters that docs/gpu.md lists.
// It answers the markers GlobalOffset and Dimensions with more of them, and fills the unit's Launch.
func (m *Machine) defineKernel(u *pass.Unit) {
	invocation := u.Function
	u.Function = u.NewFunction(symbolFor(u), u.FunctionType(ir.Void), ir.External, m.Convention)
	u.Symbol = u.Name(u.Function)
	u.MoveBody(invocation, u.Function)
	u.Remove(invocation)
	u.AddAttributes(u.Function, "convergent nounwind "+ir.StringAttribute("target-cpu", m.CPU))
	m.Describe(u.Module, u.Function, u.Size)
	dropInitializers(u)

	s := signature{machine: m, unit: u, layout: ir.NewLayout(u.Module), values: map[ir.Value]ir.Value{}}
	var offsets [3]ir.Value
	var dimensions ir.Value
	usesOffset, usesDimensions := u.Has(pass.GlobalOffset), u.Has(pass.Dimensions)
	u.AtStart(func(b emit.Builder) {
		s.Builder = b
		if u.IsKernel() {
			s.kernelParameters()
		} else {
			s.shaderParameters()
		}
		for k := 0; k < 3 && usesOffset; k++ {
			offsets[k] = s.add("global-offset-"+"xyz"[k:k+1], nil, ir.I64)
		}
		if usesDimensions {
			dimensions = s.add("dimensions", nil, ir.I32)
		}
	})
	if u.Launch.ArgumentBytes > maxArgumentBytes {
		u.Refuse("passes up to %d bytes of arguments, and %q has %d",
			maxArgumentBytes, u.EntryPoint.Name, u.Launch.ArgumentBytes)
	}
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		for i, operand := range b.Operands(v) {
			b.SetOperand(v, i, cmp.Or(s.values[operand], operand))
		}
		switch {
		case pass.GlobalOffset.Is(u.Module, v):
			k, _ := b.IntValue(b.Arguments(v)[0])
			return offsets[k]
		case pass.Dimensions.Is(u.Module, v):
			return dimensions
		}
		return v
	})
}

// symbolFor returns the entry point's name, with only the characters that PTX allows, and made unique.
func symbolFor(u *pass.Unit) string {
	name := strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, u.EntryPoint.Name)
	if name == "" || name == "_" || name[0] <= '9' || strings.HasPrefix(name, "__nv") ||
		strings.HasPrefix(name, "__oc") {
		name = "spv_" + name
	}
	symbol := name
	for n := 1; u.Lookup(symbol) != 0; n++ {
		symbol = fmt.Sprint(name, "_", n)
	}
	return symbol
}

// shaderParameters gives each buffer and each table an address and a size. The push constants come last.
func (s *signature) shaderParameters() {
	for _, a := range s.unit.Bindings {
		switch a.Kind {
		case pass.PushConstants:
		case pass.Fault:
			s.values[a.Data] = s.add(string(a.Kind), a, s.TypeOf(a.Data))
		case pass.Buffer:
			s.values[a.Data] = s.add(string(a.Kind), a, s.TypeOf(a.Data))
			s.AddAttributes(s.values[a.Data], "align 16")
			s.values[a.Size] = s.add("buffer-size", a, ir.I64)
		default:
			s.values[a.Data] = s.add(string(a.Kind), a, s.TypeOf(a.Data))
			s.values[a.Size] = s.add(string(a.Kind)+"-count", a, ir.I64)
		}
	}
	i := slices.IndexFunc(s.unit.Bindings, func(a *pass.Argument) bool { return a.Kind == pass.PushConstants })
	if i >= 0 {
		a := s.unit.Bindings[i]
		s.values[a.Size] = s.I64(int64(a.Least))
		if !s.unit.Unchecked {
			s.values[a.Size] = s.Math("llvm.umin", s.add("push-constants-size", a, ir.I64), s.values[a.Size])
		}
		s.values[a.Data] = s.Cast(ir.OpAddrSpaceCast, s.addBytes(a, 16), s.TypeOf(a.Data))
	}
}

// kernelParameters keeps the kernel's own, and puts the sizes that the checks need after them.
func (s *signature) kernelParameters() {
	for _, a := range s.unit.Bindings {
		switch a.Kind {
		case pass.Local:
			s.values[a.Data] = s.GEP(ir.I8, s.launchShared(), s.add("local-offset", a, ir.I32))
		case pass.Struct:
			own := s.Alloca(s.ArrayType(ir.I8, a.Least), a.Align)
			passed := s.addBytes(a, a.Align)
			overloads := []ir.Type{ir.Ptr, s.TypeOf(passed), ir.I64}
			s.Intrinsic("llvm.memcpy", overloads, ir.Void, own, passed, s.I64(int64(a.Least)), s.Bool(false))
			s.values[a.Data] = s.Cast(ir.OpAddrSpaceCast, own, s.TypeOf(a.Data))
		case pass.Value:
			s.values[a.Data] = s.addValue(a)
		default:
			s.values[a.Data] = s.add(string(a.Kind), a, s.TypeOf(a.Data))
		}
	}
	for _, a := range s.unit.Bindings {
		if a.Size != 0 && !s.unit.Unchecked {
			s.values[a.Size] = s.add(string(a.Kind)+"-size", a, ir.I64)
		}
	}
}

// addValue passes a number as itself, and anything else as bytes, which both vendors lay out alike.
func (s *signature) addValue(a *pass.Argument) ir.Value {
	t := s.TypeOf(a.Data)
	if s.IsComposite(t) || uint64(s.Bits(t)) != 8*s.layout.Size(t) || s.Bits(t) > 64 {
		return s.Load(t, s.addBytes(a, a.Align), a.Align)
	}
	return s.add(string(a.Kind), a, t)
}

// launchShared returns the Workgroup memory whose size the launch gives.
func (s *signature) launchShared() ir.Value {
	const name = "spv2ir_local"
	if s.Lookup(name) == 0 {
		space := portable.AddressSpace(spirv.StorageClassWorkgroup)
		s.NewGlobal(name, s.ArrayType(ir.I8, 0), ir.GlobalOptions{AddressSpace: space, Align: localAlign})
	}
	return s.Lookup(name)
}

// add gives the kernel a parameter of type t.
func (s *signature) add(kind string, a *pass.Argument, t ir.Type) ir.Value {
	return s.place(kind, a, t, s.layout.Size(t), s.layout.Align(t))
}

// addBytes gives the kernel an argument's bytes by value, and returns their address.
func (s *signature) addBytes(a *pass.Argument, align uint64) ir.Value {
	class, attribute := s.machine.ByValue()
	size := (max(a.Least, 1) + align - 1) / align * align
	param := s.place(string(a.Kind), a, s.PointerType(portable.AddressSpace(class)), size, align)
	s.AddAttributes(param, fmt.Sprintf("%s([%d x i8]) align %d", attribute, size, align))
	return param
}

func (s *signature) place(kind string, a *pass.Argument, t ir.Type, size, align uint64) ir.Value {
	launch := &s.unit.Launch
	offset := (launch.ArgumentBytes + align - 1) / align * align
	launch.Parameters = append(launch.Parameters, pass.LaunchParameter{Kind: kind, Of: a, Offset: offset, Size: size})
	launch.ArgumentBytes = min(offset+size, ir.MaxSize)
	name := strings.ReplaceAll(kind, "-", ".")
	if a != nil && kind == string(a.Kind) {
		name = cmp.Or(s.Name(a.Data), name)
	}
	return s.unit.AddNamedParam(name, t)
}

package ir

// An intrinsic is a declared function whose name LLVM knows. That name ends in the types that it is used at.

import (
	"strconv"
	"strings"
)

// Intrinsic calls an LLVM intrinsic, which it declares on first use. The name, such as "llvm.sqrt",
// gets a suffix for each of the overloaded types.
func (b *Builder) Intrinsic(name string, overloads []Type, result Type, args ...Value) Value {
	key := append(b.key[:0], name...)
	for _, t := range overloads {
		key = b.appendOverload(append(key, '.'), t)
	}
	b.key = key
	function := findSymbol(b.Module, b.hasher.ofBytes(key), key)
	if function == 0 {
		name = string(key)
		params := make([]Type, len(args))
		for i, arg := range args {
			params[i] = b.TypeOf(arg)
		}
		function = b.NewFunction(name, b.FunctionType(result, params...), External, C)
	}
	return b.Call(function, args...)
}

// Math calls an intrinsic that returns, and is overloaded on, the type of its first argument.
// Where that does nothing, as in usub.sat(x, 0), it returns that argument.
func (b *Builder) Math(name string, args ...Value) Value {
	if len(args) == 2 && b.IsZero(args[1]) && keepsWithZero(name) {
		return args[0]
	}
	t := b.TypeOf(args[0])
	return b.Intrinsic(name, []Type{t}, t, args...)
}

// IntrinsicName returns the name of the intrinsic that v calls, without its overloaded types, such as
// "llvm.uadd.sat". It returns "" for any other value.
func (m *Module) IntrinsicName(v Value) string {
	name := m.Name(m.Callee(v))
	if !strings.HasPrefix(name, "llvm.") {
		return ""
	}
	for {
		dot := strings.LastIndexByte(name, '.')
		if dot <= len("llvm") || !isOverload(name[dot+1:]) {
			return name
		}
		name = name[:dot]
	}
}

// isOverload reports whether a part of a name spells a type: a letter or "bf", and then a digit.
func isOverload(part string) bool {
	part = strings.TrimPrefix(part, "b")
	return len(part) > 1 && strings.IndexByte("ifpv", part[0]) >= 0 && isDigit(part[1])
}

func (m *Module) appendOverload(out []byte, t Type) []byte {
	info := m.info(t)
	switch {
	case info.kind == KindVector:
		return m.appendOverload(strconv.AppendUint(append(out, 'v'), info.n, 10), info.elem)
	case info.kind == KindPointer:
		return strconv.AppendUint(append(out, 'p'), info.n, 10)
	case t == BFloat:
		return append(out, "bf16"...)
	case info.kind == KindFloat:
		return strconv.AppendUint(append(out, 'f'), info.n, 10)
	}
	return append(out, info.text...)
}

package ir

import (
	"math/big"
	"slices"
)

// Constants are interned: two that are equal have one handle, so == compares them. Floats are in float.go.

// scalar interns a constant that has no operands and no text.
func (m *Module) scalar(op Op, t Type, bits uint64) Value {
	h := m.hasher.ofWords(pair(uint32(op), t), bits).hash()
	v := m.scalars.find(h, func(v Value) bool {
		x := &m.values[v]
		return x.op == op && x.typ == t && m.bits[x.aux] == bits
	})
	if v == 0 {
		v = m.add(value{op: op, constant: true, typ: t, aux: uint32(len(m.bits))})
		m.bits = append(m.bits, bits)
		m.scalars.add(h, v)
	}
	return v
}

// composite interns a constant that has operands or text.
func (m *Module) composite(x value, operands ...Value) Value {
	sum := m.hasher.ofWords(pair(uint32(x.op), uint32(x.flags)), pair(x.typ, x.aux))
	for _, operand := range operands {
		sum = sum.mix(uint64(operand))
	}
	v := m.composites.find(sum.hash(), func(v Value) bool {
		y := &m.values[v]
		alike := y.op == x.op && y.flags == x.flags && y.sub == x.sub && y.typ == x.typ && y.aux == x.aux
		return alike && slices.Equal(m.Operands(v), operands)
	})
	if v == 0 {
		x.constant = true
		v = m.add(x, operands...)
		m.composites.add(sum.hash(), v)
	}
	return v
}

// Int returns an integer constant, truncated or sign-extended to the width of t.
// If t is a vector, every lane has that value.
func (m *Module) Int(t Type, n int64) Value {
	if (t == I32 || t == I64) && uint64(n) < uint64(len(m.smallInts[0])) {
		known := &m.smallInts[t-I32][n]
		if *known == 0 {
			*known = m.scalar(OpInt, t, uint64(n))
		}
		return *known
	}
	info := &m.types[t]
	if info.kind == KindVector {
		return m.constSplat(t, m.Int(info.elem, n))
	}
	if info.n < 64 {
		n = n << (64 - info.n) >> (64 - info.n)
	}
	return m.scalar(OpInt, t, uint64(n))
}

// Bool returns true or false.
func (m *Module) Bool(truth bool) Value {
	if truth {
		return m.Int(I1, 1)
	}
	return m.Int(I1, 0)
}

// wide marks an OpInt that does not fit 64 bits. Its aux names its decimal digits.
const wide = 1

// BigInt is like [Module.Int], for a number of any size.
func (m *Module) BigInt(t Type, n *big.Int) Value {
	if m.Kind(t) == KindVector {
		return m.constSplat(t, m.BigInt(m.Elem(t), n))
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(m.Bits(t)))
	n = new(big.Int).Mod(n, modulus)
	if n.BitLen() == m.Bits(t) {
		n.Sub(n, modulus)
	}
	if n.IsInt64() {
		return m.Int(t, n.Int64())
	}
	return m.composite(value{op: OpInt, sub: wide, typ: t, aux: m.intern(n.String())})
}

// Zero returns the constant of type t whose bits are all zero.
func (m *Module) Zero(t Type) Value {
	switch m.Kind(t) {
	case KindInt:
		return m.scalar(OpInt, t, 0)
	case KindFloat:
		return m.scalar(OpFloat, t, 0)
	}
	return m.scalar(OpZero, t, 0)
}

// Poison returns the poison value of type t.
func (m *Module) Poison(t Type) Value { return m.scalar(OpPoison, t, 0) }

// Undef returns the undefined value of type t, the initializer of memory that has no contents yet.
func (m *Module) Undef(t Type) Value { return m.scalar(OpUndef, t, 0) }

// Aggregate returns a constant vector, array or struct.
func (m *Module) Aggregate(t Type, parts ...Value) Value {
	if !slices.ContainsFunc(parts, func(v Value) bool { return !m.IsZero(v) }) {
		return m.Zero(t)
	}
	return m.composite(value{op: OpAggregate, typ: t}, parts...)
}

// constSplat returns the constant vector of type t that has lane in each lane, or lane if t is no vector.
func (m *Module) constSplat(t Type, lane Value) Value {
	if m.Kind(t) != KindVector {
		return lane
	}
	if m.Op(lane) == OpPoison {
		return m.Poison(t)
	}
	var room [16]Value
	lanes := room[:0]
	for range m.Lanes(t) {
		lanes = append(lanes, lane)
	}
	return m.Aggregate(t, lanes...)
}

// Bytes returns a constant array of i8. It adds no terminating zero.
func (m *Module) Bytes(data string) Value {
	return m.composite(value{op: OpBytes, typ: m.ArrayType(I8, uint64(len(data))), aux: m.intern(data)})
}

// ConstCast returns a cast as a constant expression. LLVM has only those of
// OpTrunc, OpPtrToInt, OpIntToPtr, OpBitCast and OpAddrSpaceCast.
func (m *Module) ConstCast(op Op, x Value, t Type) Value {
	if m.TypeOf(x) == t {
		return x
	}
	return m.composite(value{op: op, typ: t}, x)
}

// ConstBinary returns OpAdd, OpSub or OpXor as a constant expression. LLVM has no others.
func (m *Module) ConstBinary(op Op, x, y Value) Value {
	return m.composite(value{op: op, typ: m.TypeOf(x)}, x, y)
}

// ConstGEP returns a getelementptr as a constant expression.
func (m *Module) ConstGEP(flags Flags, source Type, base Value, indices ...Value) Value {
	x := value{op: OpGetElementPtr, flags: flags & InBounds, typ: m.TypeOf(base), aux: uint32(source)}
	return m.composite(x, append([]Value{base}, indices...)...)
}

// InlineAsm returns inline assembly, to be the callee of [Builder.CallIndirect].
func (m *Module) InlineAsm(code, constraints string, sideEffects bool) Value {
	x := value{op: OpInlineAsm, typ: Ptr}
	if sideEffects {
		x.sub = hasSideEffects
	}
	return m.composite(x, m.Bytes(code), m.Bytes(constraints))
}

// hasSideEffects marks an OpInlineAsm.
const hasSideEffects = 1

// IsConstant reports whether v is a constant. The address of a global or a function is one.
func (m *Module) IsConstant(v Value) bool { return m.at(v).constant }

// IsZero reports whether v is a constant whose bits are all zero.
func (m *Module) IsZero(v Value) bool {
	x := m.at(v)
	return x.op == OpZero || (x.op == OpInt || x.op == OpFloat) && x.sub != wide && m.bits[x.aux] == 0
}

// IntValue returns the sign-extended value of an integer constant that fits 64 bits.
func (m *Module) IntValue(v Value) (n int64, ok bool) {
	x := m.at(v)
	if x.op == OpInt && x.sub != wide {
		return int64(m.bits[x.aux]), true
	}
	return 0, false
}

// BigIntValue returns the sign-extended value of an integer constant of any width, or nil.
func (m *Module) BigIntValue(v Value) *big.Int {
	small, fits := m.IntValue(v)
	if fits {
		return big.NewInt(small)
	}
	x := m.at(v)
	if x.op == OpInt {
		n, _ := new(big.Int).SetString(m.strings[x.aux], 10)
		return n
	}
	return nil
}

// BytesValue returns the data of a constant that [Module.Bytes] made.
func (m *Module) BytesValue(v Value) (data string, ok bool) {
	x := m.at(v)
	if x.op == OpBytes {
		return m.strings[x.aux], true
	}
	return "", false
}

// InlineAsmParts returns what [Module.InlineAsm] was given.
func (m *Module) InlineAsmParts(v Value) (code, constraints string, sideEffects bool) {
	x := m.at(v)
	if x.op != OpInlineAsm {
		return "", "", false
	}
	code, _ = m.BytesValue(m.Operands(v)[0])
	constraints, _ = m.BytesValue(m.Operands(v)[1])
	return code, constraints, x.sub == hasSideEffects
}

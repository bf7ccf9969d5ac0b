package ir

import "slices"

// This file builds what computes a value from others: arithmetic, casts, and the parts of composites.
// A method that folds may return a value that was there before, so look before you give its result a flag or a name.

// Binary applies an operation from OpAdd to OpFRem. Where that does nothing to an integer,
// as in x + 0 and x × 1, it returns the other operand.
func (b *Builder) Binary(op Op, x, y Value) Value {
	same := b.unchangedBy(op, x, y)
	if same != 0 {
		return same
	}
	return b.emit(value{op: op, typ: b.TypeOf(x)}, x, y)
}

// FNeg negates a float.
func (b *Builder) FNeg(x Value) Value { return b.emit(value{op: OpFNeg, typ: b.TypeOf(x)}, x) }

// Freeze stops poison.
func (b *Builder) Freeze(x Value) Value { return b.emit(value{op: OpFreeze, typ: b.TypeOf(x)}, x) }

// Cast applies an operation from OpTrunc to OpAddrSpaceCast. It returns x if that has type t already.
func (b *Builder) Cast(op Op, x Value, t Type) Value {
	if b.TypeOf(x) == t {
		return x
	}
	return b.emit(value{op: op, typ: t}, x)
}

// Resize truncates or extends an integer, or a vector of them, to type t. It folds a scalar constant.
func (b *Builder) Resize(x Value, t Type, signed bool) Value {
	from := b.Bits(b.TypeOf(x))
	n, known := b.IntValue(x)
	if known && (signed || n >= 0 || from < 64) {
		if !signed && n < 0 {
			n &= 1<<from - 1
		}
		return b.Int(t, n)
	}
	switch {
	case from > b.Bits(t):
		return b.Cast(OpTrunc, x, t)
	case signed:
		return b.Cast(OpSExt, x, t)
	}
	return b.Cast(OpZExt, x, t)
}

// Compare makes an icmp or an fcmp, as the predicate says.
func (b *Builder) Compare(p Predicate, x, y Value) Value {
	op := OpICmp
	if p >= FOEQ {
		op = OpFCmp
	}
	return b.emit(value{op: op, sub: uint8(p), typ: b.WithScalar(b.TypeOf(x), I1)}, x, y)
}

// Select chooses between two values. Where there is no choice to make, it returns the one.
func (b *Builder) Select(condition, then, otherwise Value) Value {
	switch {
	case then == otherwise || b.isEveryLane(condition, -1):
		return then
	case b.isEveryLane(condition, 0):
		return otherwise
	}
	return b.emit(value{op: OpSelect, typ: b.TypeOf(then)}, condition, then, otherwise)
}

// ExtractElement reads the lane of a vector that an integer value selects.
func (b *Builder) ExtractElement(vector, index Value) Value {
	return b.emit(value{op: OpExtractElement, typ: b.Elem(b.TypeOf(vector))}, vector, index)
}

// InsertElement replaces the lane of a vector that an integer value selects.
func (b *Builder) InsertElement(vector, lane, index Value) Value {
	return b.emit(value{op: OpInsertElement, typ: b.TypeOf(vector)}, vector, lane, index)
}

// Shuffle picks lanes from two vectors of one type. If y is 0, all come from x.
func (b *Builder) Shuffle(x, y Value, lanes ...int) Value {
	var room [16]Value
	mask := room[:0]
	for _, lane := range lanes {
		mask = append(mask, b.Int(I32, int64(lane)))
	}
	if y == 0 {
		y = b.Poison(b.TypeOf(x))
	}
	t := b.VectorType(b.Elem(b.TypeOf(x)), len(lanes))
	return b.emit(value{op: OpShuffleVector, typ: t}, x, y, b.Aggregate(b.VectorType(I32, len(lanes)), mask...))
}

// Splat returns the vector of type t that has x in each lane, or x if that has type t already.
func (b *Builder) Splat(t Type, x Value) Value {
	switch {
	case b.TypeOf(x) == t:
		return x
	case b.IsConstant(x):
		return b.constSplat(t, x)
	}
	poison := b.Poison(t)
	inFirstLane := b.Insert(poison, x, 0)
	return b.emit(value{op: OpShuffleVector, typ: t}, inFirstLane, poison, b.Zero(b.WithScalar(t, I32)))
}

// Extract reads part i of a vector, an array or a struct. It folds a constant, and a part that was just inserted.
func (b *Builder) Extract(x Value, i int) Value {
	part := b.insertedPart(x, i)
	if part != 0 {
		return part
	}
	t := b.Member(b.TypeOf(x), i)
	switch b.Op(x) {
	case OpAggregate:
		return b.Operands(x)[i]
	case OpBytes:
		return b.Int(t, int64(b.strings[b.values[x].aux][i]))
	case OpZero:
		return b.Zero(t)
	case OpPoison:
		return b.Poison(t)
	}
	if b.Kind(b.TypeOf(x)) == KindVector {
		return b.ExtractElement(x, b.Int(I32, int64(i)))
	}
	return b.emit(value{op: OpExtractValue, typ: t}, x, b.Int(I64, int64(i)))
}

// Insert replaces part i of a vector, an array or a struct.
func (b *Builder) Insert(x, part Value, i int) Value {
	if b.Kind(b.TypeOf(x)) == KindVector {
		return b.InsertElement(x, part, b.Int(I32, int64(i)))
	}
	return b.emit(value{op: OpInsertValue, typ: b.TypeOf(x)}, x, part, b.Int(I64, int64(i)))
}

// Construct makes a vector, an array or a struct of all its parts. It folds constants.
func (b *Builder) Construct(t Type, parts ...Value) Value {
	if !slices.ContainsFunc(parts, func(v Value) bool { return !b.IsConstant(v) }) {
		return b.Aggregate(t, parts...)
	}
	x := b.Poison(t)
	for i, part := range parts {
		x = b.Insert(x, part, i)
	}
	return x
}

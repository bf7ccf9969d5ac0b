package matrices

// For A × B + C, the holders write A and B to a tile of Workgroup memory, and wait. Each then computes the elements
// that it has of the result, from a row and a column of the tile.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass/narrow"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// A tile is the memory for the products of one scope. Each subgroup has a part of its own.
type tile struct {
	bytes  int64    // of one part
	global ir.Value // 0 until it is used
}

const tileAlign = 8

// inTile returns the type in which a factor waits, and the bytes that it takes. An 8-bit float is decoded only once.
func (e *expander) inTile(c call, factor int) (t ir.Type, bytes int64) {
	t = c.args[factor].component
	if c.Operands[factor].Encoding != "" {
		t = ir.Float
	}
	bytes = c.args[factor].elements() * int64(e.layout.Size(t))
	return t, (bytes + tileAlign - 1) / tileAlign * tileAlign
}

// reserveTile makes the tile large enough for a product.
func (e *expander) reserveTile(c call) {
	scope := c.result.scope
	if e.tiles[scope] == nil {
		e.tiles[scope] = &tile{}
	}
	_, first := e.inTile(c, 0)
	_, second := e.inTile(c, 1)
	e.tiles[scope].bytes = max(e.tiles[scope].bytes, first+second)
}

// ownTile returns the part of the tile that is for the invocation and its fellow holders.
func (e *expander) ownTile(s *shape) ir.Value {
	u, t := e.unit, e.tiles[s.scope]
	parts := u.Invocations() / s.holders
	if t.global == 0 {
		content := u.ArrayType(ir.I8, uint64(parts*t.bytes))
		space := portable.AddressSpace(spirv.StorageClassWorkgroup)
		options := ir.GlobalOptions{Linkage: ir.Internal, AddressSpace: space, Align: tileAlign}
		t.global = u.NewGlobal("spv2ir.tile", content, options)
		u.SetOperands(t.global, u.Undef(content))
		// The targets then place it like any Workgroup variable.
		variable := &shader.Variable{Global: t.global, Name: u.Name(t.global), Class: "Workgroup"}
		u.View.Variables = append(u.View.Variables, variable)
	}
	if parts == 1 {
		return t.global
	}
	return e.Element(t.global, e.With(ir.OpUDiv, e.LocalIndex(), s.holders), t.bytes)
}

// An arithmetic says how the numbers of a product are added up.
type arithmetic struct {
	sum    ir.Type
	widen  func(x ir.Value, factor int) ir.Value
	finish func(sum, addend ir.Value) ir.Value
}

func (e *expander) mulAdd(c call) ir.Value {
	a, b, s := c.args[0], c.args[1], c.result
	fits := a.rows == s.rows && b.columns == s.columns && a.columns == b.rows && c.args[2].isLike(s)
	if !fits || a.scope != s.scope || b.scope != s.scope {
		e.unit.Refuse("cannot multiply cooperative matrices whose sizes or scopes do not fit after specialisation")
	}
	numbers := e.arithmeticOf(c)

	var types [2]ir.Type
	var factors [2]ir.Value
	at := e.ownTile(s)
	for k := range factors {
		t, bytes := e.inTile(c, k)
		types[k], factors[k], at = t, at, e.At(at, bytes)
		e.eachElement(c, k, func(x, number ir.Value) {
			if encoding := c.Operands[k].Encoding; encoding != "" {
				x = narrow.Widen(e.Builder, x, encoding, t)
			}
			e.put(x, factors[k], number)
		})
	}
	e.meet(s)

	factor := func(k int, row, column ir.Value) ir.Value {
		number := e.Add(e.With(ir.OpMul, row, c.args[k].columns), column)
		return numbers.widen(e.get(types[k], factors[k], number), k)
	}
	addend := e.reader(c, 2)
	result := e.fromElements(s, func(i, row, column ir.Value) ir.Value {
		sum := e.Variable(e.Zero(numbers.sum))
		e.Repeat(e.I32(a.columns), func(k ir.Value) {
			e.Store(e.Add(e.Get(sum), e.Mul(factor(0, row, k), factor(1, k, column))), sum, 0)
		})
		return numbers.finish(e.Get(sum), addend(i))
	})
	e.meet(s) // The next product may write the tile.
	return result
}

func (e *expander) arithmeticOf(c call) arithmetic {
	floats, working := 0, ir.Float
	encodings := [...]string{c.Operands[0].Encoding, c.Operands[1].Encoding, c.Operands[2].Encoding, c.Encoding}
	for i, s := range [...]*shape{c.args[0], c.args[1], c.args[2], c.result} {
		if e.IsFloat(s.component) || encodings[i] != "" {
			floats++
		}
		if s.component == ir.Double {
			working = ir.Double
		}
	}
	switch floats {
	case 0:
		return e.integerArithmetic(c)
	case len(encodings):
		return e.floatArithmetic(c, working)
	}
	e.unit.Refuse("has no %s of both integers and floats", c.Name)
	return arithmetic{}
}

// floatArithmetic rounds to the result's type only at the end.
func (e *expander) floatArithmetic(c call, working ir.Type) arithmetic {
	return arithmetic{
		sum:   working,
		widen: func(x ir.Value, _ int) ir.Value { return e.ResizeFloat(x, working) },
		finish: func(sum, addend ir.Value) ir.Value {
			sum = e.Add(sum, narrow.Widen(e.Builder, addend, c.Operands[2].Encoding, working))
			return narrow.Round(e.Builder, sum, c.Encoding, c.result.component)
		},
	}
}

// integerArithmetic wraps in the result's width. If it saturates, that is in the last addition alone.
func (e *expander) integerArithmetic(c call) arithmetic {
	var flags spirv.CooperativeMatrixOperands
	if len(c.Args) > 3 {
		flags = spirv.CooperativeMatrixOperands(e.unit.Constant(c.Call, c.Args[3], "operands"))
	}
	// The bits for A, B, C and the result follow each other.
	isSigned := func(k int) bool { return flags&(spirv.CooperativeMatrixOperandsMatrixASignedComponentsKHR<<k) != 0 }
	t := c.result.component
	numbers := arithmetic{sum: t, widen: func(x ir.Value, k int) ir.Value { return e.Resize(x, t, isSigned(k)) }}
	numbers.finish = func(sum, addend ir.Value) ir.Value {
		if flags&spirv.CooperativeMatrixOperandsSaturatingAccumulationKHR == 0 {
			return e.Add(sum, numbers.widen(addend, 2))
		}
		wide := e.IntType(2 * max(e.Bits(t), e.Bits(e.TypeOf(addend))))
		exact := e.Add(e.Resize(sum, wide, isSigned(3)), e.Resize(addend, wide, isSigned(2)))
		return e.clamp(exact, t, isSigned(3))
	}
	return numbers
}

// clamp returns the value of type t that is nearest to a wider, signed integer.
func (e *expander) clamp(x ir.Value, t ir.Type, signed bool) ir.Value {
	wide := e.TypeOf(x)
	least, most := e.Zero(wide), e.Unsigned(e.Int(t, -1), wide)
	if signed {
		lowest := int64(-1) << (e.Bits(t) - 1)
		least, most = e.Int(wide, lowest), e.Int(wide, ^lowest)
	}
	return e.Unsigned(e.Math("llvm.smin", e.Math("llvm.smax", x, least), most), t)
}

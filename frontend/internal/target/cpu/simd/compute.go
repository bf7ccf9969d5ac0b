package simd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/ir"
)

// instruction emits any instruction but a terminator, and returns its leaves.
func (w *widener) instruction(v ir.Value) []leaf {
	operands, t := w.Operands(v), w.TypeOf(v)
	switch w.Op(v) {
	case ir.OpDbgDeclare, ir.OpDbgValue: // a debugger could not tell one lane from another
		return nil
	case ir.OpPhi:
		return w.read(cell{v, incoming, 0}, t)
	case ir.OpCall:
		return w.call(v)
	case ir.OpAlloca:
		return w.alloca(v)
	case ir.OpGetElementPtr:
		return w.address(v)
	case ir.OpLoad:
		return w.load(v)
	case ir.OpStore:
		return w.store(v)
	case ir.OpAtomicRMW, ir.OpCmpXchg:
		return w.eachLane(v)
	case ir.OpFence:
		w.Copy(v, t)
		return nil
	case ir.OpExtractValue:
		first := w.firstLeaf(w.TypeOf(operands[0]), operands[1:])
		return w.leaves(operands[0])[first : first+w.layouts.Scalars(t)]
	case ir.OpInsertValue:
		leaves := slices.Clone(w.leaves(operands[0]))
		copy(leaves[w.firstLeaf(t, operands[2:]):], w.leaves(operands[1]))
		return leaves
	case ir.OpExtractElement:
		return w.extractElement(w.leaves(operands[0]), w.single(operands[1]))
	case ir.OpInsertElement:
		return w.insertElement(w.leaves(operands[0]), w.leaves(operands[1])[0], w.single(operands[2]))
	case ir.OpShuffleVector:
		from, leaves := slices.Concat(w.leaves(operands[0]), w.leaves(operands[1])), w.leaves(operands[2])
		for i, choice := range leaves {
			n, _ := w.IntValue(choice.v)
			leaves[i] = from[n]
		}
		return leaves
	case ir.OpBitCast:
		if w.Lanes(t) != w.Lanes(w.TypeOf(operands[0])) {
			return w.regroup(w.flatten(operands), t)
		}
	}
	return w.eachScalar(v, operands)
}

// eachScalar repeats an operation for each scalar of its result.
func (w *widener) eachScalar(v ir.Value, operands []ir.Value) []leaf {
	parts := w.scalarsOf(w.TypeOf(v))
	leaves := make([]leaf, len(parts))
	for i, args := range w.columns(operands, len(parts)) {
		t, args := w.agree(parts[i].typ, args...)
		if op := w.Op(v); op >= ir.OpUDiv && op <= ir.OpSRem && t != parts[i].typ && !w.IsConstant(args[1]) {
			args[1] = w.Select(w.mask, args[1], w.Int(t, 1)) // an inactive lane must not trap
		}
		leaves[i].v = w.Copy(v, t, args...)
	}
	return leaves
}

// columns returns, for each of n scalars, that scalar of every operand. A scalar operand serves for all.
func (w *widener) columns(operands []ir.Value, n int) [][]ir.Value {
	columns := make([][]ir.Value, n)
	for k := range operands {
		row := w.flatten(operands[k : k+1])
		for i := range columns {
			columns[i] = append(columns[i], row[i%len(row)])
		}
	}
	return columns
}

func (w *widener) firstLeaf(t ir.Type, indices []ir.Value) uint64 {
	var first uint64
	for _, index := range indices {
		n, _ := w.IntValue(index)
		if w.Kind(t) == ir.KindStruct {
			for _, member := range w.Members(t)[:n] {
				first += w.layouts.Scalars(member)
			}
		} else {
			first += uint64(n) * w.layouts.Scalars(w.Elem(t))
		}
		t = w.Member(t, int(n))
	}
	return first
}

// choose returns then where index is n, and otherwise elsewhere.
func (w *widener) choose(index ir.Value, n int, then, otherwise leaf) leaf {
	if known, ok := w.IntValue(index); ok && known == int64(n) {
		return then
	} else if ok {
		return otherwise
	}
	_, args := w.agree(ir.I1, w.Compare(ir.EQ, index, w.Int(w.TypeOf(index), int64(n))), w.plain(then), w.plain(otherwise))
	return leaf{v: w.Select(args[0], args[1], args[2])}
}

func (w *widener) extractElement(vector []leaf, index ir.Value) []leaf {
	result := vector[0]
	for i := 1; i < len(vector); i++ {
		result = w.choose(index, i, vector[i], result)
	}
	return []leaf{result}
}

func (w *widener) insertElement(vector []leaf, x leaf, index ir.Value) []leaf {
	result := make([]leaf, len(vector))
	for i := range result {
		result[i] = w.choose(index, i, x, vector[i])
	}
	return result
}

// regroup is a bitcast that changes the number of scalars.
func (w *widener) regroup(from []ir.Value, t ir.Type) []leaf {
	_, from = w.agree(t, from...)
	shape := w.TypeOf(from[0])
	have, want := w.Bits(shape), w.Bits(t)
	narrow, whole := w.WithScalar(shape, w.IntType(want)), w.WithScalar(shape, w.IntType(max(have, want)))
	leaves := make([]leaf, w.Lanes(t))
	for i := range leaves {
		var sum ir.Value
		for k := i * want / have; k*have < (i+1)*want; k++ {
			piece := w.Cast(ir.OpZExt, w.Cast(ir.OpBitCast, from[k], w.WithScalar(shape, w.IntType(have))), whole)
			if shift := int64(k*have - i*want); shift > 0 {
				piece = w.Binary(ir.OpShl, piece, w.Int(whole, shift))
			} else if shift < 0 {
				piece = w.Binary(ir.OpLShr, piece, w.Int(whole, -shift))
			}
			if piece = w.Cast(ir.OpTrunc, piece, narrow); sum != 0 {
				piece = w.Binary(ir.OpOr, sum, piece)
			}
			sum = piece
		}
		leaves[i].v = w.Cast(ir.OpBitCast, sum, w.WithScalar(shape, w.Scalar(t)))
	}
	return leaves
}

// elementwise lists the intrinsics that work on each lane of their vectors, with the number of
// leading arguments that have lanes. Any other intrinsic is called for one lane at a time.
var elementwise = [...]struct {
	names   string
	vectors int
}{
	{" sqrt fabs floor ceil trunc rint nearbyint round roundeven ctpop bitreverse bswap ctlz cttz abs ", 1},
	{" minnum maxnum minimum maximum copysign smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat ", 2},
	{" fma fmuladd fshl fshr ", 3},
}

var reductions = [...]struct {
	name string
	op   ir.Op
}{{"add", ir.OpAdd}, {"mul", ir.OpMul}, {"and", ir.OpAnd}, {"or", ir.OpOr}, {"xor", ir.OpXor}}

func (w *widener) intrinsic(v ir.Value, name string, args []ir.Value) []leaf {
	stem := strings.TrimPrefix(name[:strings.LastIndexByte(name, '.')], "llvm.")
	switch family, _, _ := strings.Cut(name[len("llvm."):], "."); family {
	case "lifetime", "assume":
		return nil
	case "expect":
		return w.leaves(args[0])
	}
	for _, reduction := range reductions {
		if stem == "vector.reduce."+reduction.name {
			_, parts := w.agree(ir.I1, w.flatten(args)...)
			for _, next := range parts[1:] {
				parts[0] = w.Binary(reduction.op, parts[0], next)
			}
			return []leaf{{v: parts[0]}}
		}
	}
	for _, group := range elementwise {
		if !strings.Contains(group.names, " "+stem+" ") {
			continue
		}
		leaves := make([]leaf, w.Lanes(w.TypeOf(v)))
		for i, column := range w.columns(args, len(leaves)) {
			w.agree(ir.I1, column[:group.vectors]...)
			leaves[i].v = w.Math("llvm."+stem, column...)
			w.AddFlags(leaves[i].v, w.Flags(v))
		}
		return leaves
	}
	return w.eachLane(v)
}

// typeSuffix names a scalar type within the name of a helper.
func (w *widener) typeSuffix(t ir.Type) string {
	if w.Kind(t) == ir.KindPointer {
		return "p" + strconv.Itoa(int(w.AddressSpace(t)))
	}
	return w.TypeString(t)
}

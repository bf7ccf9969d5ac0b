// A composite constant lists a constituent for each part of its type, or replicates one for all of them.

package constants

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	constituents = diag.Declare(diag.Rule{
		ID: "constant-constituents", Class: diag.Error,
		Doc: "A composite constant has one constituent for each part of its type, and each has that part's type. " +
			"A length that can be specialised is taken on trust.",
	})
	constituentKind = diag.Declare(diag.Rule{
		ID: "constituent-kind", Class: diag.Warning,
		Doc: "The constituents of a composite constant are constants or undefined values, not variables; " +
			"and they are specialisable only if the composite is too.",
	})
)

func isContinuation(op spirv.Op) bool {
	return op == spirv.OpConstantCompositeContinuedINTEL || op == spirv.OpSpecConstantCompositeContinuedINTEL
}

// hasShape reports whether t is a tensor whose dimensions are given, and so can be a constant.
func hasShape(t *typed.Type) bool { return t.Op == spirv.OpTypeTensorARM && t.Arg(2) != 0 }

func (c *checker) wantComposite(in *typed.Inst, t *typed.Type) bool {
	isSized := t.IsComposite() && t.Holds&typed.HoldsRuntimeArray == 0
	return isSized || hasShape(t) || c.BadResult(in, "a composite type of a known size")
}

// composite judges a constant at its last instruction, as a long one is continued by others.
func (c *checker) composite(last *typed.Inst) {
	next := int(last.Index) + 1
	if next < len(c.Insts) && isContinuation(c.Insts[next].Op) {
		return
	}
	first := last.Index
	for first > 0 && isContinuation(c.Insts[first].Op) && !c.Faulty(&c.Insts[first]) {
		first--
	}
	head, pieces := &c.Insts[first], c.Insts[first:last.Index+1]
	t := c.Type(head.Type)
	if c.Faulty(head) || !c.wantComposite(head, t) {
		return
	}
	got, want := uint64(len(c.Constant(head.ID).Elems)), c.numParts(t)
	if got != want && (want != 0 || t.IsStruct()) && !c.Trusts(head, t) {
		c.Report(constituents, head, "%v has %d constituents; %v takes %d", head, got, t, want)
		return
	}
	var i uint64
	for k := range pieces {
		for _, id := range pieces[k].Args(0) {
			if !c.constituent(head, t, i, id) {
				return
			}
			i++
		}
	}
}

// numParts returns the number of constituents that a type takes; zero if that is not known.
func (c *checker) numParts(t *typed.Type) uint64 {
	switch {
	case t.IsCooperativeMatrix():
		return 1
	case hasShape(t):
		outermost, _ := c.Int(c.Constant(t.Arg(2)).Elem(0).ID)
		return outermost
	}
	return t.Len
}

// replicate checks that one value suits every part. The members of a struct are compared only once for each type.
func (c *checker) replicate(in *typed.Inst) {
	t := c.Type(in.Type)
	if !c.wantComposite(in, t) || !c.constituent(in, t, 0, in.Arg(0)) || !t.IsStruct() {
		return
	}
	if c.uniform == nil {
		c.uniform = make([]bool, c.NumTypes())
	}
	for i := uint64(1); i < t.Len && !c.uniform[t.Index]; i++ {
		if !c.constituent(in, t, i, in.Arg(0)) {
			return
		}
	}
	c.uniform[t.Index] = true
}

// constituent checks part i of a composite constant, and reports whether the next is worth checking.
func (c *checker) constituent(in *typed.Inst, whole *typed.Type, i uint64, id typed.ID) bool {
	def := c.Def(id)
	switch {
	case def.Op.IsVariable():
		c.Report(constituentKind, in, "constituent %d of %v is the variable %v; want a constant", i, in, id)
	case def.Op.IsSpecConstant() && !in.Op.IsSpecConstant():
		c.Report(constituentKind, in, "constituent %d of %v is specialisable, but the composite is not", i, in)
	case !def.Op.IsConstant() && def.Op != spirv.OpUndef && def.Op != spirv.OpPoisonKHR:
		c.Report(rule.OperandConstant, in, "constituent %d of %v comes from %v; want a constant", i, in, def)
		return false
	}
	got, want := c.TypeOf(id), whole.Part(i)
	if hasShape(whole) {
		rank, _ := c.Int(whole.Arg(1))
		want = whole.Elem
		if rank != 1 && (rank != 0 || got != want) {
			return c.slice(in, whole, i, got)
		}
	}
	switch {
	case got == want, whole.IsStruct() && whole.Len == 0: // a replicated value may fill no member
		return true
	case c.Describe(got) == c.Describe(want):
		c.Report(constituents, in, "constituent %d of %v has the type %v; want %v itself, which only looks like it",
			i, in, got.ID, want.ID)
	default:
		c.Report(constituents, in, "constituent %d of %v is %v; want %v", i, in, got, want)
	}
	return false
}

// slice requires a constituent of a tensor to be a tensor that lacks only the outermost dimension.
func (c *checker) slice(in *typed.Inst, whole *typed.Type, i uint64, got *typed.Type) bool {
	outer, inner := c.Constant(whole.Arg(2)), c.Constant(got.Arg(2))
	fits := hasShape(got) && got.Elem == whole.Elem && inner.Type.Len+1 == outer.Type.Len
	// A replicated or null shape lists no elements, and one comparison stands for all of them.
	listed := uint64(max(1, len(inner.Elems), len(outer.Elems)))
	for k := uint64(0); fits && k < min(inner.Type.Len, listed); k++ {
		a, b := inner.Elem(k), outer.Elem(k+1)
		fits = a.Bits == b.Bits || a.Spec || b.Spec
	}
	if !fits {
		c.Report(constituents, in, "constituent %d of %v is %v; want a tensor of %v, with the inner dimensions of %v",
			i, in, got, whole.Elem, whole.ID)
	}
	return fits
}

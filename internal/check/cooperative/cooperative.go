// Package cooperative checks the instructions that are particular to cooperative matrices and
// vectors, and the tensor layouts and views through which matrices are loaded.
package cooperative

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	reduceMask = diag.Declare(diag.Rule{
		ID: "cooperative-matrix-reduce", Class: diag.Error,
		Doc: "A cooperative matrix is reduced by Row, by Column, by both, or by 2x2 alone.",
	})
	unfixedUse = diag.Declare(diag.Rule{
		ID: "cooperative-matrix-use", Class: diag.Warning,
		Doc: "The Use of each operand of OpCooperativeMatrixMulAddKHR is not a specialisation constant.",
	})
	callback = diag.Declare(diag.Rule{
		ID: "cooperative-matrix-function", Class: diag.Error,
		Doc: "A function that combines, maps or decodes the elements of a cooperative matrix has the parameters " +
			"and the result that its instruction gives it.",
	})
)

const (
	matrixKHR = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeCooperativeMatrixKHR)
	matrixNV  = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeCooperativeMatrixNV)
	layout    = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeTensorLayoutNV)
	view      = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeTensorViewNV)

	useA           = spirv.CooperativeMatrixUseMatrixAKHR
	useB           = spirv.CooperativeMatrixUseMatrixBKHR
	useAccumulator = spirv.CooperativeMatrixUseMatrixAccumulatorKHR
)

type checker struct{ sig.Checker }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{sig.Checker{Context: c}}
	return rule.Topic{Select: k.choose}
}

func (c checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpCooperativeMatrixMulAddKHR, spirv.OpCooperativeMatrixMulAddNV:
		return c.mulAdd
	case spirv.OpCooperativeMatrixLengthKHR, spirv.OpCooperativeMatrixLengthNV:
		return c.length
	case spirv.OpCooperativeMatrixGetCoordinateEXT:
		return c.Row(sig.Int32|sig.Vec2, matrixKHR, sig.Int32)
	case spirv.OpCooperativeMatrixConvertUseEXT, spirv.OpCooperativeMatrixTransposeNV:
		return c.changeUse
	case spirv.OpCooperativeMatrixReduceEXT:
		return c.reduce
	case spirv.OpCooperativeMatrixPerElementOpEXT:
		return c.perElement
	case spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixLoadNV,
		spirv.OpCooperativeMatrixStoreNV:
		return c.matrixAccess
	case spirv.OpCooperativeMatrixLoadTensorNV, spirv.OpCooperativeMatrixStoreTensorNV:
		return c.tensorAccess
	case spirv.OpCreateTensorLayoutNV:
		return c.Row(layout)
	case spirv.OpCreateTensorViewNV:
		return c.Row(view)
	case spirv.OpTensorLayoutSetClampValueNV:
		return c.Row(layout, sig.Same, sig.Int32)
	case spirv.OpTensorViewSetClipNV:
		return c.Row(view, sig.Same, sig.Int32, sig.Int32, sig.Int32, sig.Int32)
	case spirv.OpTensorLayoutSetDimensionNV, spirv.OpTensorLayoutSetStrideNV, spirv.OpTensorLayoutSetBlockSizeNV:
		return c.perDimension(layout, 1)
	case spirv.OpTensorLayoutSliceNV:
		return c.perDimension(layout, 2)
	case spirv.OpTensorViewSetDimensionNV, spirv.OpTensorViewSetStrideNV:
		return c.perDimension(view, 1)
	case spirv.OpBitCastArrayQCOM, spirv.OpExtractSubArrayQCOM:
		return c.reshapeArray
	case spirv.OpCompositeConstructCoopMatQCOM, spirv.OpCompositeExtractCoopMatQCOM:
		return c.matrixOfArrays
	}
	return c.vector(op)
}

// matrixOf returns the kind of matrix that an instruction of either extension works with.
func matrixOf(op spirv.Op) sig.Want {
	if op >= spirv.OpCooperativeMatrixLoadNV && op <= spirv.OpCooperativeMatrixLengthNV {
		return matrixNV
	}
	return matrixKHR
}

func (c checker) wantUse(in *typed.Inst, t *typed.Type, use spirv.CooperativeMatrixUse) bool {
	if c.HasUse(t, use) {
		return true
	}
	c.Report(sig.MatrixShape, in, "%v needs %v to have the use %v", in, t.ID, use)
	return false
}

// mulAdd checks A times B plus C, whose rows and columns must agree as in any product of matrices.
func (c checker) mulAdd(in *typed.Inst) {
	matrix := matrixOf(in.Op)
	a := c.TypeOf(in.Arg(0))
	b := c.TypeOf(in.Arg(1))
	sum := c.TypeOf(in.Arg(2))
	result := c.Type(in.Type)
	if !c.Fits(in, matrix, matrix, matrix, matrix) || !c.wantUse(in, a, useA) || !c.wantUse(in, b, useB) {
		return
	}
	if !c.wantUse(in, sum, useAccumulator) || !c.wantUse(in, result, useAccumulator) {
		return
	}
	for word, t := range [...]*typed.Type{a, b, sum} {
		if c.Constant(t.Arg(sig.Use)).Spec {
			c.Report(unfixedUse, in, "%s of %v has a Use that can be specialised; want an OpConstant",
				c.OperandName(in, word), in)
		}
	}
	agree := c.allSame(in, sig.Scope, a, b, sum, result) &&
		c.allSame(in, sig.Rows, a, sum, result) &&
		c.allSame(in, sig.Columns, b, sum, result)
	if agree {
		c.SameParameter(in, a, sig.Columns, b, sig.Rows)
	}
}

// allSame compares every pair, since a parameter that can be specialised agrees with anything.
func (c checker) allSame(in *typed.Inst, parameter int, types ...*typed.Type) bool {
	for i, a := range types {
		for _, b := range types[i+1:] {
			if !c.SameParameter(in, a, parameter, b, parameter) {
				return false
			}
		}
	}
	return true
}

func (c checker) length(in *typed.Inst) {
	want := spirv.Op(matrixOf(in.Op) / sig.Of)
	if c.Fits(in, sig.Uint32) && c.Type(in.Arg(0)).Op != want {
		c.BadOperand(in, 0, "an %v", want)
	}
}

// keepsComponent checks an instruction that makes one matrix of another, of the same components.
func (c checker) keepsComponent(in *typed.Inst) (from, to *typed.Type, ok bool) {
	from, to = c.TypeOf(in.Arg(0)), c.Type(in.Type)
	if !c.Fits(in, matrixKHR, matrixKHR) {
		return from, to, false
	}
	same := from.Elem == to.Elem || in.Op == spirv.OpCooperativeMatrixConvertUseEXT && differInSign(from.Elem, to.Elem)
	return from, to, same || c.BadOperand(in, 0, "components of %v, as the result has", to.Elem)
}

func differInSign(a, b *typed.Type) bool { return a.IsInt() && b.IsInt() && a.Width == b.Width }

// changeUse checks an instruction that turns an accumulator into a factor, or the reverse.
func (c checker) changeUse(in *typed.Inst) {
	from, to, ok := c.keepsComponent(in)
	transposes := c.Decorated(in.ID, spirv.DecorationCooperativeMatrixTransposeEXT)
	switch {
	case !ok || !c.SameExtent(in, from, to, transposes || in.Op == spirv.OpCooperativeMatrixTransposeNV):
	case in.Op == spirv.OpCooperativeMatrixTransposeNV:
		if c.wantUse(in, from, useAccumulator) {
			c.wantUse(in, to, useB)
		}
	case transposes || !c.Has(spirv.CapabilityCooperativeMatrixConversionsEXT):
		c.LeavesAccumulator(in, from, to)
	case !c.CrossesAccumulator(from, to):
		c.Report(sig.MatrixShape, in, "%v converts %v to %v; exactly one of them must be a MatrixAccumulatorKHR",
			in, from.ID, to.ID)
	}
}

func (c checker) reduce(in *typed.Inst) {
	from, to, ok := c.keepsComponent(in)
	if !ok || !c.SameParameter(in, from, sig.Scope, to, sig.Scope) || !c.wantUse(in, from, useAccumulator) ||
		!c.wantUse(in, to, useAccumulator) {
		return
	}
	mask := spirv.CooperativeMatrixReduce(in.Word(1))
	switch mask {
	case spirv.CooperativeMatrixReduceRow:
		ok = c.SameParameter(in, from, sig.Rows, to, sig.Rows)
	case spirv.CooperativeMatrixReduceColumn:
		ok = c.SameParameter(in, from, sig.Columns, to, sig.Columns)
	case spirv.CooperativeMatrixReduce2x2:
		ok = c.halves(from, to, sig.Rows) && c.halves(from, to, sig.Columns)
		if !ok {
			c.Report(sig.MatrixShape, in, "%v by 2x2 needs %v to have half the rows and columns of %v",
				in, to.ID, from.ID)
		}
	case spirv.CooperativeMatrixReduceRow | spirv.CooperativeMatrixReduceColumn:
	default:
		c.Report(reduceMask, in, "%v reduces by %v; want Row, Column, both, or 2x2 alone", in, mask)
		return
	}
	// The function combines two components into one.
	if ok && c.function(in, 2, 2) != nil && c.returns(in, 2, to.Elem) && c.takes(in, 2, 0, to.Elem) {
		c.takes(in, 2, 1, to.Elem)
	}
}

// halves reports whether a parameter of one matrix type is half that of another, or may be.
func (c checker) halves(from, to *typed.Type, parameter int) bool {
	whole, knownWhole := c.Parameter(from, parameter)
	half, knownHalf := c.Parameter(to, parameter)
	return !knownWhole || !knownHalf || whole/2 == half
}

// perElement checks an instruction that maps a function over a matrix. Further operands are passed on to the
// function.
func (c checker) perElement(in *typed.Inst) {
	const leading = 3 // the row, the column and the element
	t := c.Type(in.Type)
	if !c.Fits(in, matrixKHR) || !c.WantOperandType(in, 0, t) {
		return
	}
	f := c.function(in, 1, leading+len(in.Words)-2)
	if f == nil || !c.returns(in, 1, t.Elem) || !c.takes(in, 1, 2, t.Elem) {
		return
	}
	for i := range 2 {
		if !(rule.Int | rule.W32).Fits(f.Members[i].Type) {
			c.badParameter(in, 1, i, "%v", rule.Int|rule.W32)
			return
		}
	}
	for word := 2; word < len(in.Words); word++ {
		extra := c.TypeOf(in.Arg(word))
		if extra.IsCooperativeMatrix() {
			extra = t.Elem
			if !c.WantOperandType(in, word, t) {
				return
			}
		}
		if !c.takes(in, 1, leading+word-2, extra) {
			return
		}
	}
}

// function returns the type of the function that an operand names, if it has so many parameters.
// Otherwise it returns nil.
func (c checker) function(in *typed.Inst, word, parameters int) *typed.Type {
	f := c.Function(in.Arg(word))
	switch {
	case f == nil:
		c.BadOperand(in, word, "a function")
	case f.Type.Op != spirv.OpTypeFunction: // the function has answered for it
	case len(f.Type.Members) != parameters:
		c.Report(callback, in, "%v has %d parameters; %v gives it %d", f.ID, len(f.Type.Members), in, parameters)
	default:
		return f.Type
	}
	return nil
}

// returns requires the function that an operand names to return a type.
func (c checker) returns(in *typed.Inst, word int, want *typed.Type) bool {
	f := c.Function(in.Arg(word))
	if f.Type.Elem != want {
		c.Report(callback, in, "%v returns %v; %v needs %v", f.ID, f.Type.Elem, in, want)
	}
	return f.Type.Elem == want
}

// takes requires one parameter of the function that an operand names to have a type.
func (c checker) takes(in *typed.Inst, word, parameter int, want *typed.Type) bool {
	return c.Function(in.Arg(word)).Type.Members[parameter].Type == want ||
		c.badParameter(in, word, parameter, "%v", want)
}

func (c checker) badParameter(in *typed.Inst, word, parameter int, want string, args ...any) bool {
	f := c.Function(in.Arg(word))
	c.Report(callback, in, "parameter %d of %v is %v; %v gives it %s",
		parameter+1, f.ID, f.Type.Members[parameter].Type, in, c.Sprintf(want, args...))
	return false
}

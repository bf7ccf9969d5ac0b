// The types of machine-learning extensions: cooperative matrices, tensors with their layouts and views, and graphs.

package types

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// maxTensorDimensions bounds the layouts and views of SPV_NV_tensor_addressing.
const maxTensorDimensions = 5

var (
	tensorAddressing = diag.Declare(diag.Rule{
		ID: "tensor-addressing-type", Class: diag.Error,
		Doc: "A tensor layout has a known clamp mode, and a tensor view lists each of its dimensions once.",
	})
	workgroupMatrix = diag.Declare(diag.Rule{
		ID: "workgroup-matrix-size", Class: diag.Warning,
		Doc: "A cooperative matrix of Workgroup scope is declared only after every entry point's " +
			"workgroup size is known.",
	})
)

func (c *checker) cooperativeMatrix(in *typed.Inst) {
	if !c.part(in, 0, "component", (*typed.Type).IsNumber, "an integer or float scalar") {
		return
	}
	for word := 1; word < len(in.Words); word++ {
		if !c.constant(in, word, rule.Int) {
			return
		}
	}
	t := c.Type(in.Arg(0))
	if t.Holds&typed.HoldsBFloat16 != 0 {
		c.WantCapability(in, "a cooperative matrix of bfloat16", spirv.CapabilityBFloat16CooperativeMatrixKHR)
	} else if t.IsEncodedFloat() &&
		(t.Encoding() == spirv.FPEncodingFloat8E4M3EXT || t.Encoding() == spirv.FPEncodingFloat8E5M2EXT) {
		c.WantCapability(in, "a cooperative matrix of 8-bit floats", spirv.CapabilityFloat8CooperativeMatrixEXT)
	}
	scope, _ := c.Int(in.Arg(1))
	if scope == uint64(spirv.ScopeWorkgroup) && !c.sizesDone {
		c.sizesDone = true
		c.workgroupSizesKnown(in)
	}
}

// workgroupSizesKnown checks that every entry point's workgroup size is defined before an instruction.
func (c *checker) workgroupSizesKnown(in *typed.Inst) {
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		byID := ep.Modes.Find(spirv.ExecutionModeLocalSizeId)
		if byID == nil {
			if !ep.Modes.Has(spirv.ExecutionModeLocalSize) {
				c.Report(workgroupMatrix, in,
					"a matrix has Workgroup scope, but %q has neither LocalSize nor LocalSizeId", ep.Name)
				return
			}
			continue
		}
		for _, id := range byID.Params {
			def := c.Def(typed.ID(id))
			if def.Index > in.Index {
				c.Report(workgroupMatrix, in, "a matrix of Workgroup scope precedes %v, a part of the workgroup size",
					def.ID).
					Note(def, "it is defined here")
				return
			}
		}
	}
}

// tensor takes a specialisable rank or dimension on trust: a graph's client infers those.
func (c *checker) tensor(in *typed.Inst) {
	if !c.part(in, 0, "element", (*typed.Type).IsScalar, "a scalar") || len(in.Words) < 2 ||
		!c.constant(in, 1, rule.Int) {
		return
	}
	rank, known := c.Int(in.Arg(1))
	if known && !c.count(in, 1, rule.Int) {
		return
	}
	if len(in.Words) < 3 || !c.WantConstant(in, 2) {
		return
	}
	shape := c.Constant(in.Arg(2))
	t := shape.Type
	if t.Op != spirv.OpTypeArray || !t.Elem.IsInt() || known && t.Holds&typed.HoldsSpecLength == 0 && t.Len != rank {
		c.BadOperand(in, 2, "an array of integers, one for each dimension")
		return
	}
	for i, n := range shape.Elems {
		_, known := c.Int(n.ID)
		if known && !isPositive(n) {
			c.Report(typeSize, in, "dimension %d of the tensor's shape is %d; want at least 1", i, n.Signed())
			return
		}
	}
}

// dimensions returns the number of dimensions of a tensor layout or view; zero if that is not known.
func (c *checker) dimensions(in *typed.Inst) (n uint64, ok bool) {
	if !c.WantOperand(in, 0, rule.Int|rule.W32) {
		return 0, false
	}
	n, known := c.Specialized(in.Arg(0))
	if known && (n < 1 || n > maxTensorDimensions) {
		c.Report(typeSize, in, "%v has %d dimensions; want 1 to %d", in, n, maxTensorDimensions)
		return 0, false
	}
	return n, true
}

func (c *checker) tensorLayout(in *typed.Inst) {
	_, ok := c.dimensions(in)
	if !ok || !c.WantOperand(in, 1, rule.Int|rule.W32) {
		return
	}
	mode, _ := c.Specialized(in.Arg(1))
	if spirv.KindTensorClampMode.Enumerant(uint32(mode)) == nil {
		c.Report(tensorAddressing, in, "%v has the clamp mode %d, which is unknown", in, mode)
	}
}

func (c *checker) tensorView(in *typed.Inst) {
	n, ok := c.dimensions(in)
	if !ok || !c.WantOperand(in, 1, rule.Bool) {
		return
	}
	listed := uint64(len(in.Words) - 2)
	if n != 0 && listed != n {
		c.Report(tensorAddressing, in, "%v permutes %d dimensions; it has %d", in, listed, n)
		return
	}
	var seen uint64
	for word := 2; word < len(in.Words) && c.WantOperand(in, word, rule.Int|rule.W32); word++ {
		if p, known := c.Specialized(in.Arg(word)); known {
			if p >= listed || seen&(1<<p) != 0 {
				c.Report(tensorAddressing, in, "%v lists dimension %d; want each of 0 to %d once", in, p, listed-1)
				return
			}
			seen |= 1 << p
		}
	}
}

func isGraphInterface(t *typed.Type) bool {
	return t.Op == spirv.OpTypeTensorARM || t.IsArray() && t.Elem.Op == spirv.OpTypeTensorARM
}

func (c *checker) graph(in *typed.Inst) {
	inputs, all := uint64(in.Word(0)), uint64(len(in.Words)-1)
	if inputs >= all {
		c.Report(typeSize, in, "%v has %d inputs, and lists %d types; want one for each input, and at least one output",
			in, inputs, all)
		return
	}
	for word := 1; word < len(in.Words); word++ {
		if !c.part(in, word, "input or output", isGraphInterface, "a tensor or an array of tensors") {
			return
		}
	}
}

// What a variable pointer may point to depends on where it comes from. So the flow of pointers through the module
// becomes a graph, and what is known of their origins spreads along it until nothing changes.

package pointers

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	badTarget = diag.Declare(diag.Rule{
		ID: "variable-pointer-target", Class: diag.Error,
		Doc: "A variable pointer does not point to an array of blocks, to anything that is or holds a matrix, or " +
			"into a matrix, and OpArrayLength does not take one. " +
			"The pointer alone would not say how such memory is laid out.",
	})
	severalBuffers = diag.Declare(diag.Rule{
		ID: "variable-pointer-buffers", Class: diag.Warning,
		Doc: "With only VariablePointersStorageBuffer, the pointers that an OpSelect or OpPhi chooses from point " +
			"into one variable, or are null.",
	})
)

// origin is what is known of where a pointer comes from. Each field is set at most once,
// so spreading origins costs a few passes over each edge.
type origin struct {
	roots    [2]typed.ID // the first two variables that it may point into
	inMatrix typed.ID    // an access chain that led it to or into a matrix
	blocks   typed.ID    // a variable, an array of blocks, that it may point to as a whole
	variable bool
}

// merge adds what another origin says, and reports whether that is news.
func (o *origin) merge(from origin) (changed bool) {
	before := *o
	for _, root := range from.roots {
		if o.roots[0] == 0 {
			o.roots[0] = root
		} else if o.roots[1] == 0 && root != o.roots[0] {
			o.roots[1] = root
		}
	}
	if o.inMatrix == 0 {
		o.inMatrix = from.inMatrix
	}
	if o.blocks == 0 {
		o.blocks = from.blocks
	}
	o.variable = o.variable || from.variable
	return *o != before
}

// graph says where pointers flow. A node is an id: a pointer, or a function for what it returns.
// The pointers that are stored in a variable share a second node, NumIDs above the variable's.
type graph struct {
	origins []origin
	last    []uint32 // by node: 1 + the index of its last edge
	edges   []edge
	work    []typed.ID
}

type edge struct {
	to       typed.ID
	previous uint32 // as graph.last
	indexed  bool   // it leads to a part of what the source points to
}

func (g *graph) connect(from, to typed.ID, indexed bool) {
	g.edges = append(g.edges, edge{to, g.last[from], indexed})
	g.last[from] = uint32(len(g.edges))
}

func (g *graph) add(node typed.ID, o origin) {
	if g.origins[node].merge(o) {
		g.work = append(g.work, node)
	}
}

// spread carries each changed origin along its edges.
func (g *graph) spread() {
	for i := 0; i < len(g.work); i++ {
		from := g.work[i]
		for k := g.last[from]; k != 0; k = g.edges[k-1].previous {
			o := g.origins[from]
			if g.edges[k-1].indexed {
				o.blocks = 0
			}
			g.add(g.edges[k-1].to, o)
		}
	}
}

// trace follows every logical pointer through the module, and judges the variable ones.
func (c *checker) trace() {
	if !c.VariesPointers || c.Relax.LogicalPointer {
		return
	}
	g := &graph{origins: make([]origin, 2*c.NumIDs()), last: make([]uint32, 2*c.NumIDs())}
	for i := range c.Insts {
		in := &c.Insts[i]
		if !c.Faulty(in) {
			c.addFlows(g, in)
		}
	}
	g.spread()
	reported := make([]bool, c.NumIDs())
	for i := range c.Insts {
		in := &c.Insts[i]
		if !c.Faulty(in) {
			c.judge(g, in, reported)
		}
	}
}

// addFlows adds the edges and the origin that one instruction makes.
func (c *checker) addFlows(g *graph, in *typed.Inst) {
	flow := func(from, to typed.ID) {
		if isLogical(c.TypeOf(from)) {
			g.connect(from, to, false)
		}
	}
	contents := func(pointer typed.ID) typed.ID { return c.Value(pointer).Root + typed.ID(c.NumIDs()) }
	switch in.Op {
	case spirv.OpStore:
		if c.Value(in.Arg(0)).Root != 0 {
			flow(in.Arg(1), contents(in.Arg(0)))
		}
	case spirv.OpReturnValue:
		if f := c.FunctionOf(in); f != nil {
			flow(in.Arg(0), f.ID)
		}
	case spirv.OpFunctionCall:
		if f := c.Function(in.Arg(0)); f != nil {
			for i, param := range f.Params {
				flow(in.Arg(i+1), param)
			}
		}
	}
	if in.Op == spirv.OpFunction || !isLogical(c.Type(in.Type)) {
		return
	}
	own := origin{variable: makesVariablePointer(in.Op)}
	form, isChain := in.Op.AccessChain()
	switch {
	case isChain:
		g.connect(in.Arg(form.Base), in.ID, len(in.Words) > form.FirstIndex())
		if c.entersMatrix(in, form) {
			own.inMatrix = in.ID
		}
	case in.Op.IsVariable():
		own.roots[0] = in.ID
		flow(typed.Initializer(in), contents(in.ID))
		if isBlockArray(c.DataType(in.ID)) {
			own.blocks = in.ID
		}
	case in.Op == spirv.OpLoad:
		g.connect(contents(in.Arg(0)), in.ID, false)
	case in.Op == spirv.OpFunctionCall:
		g.connect(in.Arg(0), in.ID, false)
	case in.Op == spirv.OpCopyObject, in.Op == spirv.OpSelect, in.Op == spirv.OpPhi:
		for _, id := range in.Args(0) {
			flow(id, in.ID)
		}
	}
	g.add(in.ID, own)
}

func isBlockArray(t *typed.Type) bool { return t.IsArray() && t.Elem.IsBlock() }

// entersMatrix reports whether an access chain leads to a matrix, or into one.
func (c *checker) entersMatrix(chain *typed.Inst, form spirv.AccessChain) bool {
	t := c.ChainBaseType(chain)
	for _, index := range chain.Args(form.FirstIndex()) {
		if t.IsMatrix() {
			return true
		}
		n, _ := c.Int(index)
		t = t.Part(n)
	}
	return t.IsMatrix()
}

// judge checks the variable pointer that an instruction makes or uses, now that its origin is known.
func (c *checker) judge(g *graph, in *typed.Inst, reported []bool) {
	switch in.Op {
	case spirv.OpArrayLength, spirv.OpUntypedArrayLengthKHR:
		pointer := in.Arg(len(in.Words) - 2)
		if g.origins[pointer].variable {
			c.Report(badTarget, in, "%v takes the variable pointer %v; want one that names its buffer", in, pointer)
		}
	case spirv.OpLoad, spirv.OpStore:
		moved := c.Type(in.Type)
		if in.Op == spirv.OpStore {
			moved = c.TypeOf(in.Arg(1))
		}
		if moved.Holds&typed.HoldsMatrix != 0 && c.TypeOf(in.Arg(0)).Op == spirv.OpTypeUntypedPointerKHR &&
			g.origins[in.Arg(0)].variable {
			c.Report(badTarget, in, "%v moves a matrix through the variable pointer %v", in, in.Arg(0))
		}
	}
	pointer := c.Type(in.Type)
	if !makesVariablePointer(in.Op) || !isLogical(pointer) {
		return
	}
	// A cause is reported at the first variable pointer that it reaches.
	first := func(cause typed.ID) bool {
		seen := reported[cause]
		reported[cause] = true
		return !seen
	}
	choosesBuffer := (in.Op == spirv.OpSelect || in.Op == spirv.OpPhi) &&
		pointer.Storage == spirv.StorageClassStorageBuffer
	oneBufferOnly := c.Has(spirv.CapabilityVariablePointersStorageBuffer) && !c.Has(spirv.CapabilityVariablePointers)
	o := &g.origins[in.ID]
	switch {
	case isBlockArray(pointer.Elem) || o.blocks != 0:
		if first(o.blocks) {
			c.Report(badTarget, in, "the variable pointer %v points to an array of blocks", in.ID)
		}
	case pointer.Elem.Holds&typed.HoldsMatrix != 0:
		if first(pointer.ID) {
			c.Report(badTarget, in, "the variable pointer %v points to %v, which is or holds a matrix",
				in.ID, pointer.Elem)
		}
	case o.inMatrix != 0:
		if first(o.inMatrix) {
			c.Report(badTarget, in, "the variable pointer %v may point to or into a matrix", in.ID).
				Note(c.Def(o.inMatrix), "this access chain enters the matrix")
		}
	case o.roots[1] != 0 && choosesBuffer && oneBufferOnly:
		c.Report(severalBuffers, in,
			"%v may point into %v or %v; choosing between buffers needs the VariablePointers capability",
			in.ID, o.roots[0], o.roots[1])
	}
}

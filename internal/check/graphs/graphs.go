// Package graphs checks Arm's tensors, and the graphs that compute with them.
package graphs

import (
	"cmp"
	"math"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidInput  = "VUID-StandaloneSpirv-OpGraphInputARM-09931"
	vuidOutput = "VUID-StandaloneSpirv-OpGraphSetOutputARM-09932"
)

var (
	entryPoint = diag.Declare(diag.Rule{
		ID: "graph-entry-point", Class: diag.Error,
		Doc: "A module with the GraphARM capability has a graph entry point. Each has a name of its own, names a " +
			"graph, and lists a UniformConstant variable of the right type for each input and output.",
	})
	constantID = diag.Declare(diag.Rule{
		ID: "graph-constant-id", Class: diag.Error,
		Doc: "No two graph constants have the same GraphConstantID.",
	})
	portIndex = diag.Declare(diag.Rule{
		ID: "graph-index", Class: diag.Error,
		Doc: "A graph reads only the inputs and sets only the outputs that its type has, and each of them, or each " +
			"element of one, at most once.",
	})
	dynamicIndex = diag.Declare(diag.Rule{
		ID: "graph-index-not-constant", Class: diag.Client, VUIDs: []string{vuidInput, vuidOutput},
		Doc: "In Vulkan, constants select a graph's inputs and outputs, and their elements.",
	})
)

// port is a graph's input or output, or an element of one.
type port struct {
	graph          *typed.Inst
	op             spirv.Op
	index, element uint64
}

// The values of port.element that are no index.
const (
	whole       = math.MaxUint64 - iota
	someElement // marks a port of which any element is taken
)

type checker struct {
	sig.Checker
	graph     *typed.Inst // the latest OpGraphARM
	ports     map[port]*typed.Inst
	constants map[uint32]*typed.Inst
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Checker: sig.Checker{Context: c}}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.entryNames})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpTensorReadARM, spirv.OpTensorWriteARM:
		return c.tensorAccess
	case spirv.OpTensorQuerySizeARM:
		return c.querySize
	case spirv.OpGraphConstantARM:
		return c.constant
	case spirv.OpGraphEntryPointARM:
		return c.entry
	case spirv.OpGraphARM:
		return c.open
	case spirv.OpGraphEndARM:
		return func(*typed.Inst) { c.graph = nil }
	case spirv.OpGraphInputARM, spirv.OpGraphSetOutputARM:
		return c.transfer
	}
	return nil
}

func (c *checker) constant(in *typed.Inst) {
	if !c.Fits(in, sig.Opaque|sig.Of*sig.Want(spirv.OpTypeTensorARM)) {
		return
	}
	if c.constants == nil {
		c.constants = map[uint32]*typed.Inst{}
	}
	if first := c.constants[in.Word(0)]; first != nil {
		c.Report(constantID, in, "%v has the GraphConstantID %d, as %v does", in.ID, in.Word(0), first.ID).
			Note(first, "it is declared here")
		return
	}
	c.constants[in.Word(0)] = in
}

// open starts a graph, whose type the inputs and outputs that follow are held to.
func (c *checker) open(in *typed.Inst) {
	c.graph = nil
	if c.Fits(in, sig.Opaque|sig.Of*sig.Want(spirv.OpTypeGraphARM)) {
		c.graph = in
	}
}

func (c *checker) entry(in *typed.Inst) {
	graph := c.Def(in.Arg(0))
	name, first := in.Text(1)
	variables, ports := in.Args(first), c.Type(graph.Type).Members
	switch {
	case graph.Op != spirv.OpGraphARM:
		c.Report(entryPoint, in, "the graph entry point %q names %v %v; want an OpGraphARM", name, graph, graph.ID)
		return
	case c.Faulty(graph):
		return
	case len(variables) != len(ports):
		c.Report(entryPoint, in, "%q lists %d variables, but its graph has %d inputs and outputs",
			name, len(variables), len(ports))
		return
	}
	for i, id := range variables {
		t := c.TypeOf(id)
		if c.Def(id).Op != spirv.OpVariable || t.Storage != spirv.StorageClassUniformConstant ||
			t.Pointee() != ports[i].Type {
			c.Report(entryPoint, in, "%q lists %v in place %d; want a UniformConstant variable of the type %v",
				name, id, i+1, ports[i].Type.ID)
			return
		}
	}
}

// entryNames checks that there is a graph entry point, and that no two share a name.
func (c *checker) entryNames() {
	if !c.Has(spirv.CapabilityGraphARM) {
		return
	}
	named := map[string]*typed.Inst{}
	for i := range c.Insts {
		in := &c.Insts[i]
		if in.Op == spirv.OpGraphEntryPointARM {
			name, _ := in.Text(1)
			if first := named[name]; first != nil {
				c.Report(entryPoint, in, "a second graph entry point is named %q", name).
					Note(first, "the first is here")
			}
			named[name] = in
		}
	}
	if len(named) == 0 {
		c.Report(entryPoint, nil, "the module declares the GraphARM capability, but has no OpGraphEntryPointARM")
	}
}

// transfer checks an instruction that reads an input or sets an output.
func (c *checker) transfer(in *typed.Inst) {
	word, vuid := 0, vuidInput
	if in.Op == spirv.OpGraphSetOutputARM {
		word, vuid = 1, vuidOutput
	}
	for i := word; i < len(in.Words); i++ {
		if !c.Operand(in, i, sig.Int32) {
			return
		}
		if c.Vulkan() && c.Value(in.Arg(i)).Kind != typed.ConstantValue {
			c.Report(dynamicIndex, in, "%s of %v comes from %v; Vulkan needs a constant",
				c.OperandName(in, i), in, c.Def(in.Arg(i))).
				VUID(vuid)
		}
	}
	index, known := c.Int(in.Arg(word))
	if c.graph == nil || !known {
		return
	}
	t, ok := c.selected(in, word, index)
	switch {
	case !ok:
	case in.Op == spirv.OpGraphInputARM && c.Type(in.Type) != t:
		c.BadResult(in, "%v, as the graph's type says", t)
	case in.Op == spirv.OpGraphInputARM || c.WantOperandType(in, 0, t):
		c.claim(in, index, in.Arg(word+1))
	}
}

// selected returns the type of the port, or of its element, that the indexes from a word on select.
func (c *checker) selected(in *typed.Inst, word int, index uint64) (t *typed.Type, ok bool) {
	graph := c.Type(c.graph.Type)
	inputs := min(int(graph.Word(0)), len(graph.Members))
	ports, kind := graph.Members[:inputs], "input"
	if in.Op == spirv.OpGraphSetOutputARM {
		ports, kind = graph.Members[inputs:], "output"
	}
	if index >= uint64(len(ports)) {
		c.Report(portIndex, in, "%v selects %s %d, but the graph has %d", in, kind, index, len(ports))
		return nil, false
	}
	t = ports[index].Type
	element, known := c.Int(in.Arg(word + 1))
	length, fixed := c.Int(t.LenID)
	switch {
	case word+1 == len(in.Words):
		return t, true
	case !t.IsArray():
		c.Report(portIndex, in, "%v selects an element of %s %d, which is no array", in, kind, index)
	case known && fixed && element >= length:
		c.Report(portIndex, in, "%v selects element %d of %s %d, which has %d", in, element, kind, index, length)
	default:
		return t.Elem, true
	}
	return nil, false
}

// claim reports an instruction that takes what an earlier one of its graph took.
func (c *checker) claim(in *typed.Inst, index uint64, elementID typed.ID) {
	element, known := c.Int(elementID)
	rival := uint64(whole)
	if elementID == 0 {
		element, rival = whole, someElement
	} else if !known {
		return
	}
	at := func(element uint64) port { return port{c.graph, in.Op, index, element} }
	if first := cmp.Or(c.ports[at(element)], c.ports[at(rival)]); first != nil {
		c.Report(portIndex, in, "%v selects index %d, or the same element of it, a second time", in, index).
			Note(first, "it is first selected here")
		return
	}
	if c.ports == nil {
		c.ports = map[port]*typed.Inst{}
	}
	c.ports[at(element)], c.ports[at(someElement)] = in, in
}

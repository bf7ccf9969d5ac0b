package lower

// A data graph of Arm's is straight-line code over tensors. It becomes a function from its inputs to a struct
// of its outputs. A port is one of those inputs or outputs: a tensor, or an array of them.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) graphs() {
	if l.options.Entry != nil || !l.m.Has(spirv.CapabilityGraphARM) {
		return
	}
	for i := range l.m.Insts {
		if l.m.Insts[i].Op == spirv.OpGraphARM {
			l.defineGraph(&l.m.Insts[i])
		}
	}
	for i := range l.m.Insts {
		if l.m.Insts[i].Op == spirv.OpGraphEntryPointARM {
			l.describeGraphEntryPoint(&l.m.Insts[i])
		}
	}
}

func (l *lowerer) describeGraphEntryPoint(in *Inst) {
	b := l.b
	l.at = in
	name, next := in.Text(1)
	variables := b.Tuple(l.appendOperands(nil, in, len(in.Words)-next)...)
	b.AddNamedMeta("spirv.Graphs", b.Tuple(b.MetaValue(l.arg(in, 0)), b.MetaString(name), variables))
}

func (l *lowerer) defineGraph(def *Inst) {
	b, t := l.b, l.m.Type(def.Type)
	l.at = def
	split := min(int(t.Word(0)), len(t.Members))
	inputs, outputs := t.Members[:split], t.Members[split:]
	params := l.portTypes(inputs)
	resultType := b.StructType(l.portTypes(outputs)...)
	name := l.internalName(def.ID, "graph")
	function := b.NewFunction(name, b.FunctionType(resultType, params...), ir.External, ir.SPIRFunc)
	l.values[def.ID] = function
	l.beginBody(function)

	results := b.Zero(resultType)
	for i := int(def.Index) + 1; i < len(l.m.Insts) && l.m.Insts[i].Op != spirv.OpGraphEndARM; i++ {
		in := &l.m.Insts[i]
		l.at = in
		switch in.Op {
		case spirv.OpGraphInputARM:
			port, path := l.portPath(inputs, in.Args(0))
			l.values[in.ID] = l.extractAt(b.Operands(function)[port], inputs[port].Type, path)
		case spirv.OpGraphSetOutputARM:
			port, path := l.portPath(outputs, in.Args(1))
			output := l.insertAt(b.Extract(results, port), outputs[port].Type, l.arg(in, 0), path)
			results = b.Insert(results, l.reshape(output, b.Member(resultType, port)), port)
		default:
			l.instruction(in)
		}
	}
	b.Ret(results)
}

func (l *lowerer) portTypes(ports []typed.Member) []ir.Type {
	types := make([]ir.Type, len(ports))
	for i, port := range ports {
		types[i] = l.sized(port.Type).value
	}
	return types
}

// portPath reads the operands that choose a port, and then a tensor in it.
func (l *lowerer) portPath(ports []typed.Member, operands []ID) (port int, path []uint32) {
	for i, id := range operands {
		n, known := l.m.Specialized(id)
		if !known || n >= 1<<32 || i == 0 && n >= uint64(len(ports)) {
			l.refuse("%s does not name one of the graph's ports with constants", l.at.Name())
		}
		path = append(path, uint32(n))
	}
	return int(path[0]), path[1:]
}

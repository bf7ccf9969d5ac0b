package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// graphs lowers each data graph to a function from its inputs to a struct of its outputs.
func (l *Lowerer) graphs() {
	if l.Entry != nil || !l.M.Has(spirv.CapabilityGraphARM) {
		return
	}
	for i := range l.M.Insts {
		if in := &l.M.Insts[i]; in.Op == spirv.OpGraphARM {
			l.graph(in)
		}
	}
	for i := range l.M.Insts {
		if in := &l.M.Insts[i]; in.Op == spirv.OpGraphEntryPointARM {
			l.at = in
			name, next := in.Text(1)
			variables := l.B.Tuple(l.AppendOperands(nil, in, len(in.Words)-next)...)
			l.B.AddNamedMeta("spirv.Graphs", l.B.Tuple(l.B.MetaValue(l.arg(in, 0)), l.B.MetaString(name), variables))
		}
	}
}

func (l *Lowerer) graph(def *Inst) {
	l.at = def
	b, t := l.B, l.M.Type(def.Type)
	inputs := min(int(t.Word(0)), len(t.Members))
	types := make([]ir.Type, len(t.Members))
	for i, member := range t.Members {
		types[i] = l.sized(member.Type).value
	}
	results := b.StructType(types[inputs:]...)
	function := b.NewFunction(l.InternalName(def.ID, "graph"), b.FunctionType(results, types[:inputs]...), ir.External, ir.SPIRFunc)
	l.values[def.ID] = function
	l.Define(function, "entry")
	// A port is one of the graph's inputs or outputs: a tensor, or an array that the further operands index.
	port := func(ports []typed.Member, ids []ID) (number int, t *typed.Type, path []uint32) {
		for _, id := range ids {
			n, known := l.M.Specialized(id)
			if path = append(path, uint32(n)); !known || n >= 1<<32 || uint64(path[0]) >= uint64(len(ports)) {
				l.Unsupported("%s does not name one of the graph's ports with constants", l.at.Name())
			}
		}
		return int(path[0]), ports[path[0]].Type, path[1:]
	}
	outputs := b.Zero(results)
	for i := int(def.Index) + 1; i < len(l.M.Insts) && l.M.Insts[i].Op != spirv.OpGraphEndARM; i++ {
		l.at = &l.M.Insts[i]
		switch in := l.at; in.Op {
		case spirv.OpGraphInputARM:
			number, whole, path := port(t.Members[:inputs], in.Args(0))
			l.values[in.ID] = l.extractAt(b.Operands(function)[number], whole, path)
		case spirv.OpGraphSetOutputARM:
			number, whole, path := port(t.Members[inputs:], in.Args(1))
			output := l.insertAt(b.Extract(outputs, number), whole, l.arg(in, 0), path)
			outputs = b.Insert(outputs, l.reshape(output, b.Member(results, number)), number)
		default:
			l.instruction(in)
		}
	}
	b.Ret(outputs)
}

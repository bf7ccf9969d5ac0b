package ir

// The text names much by number: values, metadata nodes and groups of attributes. One walk gives out the numbers
// before anything is printed. After it, any function can be printed without the others.

// numbering is all that one part of the text must know of the rest.
type numbering struct {
	numbers      []uint32  // by local value: its number, or the suffix of its name
	nodeNumbers  []uint32  // by Meta
	groupNumbers []uint32  // by extra
	groups       []string  // the attributes of each group
	uses         []nameUse // by string
	// runs divides the symbols, so that the definitions of each run have about runLines lines.
	// It holds the index at which each run ends, but for the last.
	runs []int
}

// nameUse is what is known of a name.
type nameUse struct {
	function Value
	count    uint32 // of the values in that function that have the name
	plain    bool   // it is known to need no quotes
}

// runLines makes about a chunk of text.
const runLines = 1024

// beginNumbers makes room for all the numbers, and gives out those of the nodes.
func (p *printer) beginNumbers() {
	values, nodes := len(p.values), len(p.metas)
	store := make([]uint32, values+nodes+len(p.extras))
	p.numbers, p.nodeNumbers, p.groupNumbers = store[:values], store[values:values+nodes], store[values+nodes:]
	p.uses = make([]nameUse, len(p.strings))

	next := uint32(0)
	for i := range p.metas {
		if p.metas[i].kind == metaNode {
			p.nodeNumbers[i] = next
			next++
		}
	}
}

// numberSymbols goes through the globals and the functions in the order of the text.
func (p *printer) numberSymbols() {
	groups := map[string]uint32{}
	for v := range p.Globals() {
		p.numberGroup(v, groups)
	}
	lines := 0
	for i := range p.symbols {
		v := p.symbols[i].value
		name := p.values[v].name
		p.uses[name].plain = isPlainName(p.strings[name])
		if p.Entry(v) == 0 {
			continue
		}
		if lines >= runLines {
			p.runs, lines = append(p.runs, i), 0
		}
		p.numberGroup(v, groups)
		lines += p.numberBody(v, groups)
	}
	for v := range p.Functions() {
		if p.Entry(v) == 0 {
			p.numberGroup(v, groups)
		}
	}
}

func (p *printer) numberGroup(v Value, groups map[string]uint32) {
	attributes := p.Attributes(v)
	if attributes == "" {
		return
	}
	number, known := groups[attributes]
	if !known {
		number = uint32(len(p.groups))
		p.groups = append(p.groups, attributes)
		groups[attributes] = number
	}
	p.groupNumbers[p.values[v].extra] = number
}

// numberBody numbers a function's values that have no name, and those that share one. It counts the instructions.
func (p *printer) numberBody(function Value, groups map[string]uint32) (lines int) {
	next := uint32(0)
	number := func(v Value, x *value) {
		switch {
		case x.typ == Void:
		case x.name == 0:
			p.numbers[v] = next
			next++
		default:
			p.numbers[v] = p.nextSuffix(function, x.name)
		}
	}
	for _, param := range p.Operands(function) {
		number(param, &p.values[param])
	}
	for block := range p.Blocks(function) {
		number(block, &p.values[block])
		for v := p.blockOf(block).first; v != 0; lines++ {
			x := &p.values[v]
			number(v, x)
			if x.op == OpCall && x.extra != 0 {
				p.numberGroup(v, groups)
			}
			v = x.next
		}
	}
	return lines
}

// nextSuffix returns what tells a value from the earlier ones of its function that have the same name.
func (p *printer) nextSuffix(function Value, name uint32) uint32 {
	use := &p.uses[name]
	if use.function != function {
		*use = nameUse{function: function, plain: use.plain || isPlainName(p.strings[name])}
		if endsInSuffix(p.strings[name]) {
			use.count = 1 // so that "x.1" cannot meet the second "x"
		}
	}
	use.count++
	return use.count - 1
}

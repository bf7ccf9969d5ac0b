package ir

// Cloning a function and inlining a call both copy a body, with a table from old values to new.

import "slices"

// Clone copies a function under another name, and returns the copy, which is internal.
// It has no debug information, since LLVM gives each DISubprogram to one function.
func (m *Module) Clone(function Value, name string) Value {
	clone := m.NewFunction(name, m.ValueType(function), Internal, m.Convention(function))
	m.SetType(clone, m.TypeOf(function))
	m.values[clone].extra = m.duplicate(function).extra
	m.Detach(clone, "dbg")
	m.AddResultAttributes(clone, m.ResultAttributes(function))
	for i, param := range m.Operands(function) {
		m.values[m.Operands(clone)[i]] = m.duplicate(param)
	}
	if m.Entry(function) == 0 {
		m.symbolOf(clone).options.Linkage = External
		return clone
	}
	b := NewBuilder(m)
	b.Define(clone, m.Name(m.Entry(function)))
	c := copier{Builder: b}
	for _, exit := range c.copyBody(function, m.Operands(clone)) {
		b.SetBlock(exit.block)
		ret := b.Copy(exit.ret, Void)
		if exit.result != 0 {
			m.SetOperands(ret, exit.result)
		}
	}
	return clone
}

// Inline does what [Builder.Call] does, but copies the function's body in place of a call. It returns the
// result, or 0 if there is none, and leaves the builder at the end of a block, perhaps a new one.
//
// The builder must stand at the end of an open block. The copy's locations say that it was inlined at
// the builder's Location; without one, the copy has no debug information.
//
// The function must have a body, and be another than the one that is being built. The attributes of its
// parameters are lost, so pass a copy where [Module.ByValue] says that a call would make one.
func (b *Builder) Inline(function Value, args ...Value) Value {
	c := copier{Builder: b, site: b.Location}
	exits := c.copyBody(function, args)
	b.Location = c.site
	if len(exits) == 1 {
		b.SetBlock(exits[0].block)
		return exits[0].result
	}
	after := b.NewBlock("")
	var entries []Value
	for _, exit := range exits {
		b.SetBlock(exit.block)
		b.Br(after)
		entries = append(entries, exit.result, exit.block)
	}
	b.SetBlock(after)
	result := b.Elem(b.ValueType(function))
	switch {
	case result == Void:
		return 0
	case len(exits) == 0:
		return b.Poison(result)
	default:
		return b.Phi(result, entries...)
	}
}

type copier struct {
	*Builder
	site      Meta // the location of the call, or 0 to drop debug information
	copies    map[Value]Value
	locations map[Meta]Meta
}

// An exit is an open block of the copy, where the original returns.
type exit struct {
	block  Value
	ret    Value // of the original
	result Value // of the copy, or 0
}

// copyBody copies a function's blocks. The entry block's instructions go where the builder stands.
func (c *copier) copyBody(function Value, args []Value) []exit {
	c.copies = map[Value]Value{c.Entry(function): c.Block()}
	for i, param := range c.Operands(function) {
		c.copies[param] = args[i]
	}
	var made []Value
	var exits []exit
	for _, block := range slices.Collect(c.Blocks(function)) {
		if c.copies[block] == 0 {
			c.copies[block] = c.NewBlock(c.Name(block))
		}
		c.SetBlock(c.copies[block])
		for v := range c.Instructions(block) {
			if c.Op(v) == OpRet {
				exits = append(exits, exit{block: c.Block(), ret: v})
				continue
			}
			instruction := c.copyInstruction(v)
			if instruction != 0 {
				c.copies[v] = instruction
				made = append(made, instruction)
			}
		}
	}
	// An operand may be defined further down, so the operands wait until all has been copied.
	for _, v := range made {
		for i, operand := range c.Operands(v) {
			c.SetOperand(v, i, c.copyOf(operand))
		}
	}
	for i, exit := range exits {
		for _, result := range c.Operands(exit.ret) {
			exits[i].result = c.copyOf(result)
		}
	}
	return exits
}

func (c *copier) copyOf(v Value) Value {
	made, ok := c.copies[v]
	if ok {
		return made
	}
	return v
}

func (c *copier) copyInstruction(v Value) Value {
	c.Location = c.inlinedLocation(c.values[v].location)
	switch {
	case c.isStaticAlloca(v):
		x := c.duplicate(v)
		x.location = 0
		return c.emitAtStart(x)
	case c.Op(v).IsDebugRecord() && c.site == 0:
		return 0
	}
	return c.Copy(v, c.TypeOf(v), c.Operands(v)...)
}

// inlinedLocation adds the call's location to the end of a chain of inlined locations.
func (c *copier) inlinedLocation(location Meta) Meta {
	if location == 0 || c.site == 0 {
		return c.site
	}
	if c.locations == nil {
		// A distinct site keeps two calls on one line apart.
		c.locations = map[Meta]Meta{0: c.relocated(c.site, c.MetaField(c.site, "inlinedAt"), true)}
	}
	var chain []Meta
	for link := location; c.locations[link] == 0; link = c.MetaField(link, "inlinedAt") {
		chain = append(chain, link)
	}
	for _, link := range slices.Backward(chain) {
		outer := c.locations[c.MetaField(link, "inlinedAt")]
		c.locations[link] = c.relocated(link, outer, c.IsDistinct(link))
	}
	return c.locations[location]
}

// relocated returns a DILocation like another, but inlined elsewhere.
func (m *Module) relocated(location, inlinedAt Meta, distinct bool) Meta {
	fields := []Field{
		{"line", m.MetaField(location, "line")}, {"column", m.MetaField(location, "column")},
		{"scope", m.MetaField(location, "scope")}, {"inlinedAt", inlinedAt},
	}
	if !distinct {
		return m.Node("DILocation", fields...)
	}
	node := m.NewNode(true)
	m.SetNode(node, "DILocation", fields...)
	return node
}

package ir

// This file spells metadata. A node is defined once at the end of the module, and used by its number.

func (p *printer) attachments(v Value, before, after string) {
	i := p.values[v].extra
	if i != 0 {
		for _, a := range p.extras[i].attachments {
			p.text(before)
			p.out = appendMetaName(p.out, a.kind)
			p.char(' ')
			p.meta(a.node)
			p.text(after)
		}
	}
}

func (p *printer) metadata() {
	var lists, nodes bool
	for _, list := range p.named {
		p.paragraph(&lists)
		p.out = appendMetaName(p.out, list.name)
		p.text(" = !{")
		for i, node := range list.nodes {
			p.comma(i)
			p.meta(node)
		}
		p.char('}')
		p.endLine()
	}
	for i := range p.metas {
		x := &p.metas[i]
		if x.kind == metaNode {
			p.paragraph(&nodes)
			p.meta(Meta(i))
			p.text(" = ")
			p.nodeBody(x)
			if x.comment != 0 {
				p.text(" ; ")
				p.out = appendEscaped(p.out, p.strings[x.comment])
			}
			p.endLine()
		}
	}
}

func (p *printer) nodeBody(x *meta) {
	if x.distinct {
		p.text("distinct ")
	}
	open, end := byte('{'), byte('}')
	if x.text != 0 {
		open, end = '(', ')'
	}
	p.char('!')
	p.text(p.strings[x.text])
	p.char(open)
	for i, f := range p.fieldsOf(*x) {
		p.comma(i)
		if f.name != 0 {
			p.text(p.strings[f.name])
			p.text(": ")
		}
		part := p.metaAt(f.value)
		if part.kind == metaString && x.text != 0 {
			p.quoted(p.strings[part.text])
		} else {
			p.meta(f.value)
		}
	}
	p.char(end)
}

func (p *printer) meta(node Meta) {
	x := p.metaAt(node)
	switch x.kind {
	case metaNone:
		p.text("null")
	case metaString:
		p.char('!')
		p.quoted(p.strings[x.text])
	case metaValue:
		if p.Op(x.value) == OpNone { // it has been removed
			p.text("null")
		} else {
			p.typed(x.value)
		}
	case metaWord:
		p.text(p.strings[x.text])
	case metaNode:
		p.char('!')
		p.number(uint64(p.nodeNumbers[node]))
	}
}

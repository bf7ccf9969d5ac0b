package ir

import "strings"

// Attributes are kept as the text that LLVM reads, so the package need not know them all.

// Attributes returns the attributes of a function, a parameter, a call or a global, as LLVM spells them.
func (m *Module) Attributes(v Value) string {
	i := m.at(v).extra
	if i != 0 {
		return m.extras[i].attributes
	}
	return ""
}

// HasAttribute reports whether v has an attribute, such as "convergent" or "memory(none)".
func (m *Module) HasAttribute(v Value, attribute string) bool {
	if !strings.Contains(m.Attributes(v), attribute) {
		return false
	}
	// A space ends an attribute, unless it is in quotes or brackets.
	text := m.Attributes(v) + " "
	start, depth, quoted := 0, 0, false
	for i := range len(text) {
		c := text[i]
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ' ' && depth == 0:
			if i > start && text[start:i] == attribute {
				return true
			}
			start = i + 1
		}
	}
	return false
}

// AddAttributes adds attributes, in LLVM's spelling, to a function, a parameter, a call or a global.
// A direct call repeats those of its callee's parameters and result.
func (m *Module) AddAttributes(v Value, attributes string) {
	if attributes != "" && !m.HasAttribute(v, attributes) {
		e := m.extraOf(v)
		e.attributes = join(e.attributes, attributes)
	}
}

// SetAttributes replaces the attributes of a function, a parameter, a call or a global.
func (m *Module) SetAttributes(v Value, attributes string) { m.extraOf(v).attributes = attributes }

// ArgumentAttributes returns what [Module.AddArgumentAttributes] gave argument i of a call.
func (m *Module) ArgumentAttributes(call Value, i int) string {
	extra := m.at(call).extra
	if extra != 0 && uint(i) < uint(len(m.extras[extra].arguments)) {
		return m.extras[extra].arguments[i]
	}
	return ""
}

// AddArgumentAttributes adds attributes to argument i of one call.
func (m *Module) AddArgumentAttributes(call Value, i int, attributes string) {
	e := m.extraOf(call)
	for len(e.arguments) <= i {
		e.arguments = append(e.arguments, "")
	}
	e.arguments[i] = join(e.arguments[i], attributes)
}

// ResultAttributes returns the attributes of a function's result.
func (m *Module) ResultAttributes(function Value) string {
	x := m.at(function)
	if x.op == OpFunction {
		return m.symbols[x.aux].resultAttributes
	}
	return ""
}

// AddResultAttributes adds attributes to the result of a function.
func (m *Module) AddResultAttributes(function Value, attributes string) {
	s := m.symbolOf(function)
	s.resultAttributes = join(s.resultAttributes, attributes)
}

// ByValue returns the type in a parameter's attribute byval, or 0.
func (m *Module) ByValue(param Value) Type {
	_, rest, found := strings.Cut(m.Attributes(param), "byval(")
	if !found {
		return 0
	}
	for t := Void; int(t) < len(m.types); t++ {
		after, ok := strings.CutPrefix(rest, m.types[t].text)
		if ok && strings.HasPrefix(after, ")") {
			return t
		}
	}
	return 0
}

// StringAttribute spells the attribute "key"="value", or "key" if value is empty.
func StringAttribute(key, value string) string {
	text := appendQuoted(nil, key)
	if value != "" {
		text = appendQuoted(append(text, '='), value)
	}
	return string(text)
}

func join(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + " " + b
}

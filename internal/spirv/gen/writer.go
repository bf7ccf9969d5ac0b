// Writes the grammars as static Go tables, which cost nothing when the program starts.

package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type writer struct {
	core  grammar
	kinds []kind // the core's, then those that extended sets add
}

func (w *writer) ops(o *output) {
	o.line("// The core instructions.\nconst (\nOpNone Op = iota")
	var classes []string
	for _, in := range w.core.Instructions {
		o.line("%s", in.Opname)
		class := identifier(in.Class)
		if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	o.line("NumOps\n)\n\n// Other names for the core instructions.\nconst (")
	for _, in := range w.core.Instructions {
		for _, alias := range in.Aliases {
			o.line("%s = %s", alias, in.Opname)
		}
	}
	o.line(")\n\n// The specification's instruction classes.\nconst (\nClassNone Class = iota")
	o.line("Class%s\n)\n\nvar ops = [NumOps]Definition{\nOpNone: {Name: \"no instruction\"},",
		strings.Join(classes, "\nClass"))
	for _, in := range w.core.Instructions {
		o.line("%s: {%s, Class: Class%s},", in.Opname, definition(in, nil), identifier(in.Class))
	}
	o.line("}\n\nvar opByCode = [...]Op{")
	for _, in := range w.core.Instructions {
		o.line("%d: %s,", in.Opcode, in.Opname)
	}
	o.line("}\n\nvar declarations = [NumOps]declaration{")
	for _, in := range w.core.Instructions {
		what := declares(in)
		if what != "" {
			o.line("%s: %s,", in.Opname, what)
		}
	}
	o.line("}\n\nvar idShapes = [NumOps]idShape{")
	for _, in := range w.core.Instructions {
		least, beyond := idShape(in)
		if least < beyond {
			o.line("%s: {%d, %d},", in.Opname, least, beyond)
		}
	}
	o.line("}\n\n// opsByName is sorted by name, and holds the aliases too.\nvar opsByName = [...]namedOp{")
	var names []string
	for _, in := range w.core.Instructions {
		names = append(append(names, in.Opname), in.Aliases...)
	}
	slices.Sort(names)
	for _, name := range names {
		o.line("{%q, %[1]s},", name)
	}
	o.line("}")
}

// idShape returns the fields of an instruction's spirv.idShape.
func idShape(in instruction) (least, beyond int) {
	beyond = 1
	for _, op := range in.Operands {
		isID := op.Kind == "IdRef" || op.Kind == "IdResult" || op.Kind == "IdResultType"
		switch {
		case !isID && op.Quantifier == "":
			return 0, 0
		case !isID:
			return least, beyond
		case op.Quantifier == "*":
			return least, math.MaxUint16
		case op.Quantifier == "":
			least++
		}
		beyond++
	}
	return least, beyond
}

// declares names the spirv.declaration of an instruction, if it has one.
func declares(in instruction) string {
	if len(in.Operands) == 0 {
		return ""
	}
	first := in.Operands[0].Kind
	switch {
	case first == "IdResult" && strings.HasPrefix(in.Opname, "OpType"):
		return "declaresType"
	case first == "IdResultType" && strings.HasPrefix(in.Opname, "OpConstant"):
		return "declaresConstant"
	case first == "IdResultType" && strings.HasPrefix(in.Opname, "OpSpecConstant"):
		return "declaresSpecConstant"
	}
	return ""
}

func (w *writer) extSets(o *output, dir string) {
	o.line("// The extended instruction sets that have a grammar.\nconst (\n_ = SetNonSemantic + iota")
	for _, set := range extSets {
		o.line("Set%s", set.name)
	}
	o.line("NumExtSets\n)")
	tables := &output{}
	for _, set := range extSets {
		g := load(dir, "extinst."+set.file)
		renamed := w.adoptKinds(g, set.prefix)
		o.line("\n// The instructions of %s.\nconst (", set.file)
		tables.line("Set%s: {", set.name)
		for _, in := range g.Instructions {
			o.line("%s%s = %d", set.prefix, identifier(in.Opname), in.Opcode)
			tables.line("{%s},", definition(in, renamed))
		}
		o.line(")")
		tables.line("},")
	}
	o.line("\nvar extInsts = [NumExtSets][]Definition{\n%s}", tables)
}

// adoptKinds adds the operand kinds that a set's instructions use. Two sets may use
// one name for different enumerations, so a later one takes the set's prefix.
func (w *writer) adoptKinds(g grammar, prefix string) map[string]string {
	renamed := map[string]string{}
	for _, k := range g.Kinds {
		used := slices.ContainsFunc(g.Instructions, func(in instruction) bool {
			return slices.ContainsFunc(in.Operands, func(op operand) bool { return op.Kind == k.Kind })
		})
		if !used {
			continue
		}
		if slices.ContainsFunc(w.kinds, func(old kind) bool { return old.Kind == k.Kind }) {
			renamed[k.Kind] = prefix + k.Kind + "Enum"
			k.Kind = renamed[k.Kind]
		}
		w.kinds = append(w.kinds, k)
	}
	return renamed
}

func (w *writer) enums(o *output) {
	o.line("// The operand kinds.\nconst (\n_ = KindContinued + iota")
	for _, k := range w.kinds {
		o.line("Kind%s", k.Kind)
	}
	o.line("NumKinds\n)\n\nvar kinds = [NumKinds]kindInfo{")
	for _, k := range w.kinds {
		o.line("Kind%s: {%q, Category%s, []Definition{", k.Kind, k.Kind, k.Category)
		for _, e := range k.Enumerants {
			in := instruction{
				Opname: e.Enumerant, Opcode: uint32(e.Value), Aliases: e.Aliases, Operands: e.Parameters,
				requirement: e.requirement,
			}
			o.line("{%s},", definition(in, nil))
		}
		o.line("}},")
	}
	o.line("}")
	for _, k := range w.kinds {
		if len(k.Enumerants) == 0 {
			continue
		}
		o.line("\n// %[1]s is an operand of kind Kind%[1]s.\ntype %[1]s uint32\n", k.Kind)
		o.line("func (v %[1]s) String() string { return Kind%[1]s.Format(uint32(v)) }\n\n// The values of "+
			"%[1]s.\nconst (", k.Kind)
		for _, e := range k.Enumerants {
			for _, name := range append([]string{e.Enumerant}, e.Aliases...) {
				o.line("%[1]s%[2]s %[1]s = %[3]d", k.Kind, name, e.Value)
			}
		}
		o.line(")")
	}
}

// definition spells the fields of a spirv.Definition.
func definition(in instruction, renamed map[string]string) string {
	fields := []string{fmt.Sprintf("Name: %q, Value: %d", in.Opname, in.Opcode)}
	add := func(present bool, format string, args ...any) {
		if present {
			fields = append(fields, fmt.Sprintf(format, args...))
		}
	}
	var operands []string
	for _, op := range in.Operands {
		add(op.Kind == "IdResultType", "HasType: true")
		add(op.Kind == "IdResult", "HasResult: true")
		if name, ok := renamed[op.Kind]; ok {
			op.Kind = name
		}
		if op.Kind != "IdResultType" && op.Kind != "IdResult" {
			count := map[string]string{"": "One", "?": "Optional", "*": "Many"}[op.Quantifier]
			name, _, _ := strings.Cut(op.Name, ",")
			operands = append(operands, fmt.Sprintf("{Kind%s, %s, %q}", op.Kind, count, strings.Trim(name, "' \n")))
		}
	}
	add(len(operands) > 0, "Operands: []Operand{%s}", strings.Join(operands, ", "))
	add(len(in.Aliases) > 0, "Aliases: %#v", in.Aliases)
	add(len(in.Capabilities) > 0, "Capabilities: []Capability{Capability%s}",
		strings.Join(in.Capabilities, ", Capability"))
	add(len(in.Extensions) > 0, "Extensions: %#v", in.Extensions)
	add(in.Version != "" && in.Version != "1.0", "Since: %s", version(in.Version))
	add(in.LastVersion != "", "Until: %s", version(in.LastVersion))
	return strings.Join(fields, ", ")
}

func version(text string) string {
	if text == "None" {
		return "NoVersion"
	}
	return "V" + strings.ReplaceAll(text, ".", "_")
}

// identifier turns "s_abs" into "SAbs", and "Control-Flow" into "ControlFlow".
func identifier(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_-@ ", r) })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// Operands are read as the grammar lists them. After a raw word such as !7 the grammar no longer applies, and each
// operand's spelling decides.

package spirv

import (
	"slices"
	"strings"
)

func (a *assembler) operands(list []Operand) {
	for i := range list {
		op := &list[i]
		for more := true; more && !a.failed && !a.raw; more = op.Count == Many {
			if op.Count != One && a.atEnd() {
				return
			}
			a.operand(op.Kind, op)
		}
	}
}

// operand reads an operand of a kind, which is that of op or a part of it.
func (a *assembler) operand(kind Kind, op *Operand) {
	switch {
	case a.failed || a.raw:
		return
	case a.atEnd():
		a.fail(a.opcode, "%s ends before its %s operand", a.opcode.text, op.label())
		return
	case a.token.isRaw():
		a.rawWord(a.take())
		a.raw = true
		return
	}
	switch kind {
	case KindIdRef, KindIdScope, KindIdMemorySemantics:
		t := a.take()
		if t.isID() {
			a.words = append(a.words, a.id(t))
		} else {
			a.fail(t, "found %v; the %s operand of %s is an id, which starts with %%", t, op.label(), a.opcode.text)
		}
	case KindLiteralString:
		a.quoted(a.take())
	case KindLiteralInteger:
		a.number(a.take(), numberType{width: 32})
	case KindLiteralFloat:
		a.number(a.take(), numberType{width: 32, float: true})
	case KindLiteralContextDependentNumber:
		a.typedNumber(a.info(a.words[a.start+1]), "the type of %s must be an integer or float scalar, defined earlier")
	case KindPairLiteralIntegerIdRef:
		selector := a.info(a.words[a.start+1])
		typ := a.info(selector.typ)
		typ.failed = selector.failed || selector.typ != 0 && typ.failed
		typ.isNumber = typ.isNumber && !typ.number.float
		a.typedNumber(typ, "the selector of %s must be an integer scalar, defined earlier")
		a.operand(KindIdRef, op)
	case KindPairIdRefLiteralInteger:
		a.operand(KindIdRef, op)
		a.operand(KindLiteralInteger, op)
	case KindPairIdRefIdRef:
		a.operand(KindIdRef, op)
		a.operand(KindIdRef, op)
	case KindLiteralExtInstInteger:
		a.extInst(a.take())
	case KindLiteralSpecConstantOpInteger:
		a.specOp(a.take())
	default:
		a.enumerants(a.take(), kind)
	}
}

func (a *assembler) number(t token, typ numberType) {
	var ok bool
	a.words, ok = typ.parse(a.words, t.text)
	if !ok {
		a.fail(t, "%v is not a value of the type %v", t, typ)
	}
}

// typedNumber reads a literal whose width is that of a type. The complaint is for a type that is no number.
func (a *assembler) typedNumber(typ idInfo, complaint string) {
	t := a.take()
	switch {
	case typ.failed:
		a.failed = true
	case typ.isNumber:
		a.number(t, typ.number)
	default:
		a.fail(a.opcode, complaint, a.opcode.text)
	}
}

// quoted encodes a string, in which a backslash takes the next byte as it stands.
func (a *assembler) quoted(t token) {
	if t.text[0] != '"' {
		a.fail(t, "found %v; want a string in double quotes", t)
		return
	}
	var word uint32
	at, shift := 1, 0
	for ; at < len(t.text) && t.text[at] != '"'; at++ {
		if t.text[at] == '\\' && at+1 < len(t.text) {
			at++
		}
		word |= uint32(t.text[at]) << shift
		shift += 8
		if shift == 32 {
			a.words = append(a.words, word)
			word = 0
			shift = 0
		}
	}
	a.words = append(a.words, word)
	if at != len(t.text)-1 {
		a.fail(t, "this string lacks its closing quote, or holds a quote that needs a backslash")
		a.token, a.ahead, a.at = token{}, token{}, len(a.text) // the rest would be read inside out
	}
}

func named(list []Definition, name string) *Definition {
	for i := range list {
		if list[i].Name == name || slices.Contains(list[i].Aliases, name) {
			return &list[i]
		}
	}
	return nil
}

// enumerants reads a name, or a mask of names, and then the parameters that they bring.
func (a *assembler) enumerants(t token, kind Kind) {
	isMask := kind.Category() == CategoryBitEnum
	var value uint32
	for name := range strings.SplitSeq(t.text, "|") {
		e := named(kind.Enumerants(), name)
		switch {
		case !isMask && name != t.text:
			a.fail(t, "found %v; %v is not a mask, so it takes one name", t, kind)
		case e != nil:
			value |= e.Value
		case !isMask || name != "None":
			a.fail(t, "%v is not a known %v", token{text: name}, kind)
		}
	}
	a.words = append(a.words, value)
	if !isMask && !a.failed {
		a.operands(kind.Enumerant(value).Operands)
	}
	for ; isMask && value != 0; value &= value - 1 {
		if e := kind.Enumerant(value & -value); e != nil {
			a.operands(e.Operands)
		}
	}
}

func (a *assembler) specOp(t token) {
	op := OpByName("Op" + t.text)
	if !op.IsSpecConstantOperation() {
		a.fail(t, "%v is not an operation that OpSpecConstantOp allows", t)
	}
	a.words = append(a.words, op.Def().Value)
	a.operands(op.Def().Operands)
}

func (a *assembler) extInst(t token) {
	imported := a.info(a.words[len(a.words)-1])
	def := named(imported.set.Instructions(), t.text)
	switch {
	case imported.failed:
		a.failed = true
	case imported.set == SetNone:
		a.fail(a.opcode, "the set of %s must be an earlier OpExtInstImport", a.opcode.text)
	case def != nil:
		a.words = append(a.words, def.Value)
		a.opcode = t
		a.operands(def.Operands)
		if !a.failed && !a.raw && !a.atEnd() && a.token.isID() && imported.set != SetShaderDebug {
			a.fail(a.token, "%s has an operand too many: %v", def.Name, a.token)
		}
	case imported.set.IsNonSemantic() && t.text[0] >= '0' && t.text[0] <= '9':
		a.number(t, numberType{width: 32})
	default:
		a.fail(t, "the extended set has no instruction %v", t)
	}
}

func (a *assembler) rawWord(t token) {
	var ok bool
	a.words, ok = (numberType{width: 32}).parse(a.words, t.text[1:])
	if !ok {
		a.fail(t, "%v is not a raw word: a 32-bit unsigned integer must follow the !", t)
	}
}

// rawWords reads the rest of an instruction with no grammar: each operand's spelling decides its kind.
func (a *assembler) rawWords() {
	for !a.failed && !a.atEnd() {
		t := a.take()
		switch t.text[0] {
		case '!':
			a.rawWord(t)
		case '%':
			a.words = append(a.words, a.id(t))
		case '"':
			a.quoted(t)
		default:
			a.number(t, numberType{width: 32, float: strings.Contains(t.text, "."), signed: t.text[0] == '-'})
		}
	}
}

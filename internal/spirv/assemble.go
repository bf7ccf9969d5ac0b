// The assembler reads the syntax of spirv-as in two passes. The first reserves the ids that are numbers. The second
// encodes one statement at a time, and goes on with the next after a fault.

package spirv

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Source ties a module to the text that it was read from.
type Source struct {
	Lines   []uint32 // by instruction index, from 1
	Columns []uint32 // likewise, in characters; only for a dump, where a line has many instructions
	Names   []string // by id number (see Module.Number): the spelling without its %

	AssumesVersion bool // it is assembly that states none
}

// Assemble encodes text in spirv-as syntax, as words for Decode. A "; Version: 1.3" comment
// before the first instruction wins over version. An id such as %12 keeps its number, unless
// that is far larger than the text. There are no words if there are faults.
func Assemble(text string, version Version) (words []uint32, source *Source, faults []Fault) {
	text = strings.TrimPrefix(text, "\ufeff")
	// Where line ends are mixed, a CR may be part of a string's value.
	if strings.Contains(text, "\r\n") && strings.Count(text, "\r\n") == strings.Count(text, "\n") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	stated, isStated := headerVersion(text)
	if isStated {
		version = stated
	}
	a := assembler{scanner: scanner{text: text, line: 1}, named: map[string]uint32{}, framed: headerWords}
	tokens, isAssembly := a.survey()
	if !isAssembly {
		return nil, nil, []Fault{{Line: 1, Column: 1, Message: whyNotAssembly(text)}}
	}
	a.words = append(make([]uint32, 0, headerWords+tokens), Magic, uint32(version), 0, 0, 0)
	a.token, a.ahead = a.scan(), a.scan()
	for a.token.text != "" && len(a.faults) < maxFaults {
		a.statement()
	}
	if a.faults != nil {
		return nil, nil, a.faults
	}
	a.words[3] = uint32(len(a.source.Names))
	a.source.AssumesVersion = !isStated
	return a.words, &a.source, nil
}

type assembler struct {
	scanner
	token, ahead token
	words        []uint32
	source       Source
	faults       []Fault

	named  map[string]uint32 // the ids that keep no number of their own
	free   int               // every id up to this one is taken
	ids    []idInfo          // by id number
	framed int               // the word at which the next entry of source.Lines starts

	// The current instruction.
	opcode token
	start  int  // its first word
	raw    bool // a !N word has ended the use of the grammar
	failed bool
}

// idInfo is what the encoding of later instructions needs to know of an id.
type idInfo struct {
	number   numberType // of a scalar type
	typ      uint32     // of a value
	set      ExtSet
	isNumber bool
	failed   bool // its definition has a fault, so its users stay quiet
}

// survey reserves the numbered ids, and sees whether the text has an instruction at all.
func (a *assembler) survey() (tokens int, isAssembly bool) {
	s := a.scanner
	a.source.Names = []string{""}
	previous := ""
	for t := s.scan(); t.text != ""; t = s.scan() {
		tokens++
		if tokens == 1 && t.text == "#version" {
			return 0, false
		}
		number := a.keptNumber(t)
		if number != 0 {
			short := int(number) + 1 - len(a.source.Names)
			if short > 0 {
				a.source.Names = append(a.source.Names, make([]string, short)...)
			}
			a.source.Names[number] = t.text[1:]
		}
		isAssembly = isAssembly || t.isOpcode() && (t.startsLine || previous == "=") || t.isRaw() && tokens == 1
		previous = t.text
	}
	a.ids = make([]idInfo, len(a.source.Names))
	return tokens, isAssembly && !strings.Contains(a.text, "\x00")
}

// keptNumber returns the number that an id such as %12 keeps, or zero.
func (a *assembler) keptNumber(t token) uint32 {
	const always, never = 1 << 16, 1<<22 - 2 // the latter is the universal limit on the bound
	if !t.isID() || len(t.text) < 2 || t.text[1] < '1' || t.text[1] > '9' {
		return 0
	}
	number, err := strconv.Atoi(t.text[1:])
	if err != nil || number > min(max(len(a.text), always), never) {
		return 0
	}
	return uint32(number)
}

// id returns the number of an id, and gives a new name the first number that is free.
func (a *assembler) id(t token) uint32 {
	number := a.keptNumber(t)
	if number != 0 {
		return number
	}
	name := t.text[1:]
	if number, seen := a.named[name]; seen {
		return number
	}
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }) {
		a.fail(t, "%v is not an id: only letters, digits and _ may follow the %%", t)
		return 0
	}
	a.free++
	for a.free < len(a.ids) && a.source.Names[a.free] != "" {
		a.free++
	}
	if a.free == len(a.ids) {
		a.ids = append(a.ids, idInfo{})
		a.source.Names = append(a.source.Names, "")
	}
	a.source.Names[a.free], a.named[name] = name, uint32(a.free)
	return uint32(a.free)
}

func isNameRune(r rune) bool {
	return r == '_' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// fail records the current instruction's first fault.
func (a *assembler) fail(at token, format string, args ...any) {
	if a.failed {
		return
	}
	a.failed = true
	before := a.text[strings.LastIndexByte(a.text[:at.offset], '\n')+1 : at.offset]
	a.faults = append(a.faults, Fault{
		Line: at.line, Column: 1 + utf8.RuneCountInString(before), Message: fmt.Sprintf(format, args...),
	})
}

func (a *assembler) take() token {
	t := a.token
	a.token, a.ahead = a.ahead, a.scan()
	return t
}

func (a *assembler) atAssignment() bool { return a.token.isID() && a.ahead.text == "=" }

// atEnd reports whether the current instruction has no more operands.
func (a *assembler) atEnd() bool {
	return a.token.text == "" || a.token.isOpcode() || a.atAssignment()
}

// statement encodes one instruction, or passes over the rest of one that has a fault.
func (a *assembler) statement() {
	first := a.token
	a.start, a.raw, a.failed = len(a.words), false, false
	var result uint32
	switch {
	case first.isRaw():
		a.rawWords()
	case strings.HasPrefix(first.text, "OpUnknown("):
		a.unknownInstruction()
	case first.isOpcode() || a.atAssignment():
		result = a.instruction()
	default:
		a.fail(first, "found %v; want an instruction, which starts with an opcode or with %%id =", a.take())
	}
	if a.failed {
		a.ids[result].failed = true
		for !a.atEnd() {
			a.take()
		}
		return
	}
	// Raw words may frame any number of instructions.
	for ; a.framed < len(a.words); a.framed += max(1, int(a.words[a.framed]>>16)) {
		a.source.Lines = append(a.source.Lines, uint32(first.line))
	}
}

func (a *assembler) instruction() (result uint32) {
	var target token
	if a.atAssignment() {
		target = a.take()
		a.take()
	}
	op := a.operation(target)
	def := op.Def()
	a.words = append(a.words, def.Value)
	if def.HasType && !a.failed {
		a.operands([]Operand{{Kind: KindIdRef, Name: "Result Type"}})
	}
	if target.isID() { // after the type, so that ids are numbered as spirv-as numbers them
		result = a.id(target)
		a.words = append(a.words, result)
	}
	a.operands(def.Operands)
	if a.raw {
		a.rawWords()
	}
	size := len(a.words) - a.start
	switch {
	case a.failed:
	case !a.atEnd() && !a.token.isRaw() && !a.token.startsLine:
		a.fail(a.token, "%v has an operand too many: %v", op, a.token)
	case size > math.MaxUint16:
		a.fail(a.opcode, "%v has %d words; an instruction can have %d", op, size, math.MaxUint16)
	default:
		a.words[a.start] |= uint32(size) << 16
		if def.HasResult {
			a.define(op, result)
		}
	}
	return result
}

// operation reads the opcode, and checks that it has a result just if the text assigns one.
func (a *assembler) operation(target token) Op {
	if !a.token.isOpcode() {
		a.fail(target, "%v = must be followed by an opcode, such as OpLoad", target)
		return OpNone
	}
	a.opcode = a.take()
	op := OpByName(a.opcode.text)
	switch {
	case op == OpNone:
		a.fail(a.opcode, "the opcode %v is unknown", a.opcode)
	case op.Def().HasResult && !target.isID():
		a.fail(a.opcode, "%v has a result; write %%id = %[1]v", op)
	case !op.Def().HasResult && target.isID():
		a.fail(target, "%v has no result to assign to %v", op, target)
	}
	return op
}

// define keeps what later instructions need to know of a result.
func (a *assembler) define(op Op, result uint32) {
	info := &a.ids[result]
	if op.Def().HasType {
		info.typ = a.words[a.start+1]
		return
	}
	operands := a.words[a.start+2:]
	info.number, info.isNumber = numberTypeOf(op, operands)
	if op == OpExtInstImport {
		name, _ := Text(operands)
		info.set = ExtSetByName(name)
		if info.set == SetNone {
			a.fail(a.opcode, "the extended instruction set %v is unknown", token{text: name})
		}
	}
}

// info returns what is known of an id, which a raw word may have put out of range.
func (a *assembler) info(number uint32) idInfo {
	if uint64(number) < uint64(len(a.ids)) {
		return a.ids[number]
	}
	return idInfo{}
}

// unknownInstruction reads "OpUnknown(opcode, words) operands", spirv-dis's form for what it cannot name.
func (a *assembler) unknownInstruction() {
	first := a.take()
	head := first.text
	if !strings.HasSuffix(head, ")") && !a.atEnd() {
		head += a.take().text
	}
	var code, size uint16
	if _, err := fmt.Sscanf(head, "OpUnknown(%d,%d)", &code, &size); err != nil {
		a.fail(first, "found %v; want OpUnknown(opcode, word count)", first)
	}
	a.words = append(a.words, uint32(size)<<16|uint32(code))
	a.rawWords()
	if len(a.words)-a.start != int(size) {
		a.fail(first, "OpUnknown states %d words, but has %d", size, len(a.words)-a.start)
	}
}

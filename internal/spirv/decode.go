// The decoder matches each instruction to the grammar once, and records the kind of every word. After that, nothing
// else has to know how operands are laid out.

package spirv

import "fmt"

// decoder matches one instruction's words to the grammar, and records each word's kind.
type decoder struct {
	m       *Module
	words   []uint32
	own     bool          // the words may be changed
	isAhead bool          // other cores are decoding too, so no id may be defined or renumbered
	kept    uint32        // ids below this keep their numbers
	sparse  map[uint32]ID // the others
	in      *Inst
	at, end int
	problem string // the first, in the current instruction
}

func (d *decoder) fail(format string, args ...any) {
	if d.problem == "" {
		d.problem = fmt.Sprintf(format, args...)
	}
}

func (d *decoder) instruction(in *Inst) {
	first := d.words[in.Offset]
	d.in, d.problem = in, ""
	d.at = int(in.Offset) + 1
	d.end = int(in.Offset + first>>16)
	in.Op = OpByCode(first & 0xffff)
	if in.Op == OpNone {
		d.fail("opcode %d is unknown to this version", first&0xffff)
		return
	}
	def := in.Op.Def()
	if d.plainIDs(def) {
		return
	}
	if def.HasType {
		in.Type = d.id(KindIdResultType)
	}
	if def.HasResult {
		in.ID = d.id(KindIdResult)
		d.define(in)
	}
	in.Words = d.words[d.at:d.end:d.end]
	d.operands(def.Operands)
	d.finish()
	if in.Op == OpExtInstImport && d.problem == "" {
		name, _ := in.Text(0)
		in.Set = ExtSetByName(name)
		if in.Set == SetNone {
			d.fail("the extended instruction set %q is unknown", name)
		}
	}
}

// plainIDs is the fast path, for an instruction of ids alone that all keep their numbers.
// A load or a store may also state its alignment, as all of a kernel's do.
func (d *decoder) plainIDs(def *Definition) bool {
	in, shape, words := d.in, idShapes[d.in.Op], d.words[d.at:d.end:d.end]
	kinds, kept, ids := d.m.kinds[d.at:d.end], d.kept, words
	isAccess := in.Op == OpLoad || in.Op == OpStore
	if isAccess && len(words) == int(shape.least)+2 && MemoryAccess(words[shape.least]) == MemoryAccessAligned {
		ids = words[:shape.least]
	}
	if len(ids) < int(shape.least) || len(ids) >= int(shape.beyond) {
		return false
	}
	for i, number := range ids {
		if number-1 >= kept-1 {
			return false
		}
		kinds[i] = KindIdRef
	}
	if len(ids) < len(words) {
		kinds[len(ids)], kinds[len(ids)+1] = KindMemoryAccess, KindLiteralInteger
	}
	if def.HasType {
		in.Type, kinds[0] = ID(words[0]), KindIdResultType
		words, kinds = words[1:], kinds[1:]
	}
	if def.HasResult {
		in.ID, kinds[0] = ID(words[0]), KindIdResult
		words = words[1:]
		d.define(in)
	}
	in.Words = words
	return true
}

func (d *decoder) define(in *Inst) {
	if in.ID != 0 && !d.isAhead && d.m.defs[in.ID] == 0 {
		d.m.defs[in.ID] = in.Index + 1
	}
}

func (d *decoder) finish() {
	if d.at < d.end {
		d.fail("%s has %d words, but its operands fill only %d",
			d.in.Name(), d.end-int(d.in.Offset), d.at-int(d.in.Offset))
	}
}

// id consumes an id. One that is larger than the module is long gets a smaller number, in place.
func (d *decoder) id(kind Kind) ID {
	if d.at == d.end {
		d.fail("%s ends before its result", d.in.Name())
		return 0
	}
	number := d.words[d.at]
	id := ID(number)
	if number-1 >= d.kept-1 { // zero wraps around, so this finds it too
		id = d.renumber(number)
		if d.own {
			d.words[d.at] = uint32(id)
		}
	}
	d.m.kinds[d.at] = kind
	d.at++
	return id
}

// renumber returns the dense id that stands for a large number.
func (d *decoder) renumber(number uint32) ID {
	if number == 0 {
		d.fail("%s names id 0; ids start at 1", d.in.Name())
		return 0
	}
	if d.isAhead {
		d.fail("the id needs a new number")
		return 0
	}
	id, seen := d.sparse[number]
	if !seen {
		if d.sparse == nil {
			d.sparse = map[uint32]ID{}
		}
		id = ID(len(d.m.defs))
		d.sparse[number] = id
		d.m.defs = append(d.m.defs, 0)
		d.m.renumbered = append(d.m.renumbered, number)
	}
	return id
}

func (d *decoder) operands(list []Operand) {
	for i := range list {
		op := &list[i]
		if d.at == d.end {
			if op.Count == One {
				d.missing(op)
			}
			return
		}
		for d.problem == "" {
			if op.Kind == KindIdRef {
				d.id(KindIdRef)
			} else {
				d.operand(op.Kind)
			}
			if op.Count != Many || d.at == d.end {
				break
			}
		}
	}
}

func (d *decoder) missing(op *Operand) {
	d.fail("%s ends before its %s operand", d.in.Name(), op.label())
}

func (d *decoder) operand(kind Kind) {
	if d.at == d.end {
		d.missing(&Operand{Kind: kind})
		return
	}
	switch kind {
	case KindIdRef, KindIdScope, KindIdMemorySemantics:
		d.id(kind)
	case KindLiteralInteger:
		d.take(kind, 1)
	case KindLiteralString:
		n := textWords(d.words[d.at:d.end])
		if n > 0 {
			d.take(kind, n)
		} else {
			d.fail("a string in %s has no terminating zero", d.in.Name())
		}
	case KindLiteralContextDependentNumber:
		d.number(d.m.Def(d.in.Type), OpTypeFloat, "the type of %s must be an integer or float scalar")
	case KindPairLiteralIntegerIdRef:
		d.number(d.m.Def(d.m.Def(d.in.Arg(0)).Type), OpTypeInt,
			"the selector of %s must be an integer scalar, defined earlier")
		d.operand(KindIdRef)
	case KindPairIdRefLiteralInteger:
		d.operand(KindIdRef)
		d.operand(KindLiteralInteger)
	case KindPairIdRefIdRef:
		d.operand(KindIdRef)
		d.operand(KindIdRef)
	case KindLiteralExtInstInteger:
		d.extInst(d.take(kind, 1))
	case KindLiteralSpecConstantOpInteger:
		d.specOp(d.take(kind, 1))
	default:
		d.enumerants(kind, d.take(kind, 1))
	}
}

// take consumes an operand of n words, and returns the first.
func (d *decoder) take(kind Kind, n int) uint32 {
	d.m.kinds[d.at] = kind
	for i := 1; i < n; i++ {
		d.m.kinds[d.at+i] = KindContinued
	}
	d.at += n
	return d.words[d.at-n]
}

// number consumes a literal as wide as typ, which is OpTypeInt or the other opcode.
func (d *decoder) number(typ *Inst, other Op, complaint string) {
	if typ.Op != OpTypeInt && typ.Op != other {
		d.fail(complaint, d.in.Name())
		return
	}
	n := max(1, (int64(typ.Word(0))+31)/32)
	if n > int64(d.end-d.at) {
		d.fail("%s ends within a %d-bit literal", d.in.Name(), typ.Word(0))
	} else {
		d.take(KindLiteralContextDependentNumber, int(n))
	}
}

func (d *decoder) enumerants(kind Kind, value uint32) {
	switch kind.Category() {
	case CategoryValueEnum:
		d.enumerant(kind, value)
	case CategoryBitEnum:
		for ; value != 0; value &= value - 1 {
			d.enumerant(kind, value&-value)
		}
	}
}

func (d *decoder) enumerant(kind Kind, value uint32) {
	if e := kind.Enumerant(value); e != nil {
		d.operands(e.Operands)
	} else {
		d.fail("%s has %v %d, which is unknown to this version", d.in.Name(), kind, value)
	}
}

func (d *decoder) specOp(code uint32) {
	op := OpByCode(code)
	if op.IsSpecConstantOperation() {
		d.operands(op.Def().Operands)
	} else {
		d.fail("opcode %d is not an operation that OpSpecConstantOp allows", code)
	}
}

// extInst consumes the operands of an extended instruction, by its own set's grammar.
func (d *decoder) extInst(number uint32) {
	in := d.in
	imported := d.m.Def(in.Arg(0))
	if imported.Op != OpExtInstImport {
		d.fail("the set of %v must be an earlier OpExtInstImport", in.Op)
		return
	}
	in.Set = imported.Set
	def := in.Set.Instruction(number)
	switch {
	case def != nil:
		d.operands(def.Operands)
		if in.Set != SetShaderDebug { // its later revisions append operands
			d.finish()
		}
	case !in.Set.IsNonSemantic():
		d.fail("the extended set has no instruction %d", number)
	}
	// A debug or non-semantic instruction can be dropped, so its form is left to a rule.
	if d.problem != "" && (in.Set.IsNonSemantic() || in.Set.IsDebugInfo()) {
		in.Malformed, d.problem = true, ""
	}
	if in.Malformed && !in.Set.IsNonSemantic() {
		d.at = d.end
	}
	for d.at < d.end && d.problem == "" {
		d.id(KindIdRef)
	}
}

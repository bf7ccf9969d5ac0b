// A decoded module is its words, and a view of each instruction into them. Nothing is copied out.

package spirv

import (
	"encoding/binary"
	"iter"
	"strings"
	"unsafe"
)

// ID names a result. Ids are dense: the reader renumbers those that are larger than
// the module is long, so an array by ID follows the module's real size. Zero is no id.
type ID uint32

// Inst is a view of one instruction in a module's words.
type Inst struct {
	Op  Op
	Set ExtSet // of an extended instruction or an OpExtInstImport
	// Malformed marks a debug or non-semantic instruction whose operands do not fit its grammar.
	Malformed bool
	Index     uint32   // position in Module.Insts
	Offset    uint32   // of its first word, in words
	Type, ID  ID       // result type and result; zero where it has none
	Function  uint32   // 1 + the index of the function that holds it, once the typed model has found that
	Words     []uint32 // the operands after those two
}

// Word returns operand word i, or zero past the end.
func (in *Inst) Word(i int) uint32 {
	if uint(i) < uint(len(in.Words)) {
		return in.Words[i]
	}
	return 0
}

// Arg returns operand word i as an id, or zero past the end.
func (in *Inst) Arg(i int) ID { return ID(in.Word(i)) }

// Args returns the operand words from i on as ids, without copying.
func (in *Inst) Args(i int) []ID {
	if i >= len(in.Words) {
		return nil
	}
	return unsafe.Slice((*ID)(unsafe.Pointer(&in.Words[i])), len(in.Words)-i)
}

// Text returns the string that starts at operand word i, and the index of the word after it.
func (in *Inst) Text(i int) (text string, next int) {
	text, n := Text(in.Words[min(i, len(in.Words)):])
	return text, i + n
}

// Text decodes the string at the start of words, and counts the words that it fills.
func Text(words []uint32) (text string, n int) {
	n = max(textWords(words), 0)
	bytes := make([]byte, 4*n)
	for i, word := range words[:n] {
		binary.LittleEndian.PutUint32(bytes[4*i:], word)
	}
	text, _, _ = strings.Cut(unsafe.String(unsafe.SliceData(bytes), len(bytes)), "\x00")
	return text, n
}

// textWords counts the words of a string, or returns -1 if it has no terminator.
func textWords(words []uint32) int {
	for i, w := range words {
		if hasZeroByte := (w-0x01010101)&^w&0x80808080 != 0; hasZeroByte {
			return i + 1
		}
	}
	return -1
}

// IsExtInst reports whether in belongs to an extended set. Its number is then Word(1),
// and its own operands start at word 2.
func (in *Inst) IsExtInst() bool { return in.Op == OpExtInst || in.Op == OpExtInstWithForwardRefsKHR }

// OnlyDescribes reports whether in is a name, a line, debug information or non-semantic. What such an
// instruction mentions is not used by it, so no rule counts it as a use.
func (in *Inst) OnlyDescribes() bool {
	return in.Op.Def().Class == ClassDebug || in.Set.IsDebugInfo() || in.Set.IsNonSemantic()
}

// IsClasslessDebugPointer reports whether in is malformed only as llvm-spirv makes it: a DebugTypePointer
// whose storage class has all bits set, for a pointer with no address space.
func (in *Inst) IsClasslessDebugPointer() bool {
	return in.Malformed && in.IsExtInst() && (in.Set == SetOpenCLDebug || in.Set == SetLegacyDebug) &&
		in.Word(1) == ShaderDebugTypePointer && len(in.Words) == 5 && in.Words[3] == 1<<32-1
}

// Name returns the instruction's name: that of the extended instruction, where it is one.
func (in *Inst) Name() string {
	if in.IsExtInst() {
		if def := in.Set.Instruction(in.Word(1)); def != nil {
			return def.Name
		}
	}
	return in.Op.String()
}

// Module is a decoded module: every instruction fits the grammar.
type Module struct {
	Version   Version
	Generator uint32
	Bound     uint32 // as the header declares it
	Schema    uint32
	Insts     []Inst

	kinds      []Kind   // of each word
	defs       []uint32 // by ID: 1 + the index of the first instruction that defines it
	renumbered []uint32 // the original numbers of the last ids
	counts     [NumOps]uint32
	declared   [declaresSpecConstant + 1]uint32
	none       Inst
}

// NumIDs returns the length of an array by ID.
func (m *Module) NumIDs() int { return len(m.defs) }

// Count returns how many instructions have an opcode.
func (m *Module) Count(op Op) int { return int(m.counts[op]) }

// WithOp yields the instructions that have an opcode, and reads no further than the last of them.
func (m *Module) WithOp(op Op) iter.Seq[*Inst] {
	return func(yield func(*Inst) bool) {
		for i, left := 0, m.Count(op); left > 0; i++ {
			in := &m.Insts[i]
			if in.Op != op {
				continue
			}
			if !yield(in) {
				return
			}
			left--
		}
	}
}

// Declarations returns how many instructions declare a type, and how many a constant.
func (m *Module) Declarations() (types, constants int) {
	return int(m.declared[declaresType]), int(m.declared[declaresConstant] + m.declared[declaresSpecConstant])
}

// Def returns the instruction that defines id, wherever it stands. For an id that
// nothing defines, its Op is OpNone.
func (m *Module) Def(id ID) *Inst {
	if int(id) < len(m.defs) && m.defs[id] != 0 {
		return &m.Insts[m.defs[id]-1]
	}
	return &m.none
}

// DefIndex returns the Index of the instruction that defines id, without a look at it. For an id that nothing
// defines, that is more than any index.
func (m *Module) DefIndex(id ID) uint32 { return m.defs[id] - 1 }

// Kinds returns the kind of each of in.Words.
func (m *Module) Kinds(in *Inst) []Kind {
	first := int(in.Offset) + 1
	if in.Type != 0 {
		first++
	}
	if in.ID != 0 {
		first++
	}
	return m.kinds[first : first+len(in.Words)]
}

// OperandIDs yields the ids among in.Words.
func (m *Module) OperandIDs(in *Inst) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for word, kind := range m.Kinds(in) {
			if kind.IsID() && !yield(ID(in.Words[word])) {
				return
			}
		}
	}
}

// Number returns the number that id has in the file.
func (m *Module) Number(id ID) uint32 {
	i := int(id) - (len(m.defs) - len(m.renumbered))
	if i >= 0 && i < len(m.renumbered) {
		return m.renumbered[i]
	}
	return uint32(id)
}

// Reading a binary: its header and byte order, and the division of its words into instructions.

package spirv

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"unsafe"
)

// Magic is the first word of a module.
const Magic = 0x07230203

const (
	headerWords = 5
	maxFaults   = 100
)

// Fault is a place where bytes or assembly text break SPIR-V's encoding.
type Fault struct {
	Offset       int // in bytes, for a binary
	Line, Column int // from 1, for text
	Message      string
}

// IsBinary reports whether data starts with the magic number, in either byte order.
func IsBinary(data []byte) bool {
	return len(data) >= 4 && (binary.LittleEndian.Uint32(data) == Magic || binary.BigEndian.Uint32(data) == Magic)
}

// Reader reads one module after another into the same memory.
type Reader struct {
	Cores  int // the most that decode a large module; zero means all
	words  []uint32
	module Module
}

// Read decodes a binary module of either byte order. It never writes to data, but the module may be a view of it.
// The module lasts until the next Read, and is nil if there are faults.
func (r *Reader) Read(data []byte) (*Module, []Fault) {
	switch {
	case len(data) == 0:
		return nil, []Fault{{Message: "the file is empty"}}
	case len(data) >= 4 && !IsBinary(data):
		return nil, faultAt(0, "not SPIR-V: the magic number is %#08x; want %#08x",
			binary.LittleEndian.Uint32(data), Magic)
	case len(data) < 4*headerWords:
		return nil, faultAt(0, "the file is truncated: it has %d bytes, and the header alone takes %d",
			len(data), 4*headerWords)
	case len(data)%4 != 0:
		return nil, faultAt(len(data)/4, "the file is truncated: its %d bytes are not a whole number of words",
			len(data))
	}
	start := unsafe.Pointer(&data[0])
	if uintptr(start)%4 == 0 && *(*uint32)(start) == Magic {
		m, faults := r.module.decode(unsafe.Slice((*uint32)(start), len(data)/4), false, r.Cores)
		if m != nil || faults != nil {
			return m, faults
		}
	}
	r.words = Zeroed(r.words, len(data)/4)
	words := r.words
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(data)), data)
	if words[0] != Magic { // the file's byte order is not this machine's
		for i, word := range words {
			words[i] = bits.ReverseBytes32(word)
		}
	}
	return r.module.decode(words, true, r.Cores)
}

func faultAt(word int, format string, args ...any) []Fault {
	return []Fault{{Offset: 4 * word, Message: fmt.Sprintf(format, args...)}}
}

// Decode is Read for words that start with a whole header. The module takes them over.
func Decode(words []uint32) (*Module, []Fault) { return new(Module).decode(words, true, 1) }

// decode returns neither a module nor faults if it has to renumber an id, and the words are not its own.
func (m *Module) decode(words []uint32, own bool, maxCores int) (*Module, []Fault) {
	count, starts, faults := divide(words)
	if faults != nil {
		return nil, faults
	}
	*m = Module{
		Version: Version(words[1]), Generator: words[2], Bound: words[3], Schema: words[4],
		Insts: Zeroed(m.Insts, count),
		kinds: Zeroed(m.kinds, len(words)),
		defs:  Zeroed(m.defs, int(max(1, min(uint64(words[3]), uint64(len(words)))))),
	}
	d := decoder{m: m, words: words, own: own, kept: uint32(len(m.defs))}
	for i, at := 0, headerWords; i < count && len(faults) < maxFaults; i++ {
		in := &m.Insts[i]
		if in.Op != OpNone { // It was decoded ahead.
			d.define(in)
		} else {
			in.Index, in.Offset = uint32(i), uint32(at)
			d.instruction(in)
		}
		if d.sparse != nil && !own {
			return nil, nil
		}
		if d.problem != "" {
			faults = append(faults, Fault{Offset: 4 * at, Message: d.problem})
			d.problem = ""
			if in.Op == OpNone || in.Op == OpExtInstImport || in.Op == OpTypeInt || in.Op == OpTypeFloat {
				break // the encoding of later instructions may depend on this one
			}
		}
		m.counts[in.Op]++
		m.declared[declarations[in.Op]]++
		at += int(words[at] >> 16)
		if in.Op == OpFunction && m.counts[OpFunction] == 1 {
			d.decodeAhead(i, starts, maxCores)
		}
	}
	if faults != nil {
		return nil, faults
	}
	return m, nil
}

// divide counts the instructions, and finds the word at which each part of them but the first starts.
func divide(words []uint32) (count int, starts []uint32, faults []Fault) {
	for at := headerWords; at < len(words); count++ {
		size := int(words[at] >> 16)
		if size == 0 {
			return 0, nil, faultAt(at, "an instruction has a word count of 0")
		}
		if at+size > len(words) {
			return 0, nil, faultAt(at, "the file is truncated: an instruction has %d words, and %d remain",
				size, len(words)-at)
		}
		if count%instsPerPart == 0 && count > 0 {
			starts = append(starts, uint32(at))
		}
		at += size
	}
	return count, starts, nil
}

// Zeroed returns n zeros, in the memory of old if that has room.
func Zeroed[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

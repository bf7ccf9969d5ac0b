// A dump is a binary module written out as numbers: a stream of hex, or an array in C or a language like it.
//
// Whatever the tool, the first numbers spell the magic number. So they tell a module from any other array, and
// they tell how the rest is spelt. Nothing else of the language is parsed.

package spirv

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const magicBytes = 4

// Dump is a module that was read from numbers.
type Dump struct {
	Binary []byte // in either byte order

	text   string
	starts []uint32 // by word of Binary: where it starts in the text
}

// spelling is a way to write bytes as numbers.
type spelling struct {
	want string
	// appendBytes reports false for a number that is not spelt this way.
	appendBytes func(data []byte, number string) ([]byte, bool)
}

var spellings = [...]spelling{
	{"a 32-bit word, such as 0x00010000", appendWord},
	{"a byte, such as 0x2f", appendByte},
	{"hex digits in pairs", appendDigits},
}

func appendWord(data []byte, number string) ([]byte, bool) {
	value, ok := parseLiteral(number, math.MaxUint32)
	return binary.LittleEndian.AppendUint32(data, uint32(value)), ok
}

func appendByte(data []byte, number string) ([]byte, bool) {
	value, ok := parseLiteral(number, math.MaxUint8)
	return append(data, byte(value)), ok
}

// appendDigits reads hex with no prefix. Words of that kind are the bytes of a big-endian module, so it is all one
// whether the digits come as bytes, as words, or joined.
func appendDigits(data []byte, number string) ([]byte, bool) {
	data, err := hex.AppendDecode(data, []byte(number))
	return data, err == nil
}

// parseLiteral reads an integer in hex after 0x or x, or in decimal. It may have a suffix such as u, UL or u32.
func parseLiteral(number string, most uint64) (value uint64, ok bool) {
	number = strings.TrimSuffix(strings.TrimSuffix(number, "u32"), "u8")
	number = strings.TrimRight(number, "uUlL")
	digits, base := number, 10
	afterZero := strings.TrimPrefix(number, "0")
	switch {
	case afterZero == "":
	case afterZero[0] == 'x', afterZero[0] == 'X':
		digits, base = afterZero[1:], 16
	case afterZero != number: // This is octal, or hex that has lost its prefix. A guess could change the module.
		return 0, false
	}
	value, err := strconv.ParseUint(digits, base, 32)
	return value, err == nil && value <= most
}

// ReadDumps returns the modules that a text holds as numbers: the one that it starts with, or one for each array
// that starts with the magic number. It returns neither dumps nor faults if the text is something else.
func ReadDumps(text string) ([]Dump, []Fault) {
	if startsAsAssembly(text) { // Its strings and comments could hold anything.
		return nil, nil
	}
	var dumps []Dump
	s := sourceScanner{text: text}
	// The start of the text opens a list too, which its end closes.
	for opener := ""; ; {
		how := s.spellingOfMagic()
		if how != nil {
			dump, faults := s.readList(how, opener)
			if faults != nil {
				return nil, faults
			}
			// A program may well have an array of the magic number alone.
			if len(dump.Binary) > magicBytes || opener == "" {
				dumps = append(dumps, dump)
			}
		}
		opener = s.nextOpener()
		if opener == "" {
			return dumps, nil
		}
	}
}

func closerOf(opener string) string {
	switch opener {
	case "{":
		return "}"
	case "[":
		return "]"
	}
	return ""
}

func (s *sourceScanner) nextOpener() string {
	for {
		word := s.scan()
		if word == "" || closerOf(word) != "" {
			return word
		}
	}
}

// spellingOfMagic returns the spelling in which the next numbers are the magic number, or nil. It takes none of them.
func (s *sourceScanner) spellingOfMagic() *spelling {
	for i := range spellings {
		if spellings[i].startsWithMagic(*s) {
			return &spellings[i]
		}
	}
	return nil
}

func (how *spelling) startsWithMagic(s sourceScanner) bool {
	var data []byte
	for len(data) < magicBytes {
		number := s.scan()
		longer, ok := how.appendBytes(data, number)
		if number == "" || !ok {
			// Joined digits may have a fault after the magic number, and that is for the reader to name.
			return len(longer) > magicBytes && IsBinary(longer)
		}
		data = longer
	}
	return IsBinary(data)
}

// readList reads numbers up to the bracket that closes opener, or with no opener, to the end of the text.
func (s *sourceScanner) readList(how *spelling, opener string) (Dump, []Fault) {
	d := Dump{text: s.text}
	fail := func(at int, format string, args ...any) (Dump, []Fault) {
		line, column := (&cursor{text: s.text}).seek(at)
		wordStart := len(d.Binary) / 4 * 4
		return Dump{}, []Fault{{Offset: wordStart, Line: line, Column: column, Message: fmt.Sprintf(format, args...)}}
	}
	closer := closerOf(opener)
	last := 0
	for number := s.scan(); number != closer; number = s.scan() {
		if number == "" {
			return fail(last, "the file is truncated: the array has no closing %s", closer)
		}
		last = s.at - len(number)
		data, ok := how.appendBytes(d.Binary, number)
		if !ok {
			return fail(last, "found %v among the module's numbers; want %s", token{text: number}, how.want)
		}
		// Only joined digits hold several words, with two digits to a byte.
		for word := 4 * len(d.starts); word < len(data); word += 4 {
			d.starts = append(d.starts, uint32(last+2*(word-len(d.Binary))))
		}
		d.Binary = data
	}
	if len(d.Binary)%4 != 0 {
		return fail(last, "the numbers make %d bytes, which is not a whole number of words", len(d.Binary))
	}
	return d, nil
}

// Line returns the line on which the module starts.
func (d *Dump) Line() int {
	line, _ := (&cursor{text: d.text}).seek(int(d.starts[0]))
	return line
}

// Source ties each instruction of the decoded dump to its first number.
func (d *Dump) Source(m *Module) *Source {
	source := &Source{Lines: make([]uint32, len(m.Insts)), Columns: make([]uint32, len(m.Insts))}
	c := cursor{text: d.text}
	for i := range m.Insts {
		line, column := c.seek(int(d.starts[m.Insts[i].Offset]))
		source.Lines[i], source.Columns[i] = uint32(line), uint32(column)
	}
	return source
}

// Place gives a line and a column to the faults that a Reader found in the dump.
func (d *Dump) Place(faults []Fault) {
	c := cursor{text: d.text}
	for i := range faults {
		faults[i].Line, faults[i].Column = c.seek(int(d.starts[faults[i].Offset/4]))
	}
}

// cursor turns rising offsets in a text into lines and columns, in one pass.
type cursor struct {
	text              string
	at, lines, passed int // the lines before at, and the characters before it in its line
}

func (c *cursor) seek(offset int) (line, column int) {
	between := c.text[c.at:offset]
	lastBreak := strings.LastIndexByte(between, '\n')
	if lastBreak >= 0 {
		c.lines += strings.Count(between, "\n")
		c.passed = 0
	}
	c.passed += utf8.RuneCountInString(between[lastBreak+1:])
	c.at = offset
	return c.lines + 1, c.passed + 1
}

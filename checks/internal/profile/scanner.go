package profile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// maxDepth bounds the nesting of a file; profiles need less than ten levels.
const maxDepth = 100

// scanner reads JSON in one pass with no allocation. Profiles are mostly format tables that
// we only skip, and encoding/json takes several times as long over them as a whole check does.
// After the first error every read fails at once, so callers need not test for one.
type scanner struct {
	file string
	data []byte
	at   int
	path []string // the keys that lead to the value at hand
	err  error
}

// place is a position in a file, kept for errors that are found later.
type place struct {
	s  *scanner
	at int
}

func (p place) String() string {
	before := p.s.data[:p.at]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("%s:%d:%d", p.s.file, bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

func (s *scanner) here() place {
	s.peek()
	return place{s, s.at}
}

func (s *scanner) failAt(at int, cause string) {
	if s.err == nil {
		if len(s.path) > 0 {
			cause = fmt.Sprintf("in %q: %s", strings.Join(s.path, "."), cause)
		}
		s.err = fmt.Errorf("%v: %s", place{s, at}, cause)
	}
	s.at = len(s.data)
}

// want fails on whatever stands at the current position.
func (s *scanner) want(what string) {
	if s.err != nil {
		return
	}
	var found string
	c := s.peek()
	switch rest := s.data[s.at:]; {
	case len(rest) == 0:
		found = "the end of the file"
	case c == '"':
		found = "a string"
	case c == '{':
		found = "an object"
	case c == '[':
		found = "an array"
	case c == '-' || isDigit(c):
		found = "a number"
	case s.literal() != "":
		found = s.literal()
	default:
		r, _ := utf8.DecodeRune(rest)
		found = fmt.Sprintf("%q", r)
	}
	s.failAt(s.at, "found "+found+"; want "+what)
}

// peek skips white space, and returns the next byte or zero.
func (s *scanner) peek() byte {
	const eightSpaces = 0x2020202020202020
	data, at := s.data, s.at
	for ; at < len(data); at++ {
		if c := data[at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			s.at = at
			return c
		}
		for at+9 <= len(data) && binary.LittleEndian.Uint64(data[at+1:]) == eightSpaces {
			at += 8
		}
	}
	s.at = at
	return 0
}

func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) expect(c byte, what string) bool {
	if !s.take(c) {
		s.want(what)
	}
	return s.err == nil
}

// object calls value for each key, which must read or skip the value.
func (s *scanner) object(value func(key string)) {
	if !s.expect('{', "an object") || s.take('}') {
		return
	}
	for more := true; more; more = s.take(',') {
		key := s.text()
		if !s.expect(':', "':'") {
			return
		}
		s.path = append(s.path, key)
		value(key)
		s.path = s.path[:len(s.path)-1]
	}
	s.expect('}', "',' or '}'")
}

// array calls element for each element, which must read or skip it.
func (s *scanner) array(element func()) {
	if !s.expect('[', "an array") || s.take(']') {
		return
	}
	for more := true; more; more = s.take(',') {
		element()
	}
	s.expect(']', "',' or ']'")
}

// text reads a string. The result shares the file's memory.
func (s *scanner) text() string {
	if !s.expect('"', "a string") {
		return ""
	}
	start, at := s.at, skipPlain(s.data, s.at)
	if at < len(s.data) && s.data[at] == '"' {
		s.at = at + 1
		return s.view(start, at)
	}
	for at+1 < len(s.data) && s.data[at] == '\\' {
		at = skipPlain(s.data, at+2)
	}
	var unescaped string
	if at == len(s.data) || s.data[at] != '"' {
		s.failAt(start-1, "this string does not end on its line, or holds a control character")
	} else if s.at = at + 1; json.Unmarshal(s.data[start-1:s.at], &unescaped) != nil {
		s.failAt(start-1, "this string has a malformed escape")
	}
	return unescaped
}

func (s *scanner) view(start, end int) string {
	return unsafe.String(unsafe.SliceData(s.data[start:]), end-start)
}

// skipPlain returns the position of the first quote, backslash or control character.
func skipPlain(data []byte, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(data); at += 8 {
		w := binary.LittleEndian.Uint64(data[at:])
		if (((w^'"'*ones)-ones)|((w^'\\'*ones)-ones)|(w-' '*ones))&^w&highs != 0 {
			break
		}
	}
	for at < len(data) && data[at] >= ' ' && data[at] != '"' && data[at] != '\\' {
		at++
	}
	return at
}

func isDigit(c byte) bool { return c-'0' < 10 }

// number reads a number's text.
func (s *scanner) number(what string) string {
	if c := s.peek(); c != '-' && !isDigit(c) {
		s.want(what)
		return ""
	}
	start, plain := s.at, true
	for ; s.at < len(s.data) && (isDigit(s.data[s.at]) || strings.IndexByte("+-.eE", s.data[s.at]) >= 0); s.at++ {
		plain = plain && isDigit(s.data[s.at])
	}
	text := s.view(start, s.at)
	if (!plain || text[0] == '0' && len(text) > 1) && !json.Valid(s.data[start:s.at]) {
		s.failAt(start, "this number is malformed")
	}
	return text
}

// literal returns the true, false or null at the current position, or "".
func (s *scanner) literal() string {
	s.peek()
	for _, word := range [...]string{"true", "false", "null"} {
		if strings.HasPrefix(s.view(s.at, len(s.data)), word) {
			return word
		}
	}
	return ""
}

func (s *scanner) boolean() bool {
	word := s.literal()
	if word == "" || word == "null" {
		s.want("true or false")
		return false
	}
	s.at += len(word)
	return word == "true"
}

// skip checks the syntax of a value that means nothing to us.
func (s *scanner) skip() { s.skipNested(0) }

func (s *scanner) skipNested(depth int) {
	switch c := s.peek(); {
	case c == '"':
		s.text()
	case depth > maxDepth:
		s.failAt(s.at, fmt.Sprintf("values nest more than %d deep", maxDepth))
	case c == '{':
		s.object(func(string) { s.skipNested(depth + 1) })
	case c == '[':
		s.array(func() { s.skipNested(depth + 1) })
	case s.literal() != "":
		s.at += len(s.literal())
	default:
		s.number("a value")
	}
}

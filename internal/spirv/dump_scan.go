// Enough of C's syntax to find the numbers in a source file, and to pass over what a compiler would not see.

package spirv

import (
	"strings"
	"unicode/utf8"
)

// sourceScanner cuts text into words, strings and single marks. Commas are spaces to it.
type sourceScanner struct {
	text string
	at   int
}

// The backslash is that of a macro's next line, or of \x03.
var separatesNumbers = [256]bool{
	' ': true, '\t': true, '\r': true, '\n': true, '\f': true, '\v': true, ',': true, '\\': true,
}

// scan returns the next token, or "" at the end of the text.
func (s *sourceScanner) scan() string {
	s.skipUnseen()
	rest := s.text[s.at:]
	size := 0
	for size < len(rest) && isNameRune(rune(rest[size])) {
		size++
	}
	switch {
	case size > 0:
	case strings.HasPrefix(rest, `"`):
		size = quotedSize(rest)
	default:
		_, size = utf8.DecodeRuneInString(rest)
	}
	s.at += size
	return rest[:size]
}

// skipUnseen passes over separators, comments, and what "#if 0" turns off. That is where dxc puts a disassembly.
func (s *sourceScanner) skipUnseen() {
	for s.at < len(s.text) {
		rest := s.text[s.at:]
		switch {
		case separatesNumbers[rest[0]]:
			s.at++
		case strings.HasPrefix(rest, "//"):
			s.at += sizeThrough(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			s.at += len("/*") + sizeThrough(rest[len("/*"):], "*/")
		case isIfZero(rest):
			s.at += disabledSize(rest)
		default:
			return
		}
	}
}

// sizeThrough measures text up to and with the first end, or all of it.
func sizeThrough(text, end string) int {
	_, after, _ := strings.Cut(text, end)
	return len(text) - len(after)
}

// quotedSize measures the string that text starts with. A stray quote takes only the rest of its line.
func quotedSize(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"', '\n':
			return i + 1
		}
	}
	return len(text)
}

// directive returns the name of the preprocessor's directive that text starts with, or "", and what follows the name.
func directive(text string) (name, rest string) {
	text, isDirective := strings.CutPrefix(strings.TrimLeft(text, " \t"), "#")
	if !isDirective {
		return "", ""
	}
	return cutName(text)
}

func cutName(text string) (name, rest string) {
	text = strings.TrimLeft(text, " \t")
	rest = strings.TrimLeftFunc(text, isNameRune)
	return text[:len(text)-len(rest)], rest
}

func isIfZero(text string) bool {
	if text[0] != '#' {
		return false
	}
	name, rest := directive(text)
	condition, _ := cutName(rest)
	return name == "if" && condition == "0"
}

// disabledSize measures the lines from an "#if 0" through its #else, #elif or #endif.
func disabledSize(text string) (size int) {
	depth := 0
	for line := range strings.Lines(text) {
		size += len(line)
		switch name, _ := directive(line); {
		case name == "if", name == "ifdef", name == "ifndef":
			depth++
		case name == "endif", depth == 1 && (name == "else" || name == "elif"):
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return size
}

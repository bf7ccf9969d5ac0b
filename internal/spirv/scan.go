// Assembly text is words between white space, comments and equals signs. A quoted string is one word.

package spirv

import (
	"strconv"
	"strings"
)

// token is a word of assembly text. Its text is empty at the end of the file.
type token struct {
	text         string
	offset, line int
	startsLine   bool
}

func (t token) isID() bool  { return t.text != "" && t.text[0] == '%' }
func (t token) isRaw() bool { return t.text != "" && t.text[0] == '!' }

// isOpcode tells "OpLoad" from the enumerants "OpenCL" and "OptNoneEXT".
func (t token) isOpcode() bool {
	return len(t.text) > 2 && t.text[:2] == "Op" && t.text[2] >= 'A' && t.text[2] <= 'Z'
}

// String quotes the token for a fault.
func (t token) String() string {
	const longest = 60
	if len(t.text) > longest {
		return strconv.Quote(t.text[:longest]) + "..."
	}
	return strconv.Quote(t.text)
}

// scanner cuts assembly text into tokens.
type scanner struct {
	text     string
	at, line int
}

var endsWord = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ';': true, '=': true}

func endsLine(r rune) bool { return r == '\n' || r == '\r' }

func (s *scanner) scan() token {
	startsLine := s.at == 0
	for ; s.at < len(s.text) && endsWord[s.text[s.at]] && s.text[s.at] != '='; s.at++ {
		switch s.text[s.at] {
		case '\n':
			s.line++
			startsLine = true
		case ';':
			for s.at+1 < len(s.text) && !endsLine(rune(s.text[s.at+1])) {
				s.at++
			}
		}
	}
	start, line := s.at, s.line
	if s.at < len(s.text) && s.text[s.at] == '=' {
		s.at++
	} else {
		s.skipWord()
	}
	return token{s.text[start:s.at], start, line, startsLine}
}

func (s *scanner) skipWord() {
	for quoted := false; s.at < len(s.text) && (quoted || !endsWord[s.text[s.at]]); s.at++ {
		if s.text[s.at] == '"' {
			quoted = !quoted
		} else if quoted && s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at++
		}
		if s.text[s.at] == '\n' {
			s.line++
		}
	}
}

// headerVersion finds the "; Version: 1.3" comment that disassemblers write before the first instruction.
func headerVersion(text string) (Version, bool) {
	for line := range strings.FieldsFuncSeq(text, endsLine) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), ";")
		if !isComment && comment != "" {
			break
		}
		number, found := strings.CutPrefix(strings.TrimSpace(comment), "Version:")
		if found {
			before, after, _ := strings.Cut(strings.TrimSpace(number), ".")
			major, badMajor := strconv.ParseUint(before, 10, 8)
			minor, badMinor := strconv.ParseUint(after, 10, 8)
			if badMajor == nil && badMinor == nil {
				return Version(major<<16 | minor<<8), true
			}
		}
	}
	return 0, false
}

// startsAsAssembly reports whether the first thing in a text is an instruction.
func startsAsAssembly(text string) bool {
	first := (&scanner{text: text}).scan()
	return first.isOpcode() || first.isID() || first.isRaw()
}

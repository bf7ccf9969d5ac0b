package ir

// Names and strings may hold any bytes. This file spells them so that LLVM reads those bytes back, and nothing else.

import "strconv"

const hexDigits = "0123456789ABCDEF"

func isDigit(c byte) bool { return c-'0' < 10 }

// nameBytes has a bit for each byte that a name may hold without quotes.
var nameBytes = [256 / 64]uint64{
	(1<<10-1)<<'0' | 1<<'.' | 1<<'$' | 1<<'-',
	(1<<26-1)<<('A'-64) | (1<<26-1)<<('a'-64) | 1<<('_'-64),
}

func isNameByte(c byte) bool { return nameBytes[c/64]>>(c%64)&1 != 0 }

// isPlainName reports whether a name needs no quotes.
func isPlainName(name string) bool {
	for i := range len(name) {
		if !isNameByte(name[i]) {
			return false
		}
	}
	return name != "" && !isDigit(name[0]) && name[0] != '-'
}

func appendEscaped(out []byte, s string) []byte {
	plain := 0 // where the bytes start that are not appended yet
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			out = append(append(out, s[plain:i]...), '\\', hexDigits[c>>4], hexDigits[c&15])
			plain = i + 1
		}
	}
	return append(out, s[plain:]...)
}

func appendQuoted(out []byte, s string) []byte {
	return append(appendEscaped(append(out, '"'), s), '"')
}

// appendName spells a name that is not empty, with its suffix unless that is 0, in quotes if it needs them.
func appendName(out []byte, name string, suffix uint32) []byte {
	plain := isPlainName(name)
	if plain {
		out = append(out, name...)
	} else {
		out = appendEscaped(append(out, '"'), name)
	}
	if suffix != 0 {
		out = strconv.AppendUint(append(out, '.'), uint64(suffix), 10)
	}
	if !plain {
		out = append(out, '"')
	}
	return out
}

// endsInSuffix reports whether name ends in a dot and digits.
func endsInSuffix(name string) bool {
	i := len(name)
	for i > 0 && isDigit(name[i-1]) {
		i--
	}
	return i > 0 && i < len(name) && name[i-1] == '.'
}

// appendMetaName spells the name of a list or a kind of metadata, which cannot be quoted.
func appendMetaName(out []byte, name string) []byte {
	out = append(out, '!')
	if isPlainName(name) {
		return append(out, name...)
	}
	for i := range len(name) {
		c := name[i]
		if isNameByte(c) && (i > 0 || !isDigit(c)) {
			out = append(out, c)
		} else {
			out = append(out, '\\', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return out
}

package printing

// This file cuts a module's format into its text and its conversions. Both languages follow C: after the % come flags,
// a width, a precision, the lanes of a vector, a length and a letter.

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/inert"
)

// maxDigits bounds a width and a precision. It leaves room for all the digits of any double.
const maxDigits = 4095

// A dialect has what differs between DebugPrintf and OpenCL's printf.
type dialect struct {
	separator string // between the components of a vector
	// takesUL says that "%ul" is a 64-bit number in hexadecimal, and not "%u" with an l after it.
	takesUL bool
}

var (
	vulkan = dialect{separator: ", ", takesUL: true}
	openCL = dialect{separator: ","}
)

// A piece is a conversion, or if it has no letter, plain text.
type piece struct {
	text             string // as the format has it
	flags            string
	width, precision int // -1 if there is none
	lanes            int // 0 for a scalar
	length           string
	letter           byte
}

// parse takes a format apart.
func (d dialect) parse(format string) ([]piece, error) {
	// The last group takes any letter, and even none, so that the match shows what is wrong.
	conversion := regexp.MustCompile(`^%([-+ #0]*)(\d*)(\.\d*)?(v\d+)?(hh|hl|h|ll|l)?((?s).?)`)
	var pieces []piece
	for {
		text, _, found := strings.Cut(format, "%")
		pieces = append(pieces, piece{text: text})
		format = format[len(text):]
		switch {
		case !found:
			return pieces, nil
		case strings.HasPrefix(format, "%%"):
			pieces = append(pieces, piece{text: "%"})
			format = format[len("%%"):]
			continue
		}
		p, err := readConversion(conversion.FindStringSubmatch(format))
		if err != nil {
			return nil, fmt.Errorf("%q %w", p.text, err)
		}
		if d.takesUL && p.letter == 'u' && p.length == "" && strings.HasPrefix(format, p.text+"l") {
			p.text, p.letter = p.text+"l", 'x'
		}
		pieces = append(pieces, p)
		format = format[len(p.text):]
	}
}

func readConversion(match []string) (piece, error) {
	p := piece{text: match[0], flags: match[1], width: -1, precision: -1, length: match[5]}
	width, precision, lanes, letter := match[2], match[3], match[4], match[6]
	if letter == "" || !strings.Contains(integerLetters+floatLetters+"csp", letter) {
		return p, errors.New("is no conversion that it has")
	}
	p.letter = letter[0]
	if width != "" {
		p.width = number(width)
	}
	if precision != "" {
		p.precision = number(precision[len("."):])
	}
	if lanes != "" {
		p.lanes = number(lanes[len("v"):])
	}
	switch {
	case max(p.width, p.precision) > maxDigits:
		return p, fmt.Errorf("has a width or a precision of over %d", maxDigits)
	case lanes != "" && (p.lanes < 2 || !p.isIn(integerLetters+floatLetters)):
		return p, errors.New("is no conversion of a vector")
	case p.length != "" && !p.isIn(integerLetters+floatLetters):
		return p, errors.New("has a length, which only a number can have")
	}
	return p, nil
}

// number reads some digits. None are 0, and too many are the largest int.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

const (
	signedLetters  = "di"
	integerLetters = signedLetters + "ouxX"
	floatLetters   = "aAeEfFgG"
)

func (p piece) isIn(letters string) bool { return strings.IndexByte(letters, p.letter) >= 0 }

// inC spells the conversion anew, with an ending such as "lld". Of its flags it keeps those that C defines there.
func (p piece) inC(ending string) string {
	defined := "-"
	switch {
	case p.isIn(floatLetters + "oxX"):
		defined = "-+ #0"
	case p.isIn(integerLetters):
		defined = "-+ 0"
	}
	spelt := "%"
	for _, flag := range defined {
		if strings.ContainsRune(p.flags, flag) {
			spelt += string(flag)
		}
	}
	if p.width >= 0 {
		spelt += strconv.Itoa(p.width)
	}
	if p.precision >= 0 {
		spelt += "." + strconv.Itoa(p.precision)
	}
	return spelt + ending
}

// harmless escapes all that a terminal would not show as it is, but for newlines and tabs.
func harmless(text string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(text, "\n\t")
		if end < 0 {
			return out.String() + inert.Text(text)
		}
		out.WriteString(inert.Text(text[:end]))
		out.WriteByte(text[end])
		text = text[end+1:]
	}
}

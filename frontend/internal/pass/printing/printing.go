// Package printing turns DebugPrintf and OpenCL's printf into messages that are safe to give to C's snprintf.
//
// No format of the module's is passed on. Each is parsed, held to the types of its arguments, and written anew, so the
// new one has only conversions that fit, a known greatest length, and no control character but newline and tab.
package printing

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/narrow"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// MaxBytes bounds the text of one call, which is made on the stack.
const MaxBytes = 64 << 10

// maxCopied bounds the text that all calls together copy from the module.
const maxCopied = 64 << 20

// A Message is what one call prints.
type Message struct {
	Format string
	// Args has an i64 for each %ll, a double for each float, and a pointer or an i8 for each %s.
	// An i8 is a character that is yet to be escaped, in up to [CharacterBytes].
	Args  []ir.Value
	Bytes int // the most that the text can have
}

// CharacterBytes is the length of an escaped character, such as \x1b.
const CharacterBytes = 4

// The most characters of a number, apart from those that a width or a precision asks for.
const (
	integerBytes = 24  // 64 bits in octal, and a prefix
	floatBytes   = 320 // the largest double with %f
)

// Label returns the message that names an invocation by some integers, as in "invocation (1, 0, 0): ".
func Label(b emit.Builder, noun string, numbers ...ir.Value) Message {
	conversions := strings.TrimPrefix(strings.Repeat(", %llu", len(numbers)), ", ")
	m := Message{Format: noun + " (" + conversions + "): "}
	m.Bytes = len(m.Format) + integerBytes*len(numbers)
	for _, n := range numbers {
		m.Args = append(m.Args, b.Unsigned(n, ir.I64))
	}
	return m
}

// A Printer is a target's way to print.
type Printer interface {
	// Label says who prints. It starts each message of DebugPrintf.
	Label(b emit.Builder) Message
	// Print emits the code that prints a message. That gives an i32: 0, or -1 if it failed.
	Print(b emit.Builder, m Message) ir.Value
}

// Expand expects one function, whose variables are promoted. It replaces each call that prints with the printer's code.
// A message of DebugPrintf starts with the label, and ends in a newline.
func Expand(u *pass.Unit, printer Printer) {
	w := writer{unit: u, layout: ir.NewLayout(u.Module)}
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		w.Builder, w.call = b, c
		switch set := spirv.ExtSetByName(c.Set); {
		case set == spirv.SetDebugPrintf:
			w.dialect = vulkan
			w.eachFormat(func(format string) ir.Value {
				return printer.Print(b, w.write(printer.Label(b), format, !strings.HasSuffix(format, "\n")))
			})
			return 0
		case set == spirv.SetOpenCL && c.Number == spirv.OpenCLPrintf:
			w.dialect = openCL
			return w.eachFormat(func(format string) ir.Value { return printer.Print(b, w.write(Message{}, format, false)) })
		}
		return c.Value
	})
}

// A writer makes the message of each call.
type writer struct {
	emit.Builder
	dialect
	unit    *pass.Unit
	layout  *ir.Layout
	call    pass.Call
	message Message
	copied  int
}

// eachFormat emits some code for each format that the call may have, and returns the result of the one that runs.
func (w *writer) eachFormat(code func(format string) ir.Value) ir.Value {
	pointer := w.call.Args[0]
	formats := literalsAt(w.Module, w.layout, pointer)
	switch len(formats) {
	case 0:
		w.unit.Refuse("needs the format of %s to be a constant string", w.call.Name)
	case 1:
		return code(formats[0].text)
	}
	result := w.Variable(w.I32(-1))
	for _, format := range formats {
		w.When(format.isAt(w.Builder, pointer), func() { w.Store(code(format.text), result, 0) })
	}
	return w.Get(result)
}

// write returns a message that goes on from its start with a format of the module's.
func (w *writer) write(start Message, format string, addNewline bool) Message {
	w.message = start
	err := w.addFormat(format)
	if addNewline {
		w.addText("\n")
	}
	if err != nil {
		const longest = 80
		w.unit.Refuse("cannot print the format %.*q of %s: %v", longest, format, w.call.Name, err)
	}
	return w.message
}

func (w *writer) addFormat(format string) error {
	pieces, err := w.parse(format)
	if err != nil {
		return err
	}
	args := w.call.Operands[1:] // Those that are left over are ignored.
	for _, p := range pieces {
		switch {
		case p.letter == 0:
			w.addText(p.text)
		case len(args) == 0:
			return fmt.Errorf("%q has no argument", p.text)
		default:
			err = w.addArgument(p, args[0])
			if err != nil {
				return fmt.Errorf("%q %w", p.text, err)
			}
			args = args[1:]
		}
		if w.message.Bytes > MaxBytes {
			return fmt.Errorf("its text could pass the limit of %d bytes", MaxBytes)
		}
	}
	return nil
}

// copyOf returns some text of the module's, escaped.
func (w *writer) copyOf(text string) string {
	w.copied += len(text)
	if w.copied > maxCopied {
		w.unit.Refuse("takes up to %d bytes of text in all the calls that print", maxCopied)
	}
	return harmless(text)
}

func (w *writer) addText(text string) {
	text = w.copyOf(text)
	w.message.Format += strings.ReplaceAll(text, "%", "%%")
	w.message.Bytes += len(text)
}

// add appends a conversion whose value alone takes up to some bytes.
func (w *writer) add(p piece, ending string, x ir.Value, bytes int) {
	w.message.Format += p.inC(ending)
	w.message.Args = append(w.message.Args, x)
	w.message.Bytes += max(p.width, max(p.precision, 0)+bytes)
}

func (w *writer) addArgument(p piece, arg shader.Operand) error {
	if arg.Encoding != "" {
		if !narrow.Knows(w.call) {
			return errors.New("does not fit its argument, which is a " + arg.Encoding)
		}
		arg.Value = narrow.Widen(w.Builder, arg.Value, arg.Encoding, ir.Float)
	}
	t := w.TypeOf(arg.Value)
	kind := w.Kind(w.Scalar(t))
	wanted := ir.KindPointer
	switch {
	case p.isIn(floatLetters):
		wanted = ir.KindFloat
	case p.isIn(integerLetters + "c"):
		wanted = ir.KindInt
	}
	if kind != wanted || w.Lanes(t) != max(p.lanes, 1) || w.Bits(t) > 64 {
		return errors.New("does not fit its argument, which is a " + w.TypeString(t))
	}
	if p.letter == 's' {
		return w.addString(p, arg.Value)
	}
	for i, x := range w.Parts(arg.Value) {
		if i > 0 {
			w.addText(w.separator)
		}
		w.addScalar(p, x)
	}
	return nil
}

func (w *writer) addScalar(p piece, x ir.Value) {
	switch {
	case p.isIn(floatLetters):
		w.add(p, string(p.letter), w.ResizeFloat(x, ir.Double), floatBytes)
	case p.isIn(integerLetters):
		w.add(p, "ll"+string(p.letter), w.integer(p, x), integerBytes)
	case p.letter == 'c':
		p.precision = -1
		w.add(p, "s", w.Unsigned(x, ir.I8), CharacterBytes)
	default: // a pointer
		p.flags, p.precision, p.letter = p.flags+"#", -1, 'x'
		w.add(p, "llx", w.Cast(ir.OpPtrToInt, x, ir.I64), integerBytes)
	}
}

// integer widens a number to 64 bits. Only the lengths hh and h cut it first, since a char or a short comes as an int.
func (w *writer) integer(p piece, x ir.Value) ir.Value {
	switch bits := w.Bits(w.TypeOf(x)); {
	case bits == 1:
		return w.Unsigned(x, ir.I64)
	case p.length == "hh" && bits > 8:
		x = w.Unsigned(x, ir.I8)
	case p.length == "h" && bits > 16:
		x = w.Unsigned(x, ir.I16)
	}
	return w.Resize(x, ir.I64, p.isIn(signedLetters))
}

// addString passes an escaped copy of the literal. The precision counts the bytes before they are escaped.
func (w *writer) addString(p piece, pointer ir.Value) error {
	literals := literalsAt(w.Module, w.layout, pointer)
	if literals == nil {
		return errors.New("needs a constant string")
	}
	var chosen ir.Value
	longest := 0
	for _, l := range literals {
		if p.precision >= 0 {
			l.text = l.text[:min(len(l.text), p.precision)]
		}
		text := w.copyOf(l.text)
		longest = max(longest, len(text))
		if chosen == 0 {
			chosen = w.Text(text)
		} else {
			chosen = w.Select(l.isAt(w.Builder, pointer), w.Text(text), chosen)
		}
	}
	p.precision = -1
	w.add(p, "s", chosen, longest)
	return nil
}

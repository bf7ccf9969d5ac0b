// Diagnostics as text for a terminal, and as JSON.

package checks

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spv2ir/spv2ir/internal/inert"
)

// Report is the outcome for one input, ready to be written in a format.
type Report struct {
	Input       string       `json:"input"` // the file's name
	Diagnostics []Diagnostic `json:"diagnostics"`
	Omitted     int          `json:"omitted,omitempty"` // diagnostics past the cap
	Failure     string       `json:"failure,omitempty"` // what else stopped the work, such as an unreadable file

	Requirements *Requirements `json:"requirements,omitempty"`
}

// WriteJSON writes reports as one JSON document: {"reports": [...]}.
func WriteJSON(w io.Writer, reports []Report) error {
	document := struct {
		Reports []Report `json:"reports"`
	}{append([]Report{}, reports...)}
	for i := range document.Reports {
		r := &document.Reports[i]
		if r.Diagnostics == nil {
			r.Diagnostics = []Diagnostic{}
		}
	}
	return inert.WriteJSON(w, document)
}

// WriteText writes a report as a compiler would, with terminal colours if color is set.
// Text from the module is escaped.
func WriteText(w io.Writer, report Report, color bool) error {
	p := textPrinter{input: report.Input, color: color}
	for i := range report.Diagnostics {
		d := &report.Diagnostics[i]
		names := d.Rule
		if d.VUID != "" {
			names += ", " + d.VUID
		}
		p.entry(d.Location, d.Severity, d.Message+" ["+names+"]")
		for _, note := range d.Notes {
			p.entry(note.Location, Note, note.Message)
		}
	}
	if report.Omitted > 0 {
		p.entry(Location{}, Note, fmt.Sprintf("%d more not shown; --max-diagnostics=0 lifts the cap", report.Omitted))
	}
	if report.Failure != "" {
		p.entry(Location{}, Error, report.Failure)
	}
	if p.Len() == 0 {
		return nil
	}
	_, err := io.WriteString(w, p.String())
	return err
}

type textPrinter struct {
	strings.Builder
	input string
	color bool
}

// The parameters of ANSI's "select graphic rendition".
const (
	bold    = "1"
	red     = "1;31"
	magenta = "1;35"
	cyan    = "1;36"
)

func (p *textPrinter) styled(style, text string) string {
	if !p.color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// entry writes one message with its position, and the source line and instruction that it is about.
func (p *textPrinter) entry(at Location, severity Severity, message string) {
	style := cyan
	switch severity {
	case Error:
		style = red
	case Warning:
		style = magenta
	}
	fmt.Fprintf(&p.Builder, "%s %s %s\n",
		p.styled(bold, inert.Text(p.position(at))+":"), p.styled(style, string(severity)+":"), inert.Text(message))
	if at.Source != nil && at.Source.Text != "" {
		fmt.Fprintf(&p.Builder, "%6d | %s\n",
			at.Source.Line, inert.Text(strings.ReplaceAll(at.Source.Text, "\t", "    ")))
	}
	switch {
	case at.Instruction == "":
	case at.Source != nil: // the position did not name the input
		fmt.Fprintf(&p.Builder, "    %s  ; %s\n",
			inert.Text(at.Instruction), inert.Text(p.position(Location{Input: at.Input, Offset: at.Offset, Line: at.Line})))
	default:
		fmt.Fprintf(&p.Builder, "    %s\n", inert.Text(at.Instruction))
	}
}

func (p *textPrinter) position(at Location) string {
	file, line, column := cmp.Or(at.Input, p.input), at.Line, at.Column
	if at.Source != nil {
		file, line, column = at.Source.File, at.Source.Line, at.Source.Column
	}
	switch {
	case column > 0:
		return fmt.Sprintf("%s:%d:%d", file, line, column)
	case line > 0:
		return fmt.Sprintf("%s:%d", file, line)
	case at.Offset > 0:
		return fmt.Sprintf("%s:%#x", file, at.Offset)
	}
	return file
}

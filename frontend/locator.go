// A finding knows only the index of its instruction. To show it, that becomes an offset, a line of the input, and a
// line of the source program where the module says which.

package frontend

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// maxExcerpt bounds the text of an instruction or a source line in a diagnostic.
const maxExcerpt = 400

// locator turns an instruction's index into a location.
type locator struct {
	m       *typed.Module
	text    *spirv.Source
	markers []*typed.Inst               // by instruction: the OpLine or DebugLine that covers it
	texts   map[typed.ID][]string       // by file name: the pieces of its embedded source
	split   map[typed.ID]map[int]string // the same by line, once asked for
}

func newLocator(m *typed.Module, text *spirv.Source) *locator {
	l := &locator{m, text, make([]*typed.Inst, len(m.Insts)), map[typed.ID][]string{}, map[typed.ID]map[int]string{}}
	var marker *typed.Inst
	var file typed.ID
	for i := range m.Insts {
		in := &m.Insts[i]
		switch {
		case in.Op == spirv.OpLine, isDebugInst(in, spirv.ShaderDebugLine):
			marker = in
		case in.Op == spirv.OpNoLine, isDebugInst(in, spirv.ShaderDebugNoLine):
			marker = nil
		case in.Op == spirv.OpSource:
			text, _ := in.Text(3)
			file = in.Arg(2)
			l.texts[file] = append(l.texts[file], text)
		case in.Op == spirv.OpSourceContinued:
			text, _ := in.Text(0)
			l.texts[file] = append(l.texts[file], text)
		case isDebugInst(in, spirv.ShaderDebugSource) && len(in.Words) > 3:
			file = in.Arg(2)
			l.texts[file] = []string{m.String(in.Arg(3))}
		case isDebugInst(in, spirv.ShaderDebugSourceContinued):
			l.texts[file] = append(l.texts[file], m.String(in.Arg(2)))
		}
		l.markers[i] = marker
		if m.Insts[i].Op.IsTerminator() {
			marker = nil
		}
	}
	return l
}

func isDebugInst(in *typed.Inst, number uint32) bool {
	return in.IsExtInst() && in.Set == spirv.SetShaderDebug && in.Word(1) == number
}

func (l *locator) locate(index int) checks.Location {
	if index == diag.Header {
		return checks.Location{}
	}
	in := &l.m.Insts[index]
	at := checks.Location{Offset: 4 * int(in.Offset), Instruction: excerpt(string(l.m.AppendInst(nil, in, l.m.Label)))}
	if index < len(l.text.Lines) {
		at.Line = int(l.text.Lines[index])
	}
	if index < len(l.text.Columns) {
		at.Column = int(l.text.Columns[index])
	}
	if marker := l.markers[index]; marker != nil {
		at.Source = l.source(marker)
	}
	return at
}

// source returns the place that an OpLine or a DebugLine names, or nil.
func (l *locator) source(marker *typed.Inst) *checks.Source {
	file := marker.Arg(0)
	line := uint64(marker.Word(1))
	column := uint64(marker.Word(2))
	if marker.IsExtInst() {
		file = l.m.Def(marker.Arg(2)).Arg(2)
		line, _ = l.m.Int(marker.Arg(3))
		column, _ = l.m.Int(marker.Arg(5))
	}
	name := l.m.String(file)
	if name == "" || int32(line) <= 0 {
		return nil
	}
	if l.split[file] == nil {
		l.split[file] = numberLines(strings.Join(l.texts[file], ""))
	}
	return &checks.Source{
		File: name, Line: int(int32(line)), Column: max(0, int(int32(column))),
		Text: excerpt(l.split[file][int(int32(line))]),
	}
}

// numberLines follows #line directives, which glslang puts after the preamble that it adds.
func numberLines(text string) map[int]string {
	lines, number := map[int]string{}, 1
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) > 1 && fields[0] == "#line" {
			next, err := strconv.Atoi(fields[1])
			if err == nil {
				number = next
				continue
			}
		}
		lines[number] = strings.TrimRight(line, "\r\n")
		number++
	}
	return lines
}

func excerpt(text string) string {
	if len(text) <= maxExcerpt {
		return text
	}
	return strings.ToValidUTF8(text[:maxExcerpt], "") + " ..."
}

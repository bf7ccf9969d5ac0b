package dwarf

// OpLine names a file by a string, and the debug sets by a DebugSource. All that have one name are one DIFile.

import (
	"cmp"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// sourceOf returns the file that an instruction's Source operand names.
func (d *Info) sourceOf(in *typed.Inst) ir.Meta { return d.file(d.id(in, "Source")) }

// file returns the DIFile of a DebugSource or an OpString. It is never 0.
func (d *Info) file(id typed.ID) ir.Meta {
	source := d.def(id, spirv.ShaderDebugSource)
	if source != nil {
		id = d.id(source, "File")
	}
	if d.m.Def(id).Op != spirv.OpString {
		return d.fileNamed("", nil)
	}
	n := d.node(id)
	if n.file == 0 {
		n.file = d.fileNamed(d.m.String(id), source)
	}
	return n.file
}

// fileNamed takes the DebugSource that names the file, or nil.
func (d *Info) fileNamed(name string, source *typed.Inst) ir.Meta {
	if file := d.files[name]; file != 0 {
		return file
	}
	fields := []ir.Field{d.quoted("filename", cmp.Or(name, "<unknown>")), d.quoted("directory", "")}
	if sum := d.checksum(source); sum != "" {
		fields = append(fields, d.word("checksumkind", "CSK_MD5"), d.quoted("checksum", sum))
	}
	d.files[name] = d.b.Node("DIFile", fields...)
	return d.files[name]
}

// checksum finds a file's MD5 sum where llvm-spirv leaves it, or gives "". That is in the Text, behind a prefix.
// Or else a number stands in the Text's place for the kind of sum, and the sum follows it.
func (d *Info) checksum(source *typed.Inst) string {
	const digits, md5, sumOperand = 32, 0, 2
	if source == nil {
		return ""
	}
	text, prefix := d.id(source, "Text"), "//__CSK_MD5:"
	if kind, isNumber := d.m.Int(text); isNumber && kind == md5 {
		text, prefix = d.idAt(source, sumOperand), ""
	}
	if len(d.m.Def(text).Words) > digits { // a whole source text is not worth decoding
		return ""
	}
	sum, hasPrefix := strings.CutPrefix(d.m.String(text), prefix)
	if !hasPrefix || len(sum) != digits || strings.Trim(sum, "0123456789abcdef") != "" {
		return ""
	}
	return sum
}

package dwarf

import (
	"cmp"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// unit is a compile unit. Its node is filled last, when its lists are complete.
type unit struct {
	meta, file                     ir.Meta
	def                            *typed.Inst // nil if the module declares none
	enums, types, globals, imports []ir.Meta
}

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

func (d *Info) fileNamed(name string, source *typed.Inst) ir.Meta {
	if d.files[name] == 0 {
		fields := []ir.Field{field("filename", d.b.MetaString(cmp.Or(name, "<unknown>"))), field("directory", d.b.MetaString(""))}
		if sum := d.checksum(source); sum != "" {
			fields = append(fields, d.word("checksumkind", "CSK_MD5"), field("checksum", d.b.MetaString(sum)))
		}
		d.files[name] = d.b.Node("DIFile", fields...)
	}
	return d.files[name]
}

// checksum finds a file's MD5 sum where llvm-spirv leaves it: in the Text, or after a constant in its place.
func (d *Info) checksum(source *typed.Inst) string {
	const digits, prefix = 32, "//__CSK_MD5:"
	if source == nil {
		return ""
	}
	text := d.m.Def(d.id(source, "Text"))
	kind, separate := d.m.Int(text.ID)
	if separate {
		text = d.m.Def(d.idAt(source, firstOperand+2))
	}
	if kind != 0 || len(text.Words) > digits { // a whole source text is not worth decoding
		return ""
	}
	sum, marked := strings.CutPrefix(d.m.String(text.ID), prefix)
	if marked == separate || len(sum) != digits || strings.Trim(sum, "0123456789abcdef") != "" {
		return ""
	}
	return sum
}

func (d *Info) newUnit(def *typed.Inst, file ir.Meta) *unit {
	u := &unit{meta: d.b.NewNode(true), file: file, def: def}
	d.units = append(d.units, u)
	return u
}

// anyUnit returns the unit for what names none. If the module declares none, one is made around file.
func (d *Info) anyUnit(file ir.Meta) *unit {
	for i := 0; len(d.units) == 0 && i < len(d.described); i++ {
		if in := d.described[i]; in.Word(1) == spirv.ShaderDebugCompilationUnit {
			d.scope(in.ID)
		}
	}
	if len(d.units) == 0 {
		d.newUnit(nil, file)
	}
	return d.units[0]
}

var languages = [...]string{
	spirv.SourceLanguageESSL: "GLSL_ES", spirv.SourceLanguageGLSL: "GLSL", spirv.SourceLanguageHLSL: "HLSL",
	spirv.SourceLanguageOpenCL_C: "OpenCL", spirv.SourceLanguageOpenCL_CPP: "OpenCL_CPP",
	spirv.SourceLanguageCPP_for_OpenCL: "CPP_for_OpenCL", spirv.SourceLanguageSYCL: "SYCL",
	spirv.SourceLanguageSlang: "HLSL", // the nearest that LLVM knows
}

// Revision 200 adds languages, which it numbers from 200.
var laterLanguages = [...]string{
	"Python", "Julia", "Rust", "D", "Fortran77", "Fortran90", "Fortran95", "Fortran03", "Fortran08", "Fortran18",
	"C", "C99", "C11", "C17", "C_plus_plus", "C_plus_plus_03", "C_plus_plus_11", "C_plus_plus_14", "C_plus_plus_17", "C_plus_plus_20",
}

func (d *Info) language(u *unit) string {
	var number uint64
	if u.def != nil {
		number = d.number(u.def, "Language")
	}
	for i := 0; u.def == nil && i < len(d.m.Insts) && number == 0; i++ {
		if in := &d.m.Insts[i]; in.Op == spirv.OpSource {
			number = uint64(in.Word(0))
		}
	}
	return "DW_LANG_" + cmp.Or(pick(languages[:], number), pick(laterLanguages[:], number-200), "C99")
}

func (d *Info) completeUnit(u *unit) {
	producer, emission := d.producer, "FullDebug"
	if u.def != nil {
		d.dwarf = max(d.dwarf, d.number(u.def, "DWARF Version"))
		producer = cmp.Or(d.text(d.idAt(u.def, firstOperand+4)), producer) // revision 200 appends it
	} else if len(d.described) == 0 {
		emission = "LineTablesOnly"
	}
	d.b.SetNode(u.meta, "DICompileUnit", d.word("language", d.language(u)), field("file", u.file), field("producer", producer),
		d.word("emissionKind", emission), d.list("enums", u.enums), d.list("retainedTypes", u.types),
		d.list("globals", u.globals), d.list("imports", u.imports))
	d.b.AddNamedMeta("llvm.dbg.cu", u.meta)
}

// retain keeps a type that nothing uses.
func (d *Info) retain(in *typed.Inst) {
	switch in.Word(1) {
	case spirv.ShaderDebugTypedef, spirv.ShaderDebugTypeComposite, spirv.ShaderDebugTypeEnum, spirv.ShaderDebugTypeArray:
		if n := d.node(in.ID); n.state != unseen || n.strided {
			return
		}
		u := d.parent(in).unit
		if t := d.typeOf(in.ID); t.meta != 0 && in.Word(1) != spirv.ShaderDebugTypeEnum {
			u.types = append(u.types, t.meta)
		}
	}
}

var importTags = [...]string{"DW_TAG_imported_module", "DW_TAG_imported_declaration"}

func (d *Info) imported(in *typed.Inst) {
	parent, tag, target := d.parent(in), pick(importTags[:], d.number(in, "Tag")), d.m.Def(d.id(in, "Entity"))
	if tag == "" || parent.function != nil || !d.usable(target) {
		return
	}
	var entity ir.Meta
	switch kind := d.scope(target.ID).kind; {
	case kind == namespaceScope:
		entity = d.scopeNode(target.ID)
	case target.Word(1) == spirv.ShaderDebugFunctionDeclaration:
		entity = d.declaration(target.ID)
	case target.Word(1) == spirv.ShaderDebugGlobalVariable:
		entity = d.global(target)
	default:
		entity = d.typeOf(target.ID).meta
	}
	if entity != 0 {
		parent.unit.imports = append(parent.unit.imports, d.b.Node("DIImportedEntity", d.word("tag", tag), d.name(in),
			d.enclosing(in), field("entity", entity), d.fileOf(in), d.lineOf(in)))
	}
}

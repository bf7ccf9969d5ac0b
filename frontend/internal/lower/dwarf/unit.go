package dwarf

// A compile unit is the root of the scopes. It lists what LLVM would not find from the code: globals, enumerations,
// imports, and types that nothing uses. So its node is filled last. A module that declares no unit gets one.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type unit struct {
	meta, file                     ir.Meta
	def                            *typed.Inst // nil if the module declares none
	enums, types, globals, imports []ir.Meta
}

func (d *Info) newUnit(def *typed.Inst, file ir.Meta) *unit {
	u := &unit{meta: d.b.NewNode(true), file: file, def: def}
	d.units = append(d.units, u)
	return u
}

// anyUnit returns the unit for what names none. If the module declares none, one is made around file.
func (d *Info) anyUnit(file ir.Meta) *unit {
	for _, in := range d.descriptions {
		if len(d.units) > 0 {
			break
		}
		if kindOf(in) == spirv.ShaderDebugCompilationUnit {
			d.scope(in.ID) // which makes it
		}
	}
	if len(d.units) == 0 {
		d.newUnit(nil, file)
	}
	return d.units[0]
}

var languages = [...]string{
	spirv.SourceLanguageESSL:           "GLSL_ES",
	spirv.SourceLanguageGLSL:           "GLSL",
	spirv.SourceLanguageHLSL:           "HLSL",
	spirv.SourceLanguageOpenCL_C:       "OpenCL",
	spirv.SourceLanguageOpenCL_CPP:     "OpenCL_CPP",
	spirv.SourceLanguageCPP_for_OpenCL: "CPP_for_OpenCL",
	spirv.SourceLanguageSYCL:           "SYCL",
	spirv.SourceLanguageSlang:          "HLSL", // the nearest that LLVM knows
}

// Revision 200 adds languages, which it numbers from 200.
const firstLaterLanguage = 200

var laterLanguages = [...]string{
	"Python", "Julia", "Rust", "D",
	"Fortran77", "Fortran90", "Fortran95", "Fortran03", "Fortran08", "Fortran18",
	"C", "C99", "C11", "C17",
	"C_plus_plus", "C_plus_plus_03", "C_plus_plus_11", "C_plus_plus_14", "C_plus_plus_17", "C_plus_plus_20",
}

func (d *Info) language(u *unit) string {
	number := d.languageNumber(u)
	name := cmp.Or(pick(languages[:], number), pick(laterLanguages[:], number-firstLaterLanguage), "C99")
	return "DW_LANG_" + name
}

// languageNumber takes that of OpSource for a unit that the module does not declare.
func (d *Info) languageNumber(u *unit) uint64 {
	if u.def != nil {
		return d.number(u.def, "Language")
	}
	for i := range d.m.Insts {
		in := &d.m.Insts[i]
		if in.Op == spirv.OpSource && in.Word(0) != 0 {
			return uint64(in.Word(0))
		}
	}
	return 0
}

func (d *Info) completeUnit(u *unit) {
	const producerOperand = 4 // which revision 200 appends
	producer, emission := d.producer, "FullDebug"
	switch {
	case u.def != nil:
		d.dwarfVersion = max(d.dwarfVersion, d.number(u.def, "DWARF Version"))
		producer = cmp.Or(d.text(d.idAt(u.def, producerOperand)), producer)
	case len(d.descriptions) == 0:
		emission = "LineTablesOnly"
	}
	d.b.SetNode(u.meta, "DICompileUnit",
		d.word("language", d.language(u)), field("file", u.file), field("producer", producer),
		d.word("emissionKind", emission), d.list("enums", u.enums), d.list("retainedTypes", u.types),
		d.list("globals", u.globals), d.list("imports", u.imports))
	d.b.AddNamedMeta("llvm.dbg.cu", u.meta)
}

// retain keeps a type that nothing uses.
func (d *Info) retain(in *typed.Inst) {
	switch kindOf(in) {
	case spirv.ShaderDebugTypedef, spirv.ShaderDebugTypeComposite, spirv.ShaderDebugTypeEnum,
		spirv.ShaderDebugTypeArray:
	default:
		return
	}
	if n := d.node(in.ID); n.state != unseen || n.strided {
		return
	}
	u, t := d.parent(in).unit, d.typeOf(in.ID)
	if t.meta != 0 && kindOf(in) != spirv.ShaderDebugTypeEnum { // an enumeration has listed itself
		u.types = append(u.types, t.meta)
	}
}

var importTags = [...]string{"DW_TAG_imported_module", "DW_TAG_imported_declaration"}

// listImport adds a DebugImportedEntity to its unit, unless it lies in a function.
func (d *Info) listImport(in *typed.Inst) {
	parent, tag := d.parent(in), pick(importTags[:], d.number(in, "Tag"))
	target := d.m.Def(d.id(in, "Entity"))
	if tag == "" || parent.function != nil || !d.usable(target) {
		return
	}
	entity := d.importedEntity(target)
	if entity == 0 {
		return
	}
	node := d.b.Node("DIImportedEntity",
		d.tag(tag), d.nameOf(in), d.scopeOf(in), field("entity", entity), d.fileOf(in), d.lineOf(in))
	parent.unit.imports = append(parent.unit.imports, node)
}

func (d *Info) importedEntity(target *typed.Inst) ir.Meta {
	switch {
	case d.scope(target.ID).kind == namespaceScope:
		return d.scopeNode(target.ID)
	case kindOf(target) == spirv.ShaderDebugFunctionDeclaration:
		return d.declaration(target.ID)
	case kindOf(target) == spirv.ShaderDebugGlobalVariable:
		return d.global(target)
	}
	return d.typeOf(target.ID).meta
}

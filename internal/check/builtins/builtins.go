// Package builtins checks the BuiltIn decoration: what it is on and, in Vulkan, each built-in's
// stages, storage class and type.
package builtins

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const vuidBlock = "VUID-StandaloneSpirv-Location-04919"

var (
	wrongTarget = diag.Declare(diag.Rule{
		ID: "builtin-target", Class: diag.Warning,
		Doc: "BuiltIn is on a variable or on a member of a struct. " +
			"In a shader, WorkgroupSize is on a constant instead, unless a tile shading rate sets the size.",
	})
	tileSize = diag.Declare(diag.Rule{
		ID: "tile-workgroup-size", Class: diag.Warning, VUID: "VUID-WorkgroupSize-TileShadingRateQCOM-10635",
		Doc: "Under TileShadingRateQCOM the device chooses the workgroup's size, so WorkgroupSize is an Input " +
			"variable.",
	})
	builtInStruct = diag.Declare(diag.Rule{
		ID: "builtin-struct", Class: diag.Warning, VUIDs: []string{vuidBlock},
		Doc: "If one member of a struct is a built-in, all are. " +
			"Such a struct is no member of another, and is a Block when an entry point lists it.",
	})
)

type checker struct {
	*rule.Context
	uses     []use         // by id; only in Vulkan
	viewed   map[view]bool // what perView has checked
	builtIns []bool        // by Type.Index: a member is a built-in; nil if none is
}

// use tells which entry points use a variable.
type use struct {
	stages typed.Stages
	listed typed.Stages // in their interface, be it used or not
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Module: k.module})
}

func (c *checker) module() {
	var structs, found bool
	all := c.AllDecorations()
	for i := range all {
		d := &all[i]
		if c.counts(d) {
			structs = structs || d.Member != typed.NoMember
			found = true
			c.target(d)
		}
	}
	if structs {
		c.structs()
	}
	if found && c.Vulkan() {
		c.vulkan()
	}
	if c.Vulkan() && c.Exceeded == nil {
		c.viewports()
	}
}

// counts reports whether d is a BuiltIn decoration in which no fault has been found.
func (c *checker) counts(d *typed.Decoration) bool {
	return d.Kind == spirv.DecorationBuiltIn && !c.Faulty(d.At) && c.Sound(d.Target) &&
		d.Member < int64(len(c.Type(d.Target).Members))
}

func builtIn(d *typed.Decoration) spirv.BuiltIn { return spirv.BuiltIn(d.Word(0)) }

// target checks what kind of id a BuiltIn decoration is on.
func (c *checker) target(d *typed.Decoration) {
	def := c.Def(d.Target)
	isSize := builtIn(d) == spirv.BuiltInWorkgroupSize
	switch {
	case d.Member != typed.NoMember, def.Op == spirv.OpDecorationGroup:
	case isSize && c.hasTileRate():
		c.tileSize(d)
	case isSize && def.Op.IsConstant():
	case isSize && c.Has(spirv.CapabilityShader):
		c.Report(wrongTarget, d.At, "WorkgroupSize is on %v, which comes from %v; want a constant", d.Target, def)
	case !def.Op.IsVariable():
		c.Report(wrongTarget, d.At, "%v is on %v, which comes from %v; want a variable or a member",
			builtIn(d), d.Target, def)
	}
}

func (c *checker) hasTileRate() bool {
	return c.Has(spirv.CapabilityTileShadingQCOM) && slices.ContainsFunc(c.EntryPoints, func(ep typed.EntryPoint) bool {
		return ep.Modes.Has(spirv.ExecutionModeTileShadingRateQCOM)
	})
}

func (c *checker) tileSize(d *typed.Decoration) {
	def := c.Def(d.Target)
	if !def.Op.IsVariable() || c.TypeOf(d.Target).Storage != spirv.StorageClassInput {
		c.Report(tileSize, d.At,
			"WorkgroupSize is on %v, which comes from %v; under TileShadingRateQCOM, want an Input variable",
			d.Target, def)
	}
}

// structs checks the structs that hold built-ins, and marks them for the rules of Vulkan.
func (c *checker) structs() {
	builtIns := make([]bool, c.NumTypes())
	c.builtIns = builtIns
	types := c.Types()
	for i := range types {
		t := &types[i]
		if !t.IsStruct() || !c.Sound(t.ID) {
			continue
		}
		k := slices.IndexFunc(t.Members, func(m typed.Member) bool { return builtIns[m.Type.Index] })
		if k >= 0 {
			c.Report(builtInStruct, t.Def, "%s is a struct of built-ins; want such a struct only as a variable's type",
				c.MemberLabel(t.ID, k))
		}
		list := c.Decorations(t.ID)
		first := list[len(list.Whole()):].Find(spirv.DecorationBuiltIn)
		if first != nil && c.counts(first) {
			builtIns[t.Index] = true
			c.allMembers(t, list, first)
		}
	}
	for i := range c.EntryPoints {
		for _, id := range c.EntryPoints[i].Interface {
			t := c.DataType(id)
			if builtIns[t.Index] && !t.Block {
				c.Report(builtInStruct, t.Def,
					"%v holds built-ins for the interface variable %v; want it decorated Block", t.ID, id).
					VUID(vuidBlock)
			}
		}
	}
}

// allMembers requires every member of a struct to be a built-in, given the first that is.
func (c *checker) allMembers(t *typed.Type, list typed.Decorations, first *typed.Decoration) {
	for i := range t.Members {
		if !list.Member(i).Has(spirv.DecorationBuiltIn) {
			c.Report(builtInStruct, t.Def, "%s is no built-in, but member %d is; want all or none",
				c.MemberLabel(t.ID, i), first.Member).
				Note(first.At, "it is decorated here")
			return
		}
	}
}

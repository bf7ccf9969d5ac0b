// Each built-in is held to its row of the table. The stages that count are those whose code uses its variable.

package builtins

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const vuidUnknown = "VUID-StandaloneSpirv-BuiltIn-04668"

var (
	wrongStage = diag.Declare(diag.Rule{
		ID: "builtin-stage", Class: diag.Client, VUIDs: stageVUIDs,
		Doc: "In Vulkan, a built-in is used only in the stages that have it. " +
			"A use in a called function counts, and so does any use of its struct.",
	})
	wrongClass = diag.Declare(diag.Rule{
		ID: "builtin-storage-class", Class: diag.Client, VUIDs: classVUIDs,
		Doc: "In Vulkan, a built-in is an Input where the stage is given it, and an Output where " +
			"the stage produces it.",
	})
	wrongType = diag.Declare(diag.Rule{
		ID: "builtin-type", Class: diag.Client, VUIDs: typeVUIDs,
		Doc: "In Vulkan, a built-in has the type that the specification gives it. " +
			"A mesh shader's array of primitives is as long as OutputPrimitivesEXT says.",
	})
	notInVulkan = diag.Declare(diag.Rule{
		ID: "builtin-not-in-vulkan", Class: diag.Client, VUIDs: []string{vuidUnknown},
		Doc: "A Vulkan module does not use VertexId, and does not make a subgroup's built-in or a descriptor heap " +
			"a member of a struct.",
	})
)

// site is one built-in in one variable or constant. A struct's member has a site for each variable of the struct.
type site struct {
	*row
	d      *typed.Decoration
	holder typed.ID
	use
}

func (s site) isMember() bool { return s.d.Member != typed.NoMember }

func (c *checker) vulkan() {
	c.findUses()
	held := make([]bool, c.NumTypes())
	for i := range c.Insts {
		v := &c.Insts[i]
		if v.Op.IsVariable() {
			held[c.DataType(v.ID).StripArrays().Index] = true
			c.eachSite(v.ID, c.variable)
		}
	}
	all := c.AllDecorations()
	for i := range all {
		d := &all[i]
		if c.counts(d) {
			c.declaration(d, held)
		}
	}
	for i := 0; i < len(c.EntryPoints) && c.Exceeded == nil; i++ {
		c.entryPoint(&c.EntryPoints[i])
	}
}

// findUses notes, for each variable, the stages that use it and those that list it.
func (c *checker) findUses() {
	c.uses = make([]use, c.NumIDs())
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		for _, id := range c.Globals(ep) {
			c.uses[id].stages |= ep.Stage
		}
		for _, id := range ep.Interface {
			c.uses[id].listed |= ep.Stage
		}
	}
}

// eachSite visits the built-in that a variable is, or those that its struct holds.
func (c *checker) eachSite(variable typed.ID, visit func(site)) {
	if !c.Def(variable).Op.IsVariable() || !c.Sound(variable) {
		return
	}
	var members typed.Decorations
	t := c.DataType(variable).StripArrays()
	if c.builtIns != nil && c.builtIns[t.Index] {
		members = c.Decorations(t.ID)
	}
	for _, list := range [...]typed.Decorations{c.Decorations(variable), members[len(members.Whole()):]} {
		for i := range list {
			d := &list[i]
			if c.counts(d) && builtIn(d) != spirv.BuiltInWorkgroupSize {
				if r := find(builtIn(d)); r != nil {
					visit(site{r, d, variable, c.uses[variable]})
				}
			}
		}
	}
}

// declaration checks what no variable leads to. Held marks, by Type.Index, the types that a variable holds.
func (c *checker) declaration(d *typed.Decoration, held []bool) {
	r := find(builtIn(d))
	switch {
	case builtIn(d) == spirv.BuiltInVertexId:
		c.Report(notInVulkan, d.At, "%s is VertexId, which Vulkan does not have; want VertexIndex", c.TargetLabel(d)).
			VUID(vuidUnknown)
	case r == nil:
	case d.Member != typed.NoMember && r.whole:
		c.Report(notInVulkan, d.At, "%v is on %s; want a variable of its own", r.id, c.TargetLabel(d))
	case d.Member != typed.NoMember && r.id != spirv.BuiltInWorkgroupSize:
		t := c.Type(d.Target)
		if !held[t.Index] && !r.fits(t.Members[d.Member].Type) {
			c.badType(site{row: r, d: d}, t.Members[d.Member].Type, r.vuids.form, r.form())
		}
	case r.id != spirv.BuiltInWorkgroupSize:
	case d.Member != typed.NoMember:
		c.Report(wrongClass, d.At, "WorkgroupSize is on %s; want a constant", c.TargetLabel(d)).
			VUID(r.name(r.vuids.class))
		t := c.Type(d.Target).Members[d.Member].Type
		if !r.fits(t) {
			c.badType(site{row: r, d: d}, t, r.vuids.form, r.form())
		}
	case c.Def(d.Target).Op.IsConstant():
		c.workgroupSize(site{row: r, d: d, holder: d.Target})
	}
}

// workgroupSize checks the one built-in that is a constant.
func (c *checker) workgroupSize(s site) {
	t := c.TypeOf(s.holder)
	if !s.fits(t) {
		c.badType(s, t, s.vuids.form, s.form())
	}
	if slices.ContainsFunc(c.EntryPoints, func(ep typed.EntryPoint) bool { return ep.Stage&s.row.stages == 0 }) {
		s.use.stages = c.stagesUsing(s.holder)
		c.stage(s)
	}
}

// stagesUsing finds the stages whose code uses a constant, or a constant that is made from it.
func (c *checker) stagesUsing(constant typed.ID) (stages typed.Stages) {
	seen := make([]bool, c.NumIDs())
	for work := []typed.ID{constant}; len(work) > 0; work = work[1:] {
		for _, user := range c.Users(work[0]) {
			f := c.FunctionOf(user)
			if f != nil && !user.OnlyDescribes() {
				stages |= f.Stages
			} else if user.Op.IsConstant() && !seen[user.ID] {
				seen[user.ID] = true
				work = append(work, user.ID)
			}
		}
	}
	return stages
}

func (c *checker) variable(s site) {
	if c.stage(s) {
		c.companions(s)
	}
	c.patch(s)
	c.storageClass(s)
	if s.shape != 0 {
		c.dataType(s)
	}
}

// report words a breach at a site. The number is that of a VUID in the site's row, or zero.
func (c *checker) report(r *diag.Rule, s site, number vuid, format string, args ...any) rule.Finding {
	found := c.Report(r, s.d.At, "%v, on %s, %s", s.id, c.TargetLabel(s.d), c.Sprintf(format, args...))
	if number != 0 {
		found.VUID(s.name(number))
	}
	if s.isMember() && s.holder != 0 {
		found.Note(c.Def(s.holder), "the variable %v holds it", s.holder)
	}
	return found
}

// stage checks that only the built-in's own stages use it, and reports whether that is so.
func (c *checker) stage(s site) bool {
	outside := s.use.stages &^ s.row.stages
	if s.row.stages == 0 || outside == 0 {
		return true
	}
	c.report(wrongStage, s, s.vuids.stage, "is used by a %v entry point; it is allowed only in %v",
		outside, s.row.stages)
	return false
}

func (c *checker) storageClass(s site) {
	class := c.TypeOf(s.holder).Storage
	if !s.class.has(class) {
		c.report(wrongClass, s, s.vuids.class, "has the storage class %v; want %v", class, s.class)
		return
	}
	for _, only := range s.byStage {
		stages := s.use.stages & only.stages
		if stages != 0 && !only.class.has(class) {
			c.report(wrongClass, s, only.vuid, "has the storage class %v; in %v, want %v", class, stages, only.class)
		}
	}
}

// dataType checks a built-in's type. A variable may have one more array, with an element for each vertex or
// primitive.
func (c *checker) dataType(s site) {
	t := c.DataType(s.holder)
	perPrimitive := s.mesh.form != 0 && (s.listed|s.use.stages)&typed.MeshEXT != 0
	if s.isMember() {
		t = t.StripArrays().Members[s.d.Member].Type
	}
	isMaskPerView := s.id == spirv.BuiltInViewportMaskPerViewNV && c.decorated(s, spirv.DecorationPerViewNV)
	if isMaskPerView && t.Elem.Op == spirv.OpTypeArray {
		t = t.Elem // each view has an array of mask words
	}
	// Where the stage does not settle it, a variable may or may not be arrayed.
	stageMayArray := s.use.stages&(typed.Vertex|typed.Fragment) == 0
	if s.id == spirv.BuiltInPrimitiveShadingRateKHR {
		stageMayArray = s.use.stages&^typed.MeshEXT == 0
	}
	arrayed := !s.isMember() && t.Op == spirv.OpTypeArray && s.mayBeArrayed() && stageMayArray
	switch {
	case arrayed && s.fits(t.Elem) && (!perPrimitive || t.Holds&typed.HoldsSpecLength == 0):
	case perPrimitive && (!s.fits(t) || !s.isMember() || !c.Type(s.d.Target).Block):
		c.badType(s, t, s.mesh.form, s.form()+" in a Block, or an array with one for each primitive")
	case !s.fits(t):
		c.badType(s, t, s.vuids.form, s.form())
	}
}

func (c *checker) badType(s site, t *typed.Type, number vuid, want string) {
	c.report(wrongType, s, number, "is %v; want %s", t, want)
}

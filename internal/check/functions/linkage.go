// What is imported is defined in another module, so it has no body or initializer here.

package functions

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	importLinkage = diag.Declare(diag.Rule{
		ID: "import-linkage", Class: diag.Error,
		Doc: "A function has Import linkage exactly when it has no body. " +
			"No entry point has it, nor has a variable with an initializer.",
	})
	declaredAndDefined = diag.Declare(diag.Rule{
		ID: "import-of-own-function", Class: diag.Warning,
		Doc: "A module does not import a function by a name under which it defines one. " +
			"A call may name a function that is defined later, so there are no forward declarations.",
	})
	entryLinkage = diag.Declare(diag.Rule{
		ID: "entry-point-linkage", Class: diag.Warning,
		Doc: "The function of an entry point has no LinkageAttributes decoration.",
	})
)

// imported returns the decoration that gives id Import linkage, or nil.
func (c *checker) imported(id typed.ID) *typed.Decoration {
	d := c.Decoration(id, spirv.DecorationLinkageAttributes)
	if d == nil || spirv.LinkageType(d.Params[len(d.Params)-1]) != spirv.LinkageTypeImport {
		return nil
	}
	return d
}

func (c *checker) linkage() {
	var imports []*typed.Decoration
	for i := range c.Functions {
		f := &c.Functions[i]
		if !f.WellFormed || !c.Sound(f.ID) {
			continue
		}
		d := c.imported(f.ID)
		switch {
		case d == nil && len(f.Blocks) == 0:
			if !holdsCode(f) {
				c.Report(importLinkage, f.Def(),
					"%v has no body, so it needs a LinkageAttributes decoration with Import", f.ID)
			}
		case d != nil && len(f.Blocks) > 0:
			c.Report(importLinkage, f.Def(), "%v has a body, so it cannot be imported", f.ID).
				Note(d.At, "it is imported here")
		case d != nil && f.IsEntry:
			c.Report(importLinkage, f.Def(), "%v is an entry point, so it cannot be imported", f.ID)
		case f.IsEntry && c.Decorated(f.ID, spirv.DecorationLinkageAttributes):
			c.Report(entryLinkage, f.Def(), "%v is an entry point, so it cannot have LinkageAttributes", f.ID)
		case d != nil:
			imports = append(imports, d)
		}
	}
	c.ownImports(imports)
	for _, v := range c.Variables {
		if typed.Initializer(v) == 0 || !c.Sound(v.ID) {
			continue
		}
		if d := c.imported(v.ID); d != nil {
			c.Report(importLinkage, v, "%v has an initializer, so it cannot be imported", v.ID).
				Note(d.At, "it is imported here")
		}
	}
}

// ownImports looks for a function that is defined under the name of an imported one.
func (c *checker) ownImports(imports []*typed.Decoration) {
	byName := func(a, b *typed.Decoration) int {
		return slices.Compare(a.Params[:len(a.Params)-1], b.Params[:len(b.Params)-1])
	}
	slices.SortStableFunc(imports, byName)
	for i := 0; len(imports) > 0 && i < len(c.Functions); i++ {
		f := &c.Functions[i]
		d := c.Decoration(f.ID, spirv.DecorationLinkageAttributes)
		if d == nil || len(f.Blocks) == 0 {
			continue
		}
		if k, found := slices.BinarySearchFunc(imports, d, byName); found {
			name, _ := spirv.Text(d.Params)
			c.Report(declaredAndDefined, imports[k].At,
				"%v imports %.80q, which %v defines; want calls to name that one",
				imports[k].Target, name, f.ID).
				Note(f.Def(), "it is defined here")
		}
	}
}

// holdsCode reports whether a function without blocks has merely lost its label, which is a fault of layout.
func holdsCode(f *typed.Function) bool { return f.Insts[len(f.Insts)-2].Op.IsTerminator() }

// What is imported is defined in another module, so it has no body or initializer here.

package functions

import (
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
		}
	}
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

// holdsCode reports whether a function without blocks has merely lost its label, which is a fault of layout.
func holdsCode(f *typed.Function) bool { return f.Insts[len(f.Insts)-2].Op.IsTerminator() }

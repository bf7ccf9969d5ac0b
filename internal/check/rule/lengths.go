// A length that comes from specialisation constants is not known until a pipeline is made, so a module is valid
// whatever their defaults give. Once the user has chosen values, the module must be valid with those.

package rule

import (
	"fmt"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var chosenLength = diag.Declare(diag.Rule{
	ID: "specialized-length", Class: diag.Error, VUID: "VUID-VkPipelineShaderStageCreateInfo-pSpecializationInfo-06849",
	Doc: "With the values that --spec gives, each length and each dimension of a workgroup is at least 1, and " +
		"lengths agree where they must.",
})

// Trusts takes an instruction that the lengths of some types do not fit. It reports whether one of them can be
// specialised, in which case it has dealt with the misfit and the caller says no more.
//
// If the user's values made the misfit, that is a fault. Otherwise the module is valid, but cannot be lowered
// with the values that it has now.
func (c *Context) Trusts(in *typed.Inst, types ...*typed.Type) bool {
	var length *typed.Constant
	var owner *typed.Type
	for _, t := range types {
		candidate := c.Constant(t.LenID)
		if candidate.Spec && (length == nil || candidate.Chosen) {
			length, owner = candidate, t
		}
	}
	if length == nil {
		return false
	}
	if !length.Chosen && c.Misfit.At != nil {
		return true
	}
	problem := c.Sprintf("the length of %v is %s, which does not fit this %v", owner.ID, length.Text(), in)
	if !c.ReportChosen(in, problem, length.ID) {
		c.Misfit = typed.Misfit{At: &c.Insts[in.Index], Reason: c.withSources(problem, length.ID)}
	}
	return true
}

// ReportChosen reports a problem with a constant's value, if the user's values led to it, and says whether they did.
func (c *Context) ReportChosen(at *typed.Inst, problem string, constant typed.ID) bool {
	if !c.Constant(constant).Chosen {
		return false
	}
	c.Report(chosenLength, at, "%s", c.withSources(problem, constant))
	return true
}

// withSources adds to a message the specialisation constants behind a value.
func (c *Context) withSources(message string, constant typed.ID) string {
	separator := "; it comes from "
	for _, source := range c.SpecSources(constant) {
		id, _ := c.SpecID(source.ID)
		message += fmt.Sprintf("%s%s (SpecId %d) = %s", separator, c.Label(source.ID), id, source.Text())
		separator = ", "
	}
	return message
}

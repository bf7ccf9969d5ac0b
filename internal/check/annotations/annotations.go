// Package annotations checks the instructions that decorate, and what each decoration may be put on.
//
// The instructions are checked as they come. The decorations are judged last, from the model's list, where a
// group's have been copied to each of its targets.
package annotations

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	memberIndex = diag.Declare(diag.Rule{
		ID: "decoration-member", Class: diag.Error,
		Doc: "A member decoration names a struct type, and a member that the struct has.",
	})
	groupUse = diag.Declare(diag.Rule{
		ID: "decoration-group", Class: diag.Error,
		Doc: "OpGroupDecorate and OpGroupMemberDecorate apply an OpDecorationGroup, and not to another group. " +
			"Only they, OpDecorate and OpName use a group.",
	})
	instructionForm = diag.Declare(diag.Rule{
		ID: "decoration-form", Class: diag.Warning,
		Doc: "OpDecorateId and OpMemberDecorateIdEXT carry exactly the decorations whose parameters are ids, and " +
			"those ids are defined before the target. " +
			"OpDecorateString and OpMemberDecorateString carry only decorations that take a string.",
	})
	repeated = diag.Declare(diag.Rule{
		ID: "decoration-repeated", Class: diag.Warning,
		Doc: "An id or a member has each decoration at most once. UserSemantic and FuncParamAttr may repeat.",
	})
	conflict = diag.Declare(diag.Rule{
		ID: "decoration-conflict", Class: diag.Error,
		Doc: "The decorations of an id or a member do not contradict each other, as RowMajor and ColMajor or two " +
			"different offsets do.",
	})
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{c}
	return rule.Topic{Select: k.choose, Module: k.module}
}

func (c checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpGroupDecorate, spirv.OpGroupMemberDecorate:
		return c.groupDecorate
	case spirv.OpMemberDecorate, spirv.OpMemberDecorateString, spirv.OpMemberDecorateIdEXT:
		return c.memberDecorate
	case spirv.OpDecorationGroup:
		return c.groupUsers
	}
	return nil
}

func (c checker) memberDecorate(in *typed.Inst) { c.member(in, in.Arg(0), in.Word(1)) }

// member checks that a target is a struct, and has a member of that index.
func (c checker) member(in *typed.Inst, target typed.ID, index uint32) {
	t := c.Type(target)
	switch {
	case !t.IsStruct():
		c.Report(memberIndex, in, "%v names a member of %v, which comes from %v; want a struct type",
			in, target, c.Def(target))
	case uint64(index) >= t.Len:
		c.Report(memberIndex, in, "%v names member %d of %v, which has %d members", in, index, target, t.Len).
			Note(t.Def, "it is declared here")
	}
}

func (c checker) groupDecorate(in *typed.Inst) {
	def := c.Def(in.Arg(0))
	if def.Op != spirv.OpDecorationGroup {
		c.Report(groupUse, in, "%v applies %v, which comes from %v; want an OpDecorationGroup", in, def.ID, def)
		return
	}
	if in.Op == spirv.OpGroupMemberDecorate {
		for i := 1; i < len(in.Words); i += 2 {
			c.member(in, in.Arg(i), in.Word(i+1))
		}
		return
	}
	targets := slices.Sorted(slices.Values(in.Args(1)))
	for i, target := range targets {
		if c.Def(target).Op == spirv.OpDecorationGroup {
			c.Report(groupUse, in, "%v targets the group %v; a group cannot be applied to a group", in, target)
		} else if i > 0 && target == targets[i-1] {
			c.Report(repeated, in, "%v lists %v more than once", in, target)
		}
	}
}

// groupUsers checks that nothing but a name or a decoration uses a group.
func (c checker) groupUsers(group *typed.Inst) {
	for _, user := range c.Users(group.ID) {
		switch user.Op {
		case spirv.OpName, spirv.OpDecorate, spirv.OpDecorateString, spirv.OpGroupDecorate, spirv.OpGroupMemberDecorate,
			spirv.OpMemberDecorate, spirv.OpMemberDecorateString, spirv.OpMemberDecorateIdEXT:
			// These may, or have a check of their own.
		default:
			if !user.Set.IsNonSemantic() && !c.Faulty(user) {
				c.Report(groupUse, user,
					"%v uses the decoration group %v; only OpName, OpDecorate and the group instructions may",
					user, group.ID)
			}
		}
	}
}

// module judges each decoration on each target, with groups flattened.
func (c checker) module() {
	var buffer [8]*typed.Decoration
	earlier := buffer[:0] // on the same target, one of each kind
	membersInterpolate := false
	all := c.AllDecorations()
	for i := range all {
		d := &all[i]
		if i > 0 && (d.Target != all[i-1].Target || d.Member != all[i-1].Member) {
			earlier = earlier[:0]
		}
		noSuchMember := d.Member >= int64(len(c.Type(d.Target).Members))
		if c.Faulty(d.At) || !c.judged(d.Target) || noSuchMember {
			continue
		}
		if c.inVulkan(d) && c.form(d) && c.placed(d) {
			c.parameters(d)
		}
		if choiceOf(d.Kind) != 0 {
			c.interpolation(d, earlier)
			membersInterpolate = membersInterpolate || d.Member != typed.NoMember
		}
		if !c.repeats(d, earlier) {
			earlier = append(earlier, d)
		}
	}
	if membersInterpolate && c.Has(spirv.CapabilityShader) {
		c.nestedInterpolation()
	}
}

// judged reports whether enough is known of a target to judge its decorations.
// Of a variable they ask little more than the storage class, so its other faults do not hide theirs.
func (c checker) judged(target typed.ID) bool {
	def := c.Def(target)
	if c.Sound(target) {
		return true
	}
	pointer := c.Type(def.Type)
	classIsSure := c.Sound(def.Type) && pointer.IsPointer() && pointer.Storage == spirv.StorageClass(def.Word(0))
	return def.Op.IsVariable() && classIsSure
}

// viaGroup reports whether a group brought the decoration to its target.
func viaGroup(d *typed.Decoration) bool { return d.At.Arg(0) != d.Target }

// form checks that the right instruction carries a decoration. It returns false if the decoration means nothing
// there.
func (c checker) form(d *typed.Decoration) bool {
	in := d.At
	kinds := c.Kinds(in)
	takesIDs := len(d.Params) > 0 && kinds[len(kinds)-len(d.Params)].IsID()
	carriesIDs := in.Op == spirv.OpDecorateId || in.Op == spirv.OpMemberDecorateIdEXT
	carriesText := in.Op == spirv.OpDecorateString || in.Op == spirv.OpMemberDecorateString
	switch {
	case viaGroup(d), d.Kind == spirv.DecorationConditionalINTEL && in.Op != spirv.OpMemberDecorateIdEXT:
		return true
	case takesIDs && !carriesIDs:
		c.Report(instructionForm, in,
			"%v carries %v, whose parameter is an id; want OpDecorateId or OpMemberDecorateIdEXT", in, d.Kind)
	case carriesIDs && !takesIDs:
		c.Report(instructionForm, in, "%v carries %v, which has no id parameter; want OpDecorate or OpMemberDecorate",
			in, d.Kind)
	case carriesText && !slices.Contains(kinds, spirv.KindLiteralString):
		c.Report(instructionForm, in, "%v carries %v, which takes no string; want OpDecorate or OpMemberDecorate",
			in, d.Kind)
	case in.Op == spirv.OpMemberDecorateIdEXT && d.Kind != spirv.DecorationOffsetIdEXT:
		c.Report(instructionForm, in, "%v carries %v; want OffsetIdEXT", in, d.Kind)
		return false
	case takesIDs:
		for _, word := range d.Params {
			def := c.Def(typed.ID(word))
			if def.Index >= c.Def(d.Target).Index {
				c.Report(instructionForm, in, "the parameter %v of %v is not defined before the target %v",
					def.ID, d.Kind, d.Target).
					Note(def, "it is defined here")
			}
		}
	}
	return true
}

// exclusive lists the decorations that contradict each other.
var exclusive = [...][2]spirv.Decoration{
	{spirv.DecorationBlock, spirv.DecorationBufferBlock},
	{spirv.DecorationRowMajor, spirv.DecorationColMajor},
	{spirv.DecorationRestrict, spirv.DecorationAliased},
	{spirv.DecorationRestrictPointer, spirv.DecorationAliasedPointer},
	{spirv.DecorationOffset, spirv.DecorationOffsetIdEXT},
	{spirv.DecorationArrayStride, spirv.DecorationArrayStrideIdEXT},
	{spirv.DecorationFPFastMathMode, spirv.DecorationNoContraction},
}

// repeats compares d with the earlier decorations of its target, and reports whether one is of its kind.
func (c checker) repeats(d *typed.Decoration, earlier []*typed.Decoration) bool {
	for _, first := range earlier {
		if first.Kind == d.Kind {
			c.repetition(d, first)
			return true
		}
		for _, pair := range exclusive {
			if pair == [2]spirv.Decoration{d.Kind, first.Kind} || pair == [2]spirv.Decoration{first.Kind, d.Kind} {
				c.Report(conflict, d.At, "%s is decorated both %v and %v; want at most one",
					c.TargetLabel(d), first.Kind, d.Kind).
					Note(first.At, "%v is given here", first.Kind)
			}
		}
	}
	return false
}

// repetition judges a decoration that its target has already. The same value is harmless, and another is a
// conflict.
func (c checker) repetition(d, first *typed.Decoration) {
	same := slices.Equal(d.Params, first.Params)
	switch {
	case d.Kind == spirv.DecorationUserSemantic, d.Kind == spirv.DecorationFuncParamAttr:
	case same && (viaGroup(d) || viaGroup(first)): // groups may overlap
	case same || d.Kind > spirv.DecorationOffsetIdEXT: // a vendor's hints, such as cache controls, can all be kept
		c.Report(repeated, d.At, "%s is decorated %v more than once", c.TargetLabel(d), d.Kind).
			Note(first.At, "the first is here")
	default:
		c.Report(conflict, d.At, "%s is decorated %v twice, with different values", c.TargetLabel(d), d.Kind).
			Note(first.At, "the first is here")
	}
}

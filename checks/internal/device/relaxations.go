package device

import (
	"slices"

	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var layoutRule = diag.Declare(diag.Rule{
	ID: "device-block-layout", Class: diag.Device,
	Doc: "The device has a layout feature under which the module's blocks are valid. " +
		"This follows a fault in a block's layout, and names the feature that would allow it.",
})

// Rerun returns what the rules of the other topics find under some settings.
type Rerun func(rule.Settings) []*diag.Finding

// layouts is a set of relaxations of the block layout rules.
type layouts uint8

const (
	relaxed layouts = 1 << iota
	standardUniform
	scalar
	workgroupScalar

	allLayouts = workgroupScalar<<1 - 1
)

// layoutChoices lists the sets of which a module can need any one, smallest first.
var layoutChoices = [...]layouts{scalar, workgroupScalar, standardUniform | scalar, relaxed | scalar, relaxed | standardUniform | scalar}

func (l layouts) conditions() (anyOf []vulkan.Condition) {
	if l&relaxed != 0 {
		anyOf = append(anyOf, vulkan.Since(vulkan.V1_1), vulkan.With(vulkan.KHR_relaxed_block_layout))
	}
	for i, feature := range [...]vulkan.Member{
		vulkan.UniformBufferStandardLayout, vulkan.ScalarBlockLayout, vulkan.WorkgroupMemoryExplicitLayoutScalarBlockLayout,
	} {
		if l&(standardUniform<<i) != 0 {
			anyOf = append(anyOf, vulkan.On(feature))
		}
	}
	return anyOf
}

func layoutFlags(r *rule.Relaxations) [4]*bool {
	return [...]*bool{&r.BlockLayout, &r.UniformBufferStandardLayout, &r.ScalarBlockLayout, &r.WorkgroupScalarBlockLayout}
}

// Env returns the environment of a device; if that is nil, of the newest.
func Env(device *vulkan.Device) rule.Env {
	if device == nil {
		return envOf(vulkan.Latest)
	}
	if device.Version == vulkan.V1_1 && device.Has(vulkan.KHR_spirv_1_4) {
		env, _ := rule.EnvByName("vulkan1.1spv1.4")
		return env
	}
	return envOf(device.Version)
}

func envOf(version vulkan.Version) rule.Env {
	env, _ := rule.EnvByName("vulkan" + min(version, vulkan.Latest).String())
	return env
}

// Relax loosens the other topics' rules as far as the device allows; if that is nil, as far as any can.
func Relax(s *rule.Settings, device *vulkan.Device) {
	for i, flag := range layoutFlags(&s.Relax) {
		*flag = *flag || device == nil || slices.ContainsFunc(layouts(1<<i).conditions(), device.Meets)
	}
	// Rules of this package stand in for these, and name what the device lacks.
	s.Relax.LocalSizeID, s.Relax.OffsetTextureOperand, s.Relax.NonInt32Bitwise = true, true, true
	s.Env.SPIRV = spirv.Latest
}

// probe finds what the other topics' rules ask of a device, by running them again without it.
// They stay the only statement of those rules.
type probe struct {
	*checker
	rerun   Rerun
	lenient map[fault]bool // what is found even on the best device
}

type fault struct {
	rule *diag.Rule
	at   int
}

func (p *probe) run(version vulkan.Version, allowed layouts) []*diag.Finding {
	s := p.Settings
	s.Env = envOf(version)
	Relax(&s, nil)
	for i, flag := range layoutFlags(&s.Relax) {
		*flag = allowed&(1<<i) != 0
	}
	return p.rerun(s)
}

// first returns the first finding that a better device would avoid, or nil.
func (p *probe) first(findings []*diag.Finding) *diag.Finding {
	for _, f := range findings {
		if f.Class != diag.Note && !p.lenient[fault{f.Rule, f.At}] {
			return f
		}
	}
	return nil
}

// relaxations states the needs behind the findings of the other topics, or, with no device, behind any that they could have.
func (c *checker) relaxations(rerun Rerun, found []*diag.Finding) {
	p := &probe{c, rerun, map[fault]bool{}}
	for _, f := range p.run(vulkan.Latest, allLayouts) {
		p.lenient[fault{f.Rule, f.At}] = true
	}
	lowest := LowestVersion(c.needs)
	if c.device == nil {
		found = p.run(lowest, 0)
	}
	if p.first(found) == nil {
		return
	}
	var needed []layouts
	for _, choice := range layoutChoices {
		if slices.ContainsFunc(needed, func(l layouts) bool { return l&^choice == 0 }) {
			continue
		}
		if f := p.first(p.run(vulkan.Latest, allLayouts&^choice)); f != nil {
			needed = append(needed, choice)
			c.need(layoutRule, "", c.instructionAt(f.At), "this block layout", choice.conditions()...)
		}
	}
	for _, step := range [...][2]vulkan.Version{
		{vulkan.V1_3, vulkan.V1_4}, {vulkan.V1_2, vulkan.V1_3}, {vulkan.V1_1, vulkan.V1_2}, {vulkan.V1_0, vulkan.V1_1},
	} {
		if step[0] < lowest {
			return
		}
		if f := p.first(p.run(step[0], allLayouts)); f != nil {
			c.need(versionRule, "", c.instructionAt(f.At), "passing the rule "+f.Rule.ID, vulkan.Since(step[1]))
			return
		}
	}
}

func (c *checker) instructionAt(index int) *typed.Inst {
	if index == diag.Header {
		return nil
	}
	return &c.Insts[index]
}

// The rules say what they found, and of which class it is. The user's options decide here how grave that is,
// and which findings are shown.

package frontend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/check"
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// conclude turns the findings into the result's diagnostics. It returns ErrInvalid if one of them is an error.
func (t *translator) conclude() (err error) {
	g := grader{&t.options.Checks, t.checker.Env}
	findings := g.wanted(t.checker.Log.Findings())
	if len(findings) > 0 {
		t.result.Diagnostics, t.result.Omitted, err = g.grade(findings, newLocator(t.module, &t.source).locate)
		t.explainAssumedVersion()
	}
	return err
}

// refuseUndecodable gives the verdict on input that the reader or the assembler refused.
func (t *translator) refuseUndecodable(faults []spirv.Fault) error {
	shown := capped(&t.options.Checks, len(faults))
	t.result.Omitted = len(faults) - shown
	for _, fault := range faults[:shown] {
		t.result.Diagnostics = append(t.result.Diagnostics, checks.Diagnostic{
			Severity: checks.Error,
			Rule:     check.Encoding.ID,
			Message:  fault.Message,
			Location: checks.Location{Offset: fault.Offset, Line: fault.Line, Column: fault.Column},
		})
	}
	return ErrInvalid
}

// capped returns how many of so many diagnostics may be shown.
func capped(options *checks.Options, total int) int {
	if options.MaxDiagnostics > 0 {
		return min(total, options.MaxDiagnostics)
	}
	return total
}

// grader judges the findings about a module or a pipeline.
type grader struct {
	options *checks.Options
	env     rule.Env
}

// wanted drops the findings that are turned off.
func (g grader) wanted(findings []*diag.Finding) []*diag.Finding {
	return slices.DeleteFunc(findings, func(f *diag.Finding) bool { return g.severity(f) == checks.Off })
}

// grade returns the diagnostics that fit under the cap, and the number of the rest.
// The error is ErrInvalid if one of the findings is an error.
func (g grader) grade(
	findings []*diag.Finding, locate func(at int) checks.Location,
) (shown []checks.Diagnostic, omitted int, err error) {
	errorCount := 0
	for _, f := range findings {
		if g.severity(f) == checks.Error {
			errorCount++
			err = ErrInvalid
		}
	}

	// Errors have the first claim on the cap, so that a refusal always shows its reason.
	room := capped(g.options, len(findings))
	roomForErrors := min(errorCount, room)
	roomForOthers := room - roomForErrors
	for _, f := range findings {
		left := &roomForOthers
		if g.severity(f) == checks.Error {
			left = &roomForErrors
		}
		if *left > 0 {
			*left--
			shown = append(shown, g.diagnostic(f, locate))
		}
	}
	return shown, len(findings) - room, err
}

func (g grader) severity(f *diag.Finding) checks.Severity {
	options := g.options
	class := f.Rule.Class
	// The user may name a finding by its VUID, by the VUID's number, or by its rule. The most exact name counts.
	number := f.VUID[strings.LastIndexByte(f.VUID, '-')+1:]
	chosen := cmp.Or(options.Severities[f.VUID], options.Severities[number], options.Severities[f.Rule.ID])
	switch {
	case class == diag.Error, class == diag.Device:
		return checks.Error
	case chosen != "":
		return chosen
	case class == diag.Note && options.Notes:
		return checks.Note
	case class == diag.Note:
		return checks.Off
	case options.Strict, class == diag.Client && !g.env.Assumed:
		return checks.Error
	}
	return checks.Warning
}

func (g grader) diagnostic(f *diag.Finding, locate func(at int) checks.Location) checks.Diagnostic {
	d := checks.Diagnostic{Severity: g.severity(f), Rule: f.Rule.ID, Message: f.Message, Location: locate(f.At)}
	inVulkan := g.env.API == rule.Vulkan
	if inVulkan || f.Rule.Class == diag.Device {
		d.VUID = f.VUID
	}
	if inVulkan && g.env.Assumed && f.Rule.Class.IsEnvironmental() {
		d.Message += " (Vulkan was assumed; name another with --target-env)"
	}
	for _, note := range f.Notes {
		d.Notes = append(d.Notes, checks.Remark{Message: note.Message, Location: locate(note.At)})
	}
	return d
}

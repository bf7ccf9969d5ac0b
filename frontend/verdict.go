// The rules say what they found, and of which class it is. The user's options decide here how grave that is,
// and which findings are shown.

package frontend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/check"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// conclude turns the findings into the result's diagnostics. It returns ErrInvalid if one of them is an error.
func (t *translator) conclude() error {
	isOff := func(f *diag.Finding) bool { return t.severity(f) == checks.Off }
	findings := slices.DeleteFunc(t.checker.Log.Findings(), isOff)
	if len(findings) == 0 {
		return nil
	}
	errorCount := 0
	for _, f := range findings {
		if t.severity(f) == checks.Error {
			errorCount++
		}
	}

	// Errors have the first claim on the cap, so that a refusal always shows its reason.
	room := t.applyCap(len(findings))
	roomForErrors := min(errorCount, room)
	roomForOthers := room - roomForErrors
	places := newLocator(t.module, t.lines)
	for _, f := range findings {
		left := &roomForOthers
		if t.severity(f) == checks.Error {
			left = &roomForErrors
		}
		if *left > 0 {
			*left--
			t.result.Diagnostics = append(t.result.Diagnostics, t.diagnostic(f, places))
		}
	}
	if errorCount > 0 {
		return ErrInvalid
	}
	return nil
}

// refuseUndecodable gives the verdict on input that the reader or the assembler refused.
func (t *translator) refuseUndecodable(faults []spirv.Fault) error {
	for _, fault := range faults[:t.applyCap(len(faults))] {
		t.result.Diagnostics = append(t.result.Diagnostics, checks.Diagnostic{
			Severity: checks.Error,
			Rule:     check.Encoding.ID,
			Message:  fault.Message,
			Location: checks.Location{Offset: fault.Offset, Line: fault.Line, Column: fault.Column},
		})
	}
	return ErrInvalid
}

// applyCap returns how many of so many diagnostics may be shown, and records the number of the rest.
func (t *translator) applyCap(total int) (shown int) {
	shown = total
	most := t.options.Checks.MaxDiagnostics
	if most > 0 {
		shown = min(total, most)
	}
	t.result.Omitted = total - shown
	return shown
}

func (t *translator) severity(f *diag.Finding) checks.Severity {
	options := &t.options.Checks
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
	case options.Strict, class == diag.Client && !t.checker.Env.Assumed:
		return checks.Error
	}
	return checks.Warning
}

func (t *translator) diagnostic(f *diag.Finding, places *locator) checks.Diagnostic {
	d := checks.Diagnostic{Severity: t.severity(f), Rule: f.Rule.ID, Message: f.Message, Location: places.locate(f.At)}
	inVulkan := t.checker.Vulkan()
	if inVulkan || f.Rule.Class == diag.Device {
		d.VUID = f.VUID
	}
	if inVulkan && t.checker.Env.Assumed && f.Rule.Class.IsEnvironmental() {
		d.Message += " (Vulkan was assumed; name another with --target-env)"
	}
	for _, note := range f.Notes {
		d.Notes = append(d.Notes, checks.Remark{Message: note.Message, Location: places.locate(note.At)})
	}
	return d
}

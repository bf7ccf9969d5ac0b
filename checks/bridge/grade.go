package bridge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/checks/internal/driver"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// Verdict is the graded outcome of a check.
type Verdict struct {
	Diagnostics []checks.Diagnostic
	Omitted     int // past the cap
	Invalid     bool
}

// Verdict grades the findings. Lines gives each instruction's line if the input was assembly text.
func (c *Checker) Verdict(lines []uint32) Verdict {
	findings := slices.DeleteFunc(c.Log.Findings(), func(f *diag.Finding) bool { return c.severity(f) == checks.Off })
	if len(findings) == 0 {
		return Verdict{}
	}
	errors := 0
	for _, f := range findings {
		if c.severity(f) == checks.Error {
			errors++
		}
	}
	// Errors have the first claim on the cap, so that a refusal always shows its reason.
	room := capped(len(findings), c.options)
	v := Verdict{Omitted: len(findings) - room, Invalid: errors > 0}
	errorRoom := min(errors, room)
	otherRoom := room - errorRoom
	places := newLocator(c.Module, lines)
	for _, f := range findings {
		left := &otherRoom
		if c.severity(f) == checks.Error {
			left = &errorRoom
		}
		if *left > 0 {
			*left--
			v.Diagnostics = append(v.Diagnostics, c.diagnostic(f, places))
		}
	}
	return v
}

func capped(n int, options *checks.Options) int {
	if options.MaxDiagnostics > 0 {
		return min(n, options.MaxDiagnostics)
	}
	return n
}

func (c *Checker) severity(f *diag.Finding) checks.Severity {
	chosen := c.chosen(f)
	switch {
	case f.Class == diag.Error, f.Class == diag.Device:
		return checks.Error
	case chosen != "":
		return chosen
	case f.Class == diag.Client && !c.Env.Assumed:
		return checks.Error
	case f.Class == diag.Note && c.options.Notes:
		return checks.Note
	case f.Class == diag.Note:
		return checks.Off
	case c.options.Strict:
		return checks.Error
	}
	return checks.Warning
}

// chosen returns the severity that the user gave a finding, or "". Its VUID is more exact than its rule.
func (c *Checker) chosen(f *diag.Finding) checks.Severity {
	number := f.VUID[strings.LastIndexByte(f.VUID, '-')+1:]
	return cmp.Or(c.options.Severities[f.VUID], c.options.Severities[number], c.options.Severities[f.Rule.ID])
}

func (c *Checker) diagnostic(f *diag.Finding, places *locator) checks.Diagnostic {
	d := checks.Diagnostic{Severity: c.severity(f), Rule: f.Rule.ID, Message: f.Message, Location: places.locate(f.At)}
	if c.Vulkan() || f.Class == diag.Device {
		d.VUID = f.VUID
	}
	if c.Vulkan() && c.Env.Assumed && (f.Class == diag.Client || f.Class == diag.ClientWarning) {
		d.Message += " (Vulkan was assumed; name another with --target-env)"
	}
	for _, note := range f.Notes {
		d.Notes = append(d.Notes, checks.Remark{Message: note.Message, Location: places.locate(note.At)})
	}
	return d
}

// Undecodable is the verdict on input that the reader or the assembler refused.
func Undecodable(faults []spirv.Fault, options *checks.Options) Verdict {
	shown := faults[:capped(len(faults), options)]
	v := Verdict{Invalid: true, Omitted: len(faults) - len(shown)}
	for _, fault := range shown {
		v.Diagnostics = append(v.Diagnostics, checks.Diagnostic{
			Severity: checks.Error, Rule: driver.Encoding.ID, Message: fault.Message,
			Location: checks.Location{Offset: fault.Offset, Line: fault.Line, Column: fault.Column},
		})
	}
	return v
}

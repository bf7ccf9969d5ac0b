// Diagnostics as SARIF, which code hosts and editors read.

package checks

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/spv2ir/spv2ir/internal/inert"
)

type object = map[string]any

// WriteSARIF writes reports as one SARIF 2.1.0 log.
func WriteSARIF(w io.Writer, reports []Report) error {
	results, failures, used := []object{}, []object{}, map[string]bool{}
	for _, report := range reports {
		for i := range report.Diagnostics {
			used[report.Diagnostics[i].Rule] = true
			results = append(results, sarifResult(report.Input, &report.Diagnostics[i]))
		}
		if report.Failure != "" {
			failures = append(failures, object{
				"level": Error, "message": sarifText(report.Failure),
				"locations": []object{sarifLocation(report.Input, Location{})},
			})
		}
	}
	rules := []object{}
	for _, r := range slices.DeleteFunc(Rules(), func(r Rule) bool { return !used[r.ID] }) {
		rules = append(rules, object{
			"id": r.ID, "fullDescription": sarifText(r.Doc), "defaultConfiguration": object{"level": r.Severity},
		})
	}
	return inert.WriteJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{"name": "spv2ir", "rules": rules}},
			"invocations": []object{{
				"executionSuccessful": len(failures) == 0, "toolExecutionNotifications": failures,
			}},
			"results": results,
		}},
	})
}

func sarifResult(input string, d *Diagnostic) object {
	result := object{
		"ruleId": d.Rule, "level": d.Severity, "message": sarifText(d.Message),
		"locations": []object{sarifLocation(input, d.Location)}, "analysisTarget": sarifArtifact(input),
	}
	var related []object
	for i, note := range d.Notes {
		location := sarifLocation(input, note.Location)
		location["id"], location["message"] = i, sarifText(note.Message)
		related = append(related, location)
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if d.VUID != "" {
		result["properties"] = object{"vuid": d.VUID}
	}
	return result
}

func sarifLocation(input string, at Location) object {
	file, line, column := cmp.Or(at.Input, input), at.Line, at.Column
	if at.Source != nil {
		file, line, column = at.Source.File, at.Source.Line, at.Source.Column
	}
	physical := object{"artifactLocation": sarifArtifact(file)}
	switch {
	case column > 0:
		physical["region"] = object{"startLine": line, "startColumn": column}
	case line > 0:
		physical["region"] = object{"startLine": line}
	case at.Offset > 0:
		physical["region"] = object{"byteOffset": at.Offset}
	}
	location := object{"physicalLocation": physical}
	properties := object{}
	if at.Instruction != "" {
		properties["instruction"] = at.Instruction
	}
	if at.Input != "" { // the artifact may be a source file
		properties["input"] = at.Input
	}
	if len(properties) > 0 {
		location["properties"] = properties
	}
	return location
}

func sarifArtifact(path string) object {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
		if uri.Path[0] != '/' { // a drive letter
			uri.Path = "/" + uri.Path
		}
	}
	return object{"uri": uri.String()}
}

func sarifText(text string) object { return object{"text": text} }

// Diagnostics as SARIF, which code hosts and editors read.

package checks

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/inert"
)

type object = map[string]any

// WriteSARIF writes reports as one SARIF 2.1.0 log.
func WriteSARIF(w io.Writer, reports []Report) error {
	results, failures, used := []object{}, []object{}, map[string]bool{}
	seen := fingerprints{}
	for _, report := range reports {
		for i := range report.Diagnostics {
			d := &report.Diagnostics[i]
			used[d.Rule] = true
			results = append(results, sarifResult(report.Input, d, seen.next(report.Input, d)))
		}
		if report.Failure != "" {
			failures = append(failures, object{
				"level": Error, "message": sarifText(report.Failure),
				"locations": []object{sarifLocation(report.Input, Location{})},
			})
		}
	}
	rules := []object{}
	for _, r := range rulesThat(func(r *diag.Rule) bool { return used[r.ID] }) {
		rules = append(rules, sarifRule(r))
	}
	return inert.WriteJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{"name": "spv2ir", "rules": rules}},
			"invocations": []object{{
				"executionSuccessful": len(failures) == 0, "toolExecutionNotifications": failures,
			}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifRule(r Rule) object {
	help := r.Doc + "\n\nTo see the rule with its VUIDs, run: spv2ir explain " + r.ID
	return object{
		"id": r.ID, "defaultConfiguration": object{"level": r.Severity},
		"shortDescription": sarifText(r.Summary()), "fullDescription": sarifText(r.Doc), "help": sarifText(help),
	}
}

// fingerprints counts the results that look alike, to tell them apart.
type fingerprints map[uint64]int

// next returns the name by which a service knows a result again after an edit. So it takes in no line, no offset
// and no number of an id, which an edit elsewhere would change.
func (seen fingerprints) next(input string, d *Diagnostic) string {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%q %q %q", d.Rule, filepath.ToSlash(input), withoutIDNumbers(d.Location.Instruction))
	if d.Location.Source != nil {
		_, _ = fmt.Fprintf(hash, " %q", strings.Fields(d.Location.Source.Text))
	}
	seen[hash.Sum64()]++
	return fmt.Sprintf("%016x:%d", hash.Sum64(), seen[hash.Sum64()])
}

func withoutIDNumbers(instruction string) []string {
	words := strings.Fields(instruction)
	for i, word := range words {
		if strings.HasPrefix(word, "%") {
			words[i] = strings.TrimRight(word, "0123456789")
		}
	}
	return words
}

func sarifResult(input string, d *Diagnostic, fingerprint string) object {
	result := object{
		"ruleId": d.Rule, "level": d.Severity, "message": sarifText(d.Message),
		"locations": []object{sarifLocation(input, d.Location)}, "analysisTarget": sarifArtifact(input),
		"partialFingerprints": object{"primaryLocationLineHash": fingerprint},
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

package checks_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
)

type sarifRun struct {
	ColumnKind string
	Tool       struct {
		Driver struct {
			Rules []struct{ ShortDescription, FullDescription, Help struct{ Text string } }
		}
	}
	Results []struct{ PartialFingerprints map[string]string }
}

func sarifOf(t *testing.T, input string, diagnostics ...checks.Diagnostic) sarifRun {
	var text bytes.Buffer
	require.NoError(t, checks.WriteSARIF(&text, []checks.Report{{Input: input, Diagnostics: diagnostics}}))
	var log struct{ Runs []sarifRun }
	require.NoError(t, json.Unmarshal(text.Bytes(), &log))
	return log.Runs[0]
}

func (r sarifRun) fingerprint(i int) string {
	return r.Results[i].PartialFingerprints["primaryLocationLineHash"]
}

func faultAt(line int, instruction, source string) checks.Diagnostic {
	return checks.Diagnostic{Rule: "operand-type", Message: instruction, Location: checks.Location{
		Offset: 20 * line, Instruction: instruction, Source: &checks.Source{File: "a.comp", Line: line, Text: source},
	}}
}

func TestSARIFDescribesItsRulesAndColumns(t *testing.T) {
	run := sarifOf(t, "a.spv", faultAt(1, "", ""))
	assert.Equal(t, "unicodeCodePoints", run.ColumnKind)
	require.Len(t, run.Tool.Driver.Rules, 1)
	rule := run.Tool.Driver.Rules[0]
	assert.NotEmpty(t, rule.ShortDescription.Text)
	assert.Contains(t, rule.FullDescription.Text, rule.ShortDescription.Text)
	assert.Contains(t, rule.Help.Text, "spv2ir explain operand-type")
}

func TestAFingerprintOutlivesAnEditElsewhere(t *testing.T) {
	fault := faultAt(3, "%7 = OpIAdd %int %5 %half", "x = y + 0.5;")
	first := sarifOf(t, "a.spv", fault).fingerprint(0)

	moved := faultAt(9, "%31 = OpIAdd %int %29 %half", "    x = y + 0.5;")
	edited := sarifOf(t, "a.spv", faultAt(3, "%7 = OpISub %int %5 %half", "x = y - 0.5;"), moved, moved)
	assert.NotEqual(t, first, edited.fingerprint(0))
	assert.Equal(t, first, edited.fingerprint(1))
	assert.NotEqual(t, first, edited.fingerprint(2), "a second fault of the same look is another")
	assert.NotEqual(t, first, sarifOf(t, "b.spv", fault).fingerprint(0))
}

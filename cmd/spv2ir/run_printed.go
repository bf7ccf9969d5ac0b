// What the shader itself prints, with DebugPrintf or printf. It comes before the results, and also after a failure.

package main

import (
	"slices"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
)

// claimPrinted returns standard output, if the shader prints and no saved buffer goes there, which text would spoil.
func (r *runRequest) claimPrinted(prints bool) (*files.Output, error) {
	savesThere := slices.ContainsFunc(r.results, func(wanted result) bool {
		return wanted.printAs == nil && wanted.output.IsStandard()
	})
	if savesThere || !prints {
		return nil, nil
	}
	return r.files.Claim(files.Standard, "the shader's text")
}

// writePrinted writes to an output, or to standard error if that is nil.
func (r *runRequest) writePrinted(to *files.Output) error {
	text := r.job.Printed
	if len(text) == 0 {
		return nil
	}
	// A kernel may leave its last line open, and what follows must start on a new one.
	if text[len(text)-1] != '\n' && (to == nil || slices.ContainsFunc(r.results, goesToStandard)) {
		text = append(text, '\n')
	}
	if to == nil {
		_, err := r.err.Write(text)
		return err
	}
	return r.files.Write(files.Content{To: to, Data: files.Bytes(text)})
}

func goesToStandard(wanted result) bool { return wanted.output.IsStandard() }

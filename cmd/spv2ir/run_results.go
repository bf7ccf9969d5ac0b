// The results that come out of a run: buffers that are saved as bytes, or printed as values.

package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

// A result is one --save or --print.
type result struct {
	binding runner.Binding
	path    string       // for --save
	printAs *data.Scalar // for --print

	contents []byte // the job's buffer, which the run overwrites
	output   *files.Output
}

// String names the flag, for messages.
func (wanted *result) String() string {
	if wanted.printAs != nil {
		return "--print " + wanted.binding.String()
	}
	return "--save " + wanted.binding.String()
}

// claimResults makes sure, before the run, that every result can be delivered whole.
func (r *runRequest) claimResults() error {
	for i := range r.results {
		wanted := &r.results[i]
		err := r.claim(wanted)
		if err != nil {
			return fmt.Errorf("%v: %w", wanted, err)
		}
	}
	return nil
}

func (r *runRequest) claim(wanted *result) error {
	i := slices.IndexFunc(r.job.Buffers, func(b runner.Buffer) bool { return b.Binding == wanted.binding })
	switch {
	case i < 0 && wanted.binding.Kind == runner.Argument:
		return runUsageError(errors.New("no --arg gives it"))
	case i < 0:
		return runUsageError(errors.New("no --buffer binds it"))
	case r.job.Buffers[i].IsLocal:
		return runUsageError(errors.New("local memory does not outlive its workgroup"))
	}
	wanted.contents = r.job.Buffers[i].Bytes
	if wanted.printAs != nil {
		leftOver := len(wanted.contents) % wanted.printAs.Size()
		if leftOver != 0 {
			return fmt.Errorf("printing %d bytes as %v would leave %d out; choose a narrower type, or pad with zero:%d",
				len(wanted.contents), wanted.printAs, leftOver, wanted.printAs.Size()-leftOver)
		}
	}
	var err error
	wanted.output, err = r.files.Claim(cmp.Or(wanted.path, files.Standard), wanted.String())
	return err
}

// writeResults writes all the results or none. Those for standard output come in the order of their flags.
func (r *runRequest) writeResults() error {
	var contents []files.Content
	for _, wanted := range r.results {
		written := wanted.contents
		if wanted.printAs != nil {
			written = append(wanted.printAs.Format(wanted.contents), '\n')
		}
		contents = append(contents, files.Content{To: wanted.output, Data: files.Bytes(written)})
	}
	return r.files.Write(contents...)
}

// The results that come out of a run: buffers and images that are saved, or printed as values.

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

	contents func() []byte // after the run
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
	var err error
	wanted.contents, err = r.contentsOf(wanted)
	if err != nil {
		return err
	}
	if wanted.printAs != nil {
		size := len(wanted.contents())
		leftOver := size % wanted.printAs.Size()
		if leftOver != 0 {
			return fmt.Errorf("printing %d bytes as %v would leave %d out; choose a narrower type, or pad with zero:%d",
				size, wanted.printAs, leftOver, wanted.printAs.Size()-leftOver)
		}
	}
	wanted.output, err = r.files.Claim(cmp.Or(wanted.path, files.Standard), wanted.String())
	return err
}

// contentsOf finds the memory that a result names, which the run overwrites.
func (r *runRequest) contentsOf(wanted *result) (func() []byte, error) {
	image := targetNamed(r.job.Draw, wanted.binding.Word)
	for _, bound := range r.job.Images {
		if bound.Binding == wanted.binding {
			image = bound.Picture
		}
	}
	i := slices.IndexFunc(r.job.Buffers, func(b runner.Buffer) bool { return b.Binding == wanted.binding })
	switch {
	case image != nil && i >= 0:
		return nil, runUsageError(errors.New("that names both a buffer and an image"))
	case image != nil:
		return image.Encoder(wanted.path)
	case i < 0 && wanted.binding.Kind == runner.Argument:
		return nil, runUsageError(errors.New("no --arg gives it"))
	case i < 0 && wanted.binding.Kind == runner.Named && r.job.Draw != nil:
		return nil, runUsageError(errors.New("no --color, --depth or --buffer gives it"))
	case i < 0:
		return nil, runUsageError(errors.New("no --buffer binds it, and no --image"))
	case r.job.Buffers[i].IsLocal:
		return nil, runUsageError(errors.New("local memory does not outlive its workgroup"))
	}
	bytes := r.job.Buffers[i].Bytes
	return func() []byte { return bytes }, nil
}

// writeResults writes all the results or none. Those for standard output come in the order of their flags.
func (r *runRequest) writeResults() error {
	var contents []files.Content
	for _, wanted := range r.results {
		written := wanted.contents()
		if wanted.printAs != nil {
			written = append(wanted.printAs.Format(written), '\n')
		}
		contents = append(contents, files.Content{To: wanted.output, Data: files.Bytes(written)})
	}
	return r.files.Write(contents...)
}

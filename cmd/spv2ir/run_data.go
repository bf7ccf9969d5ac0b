// The data that goes into a run. A DATA argument is a list of values, or else names a file.

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

// bufferArg is one --buffer or --arg.
type bufferArg struct {
	binding runner.Binding
	source  string // a DATA argument
}

// String names the flag, for messages.
func (arg bufferArg) String() string {
	if arg.binding.Kind == runner.Argument {
		return "--arg " + arg.binding.String()
	}
	return "--buffer " + arg.binding.String()
}

// loadData fills the job's buffers and push constants.
func (r *runRequest) loadData() error {
	for _, arg := range r.buffers {
		buffer := runner.Buffer{Binding: arg.binding}
		source := arg.source
		if size, isLocal := strings.CutPrefix(source, "local:"); isLocal && arg.binding.Kind == runner.Argument {
			buffer.IsLocal, source = true, "zero:"+size
		}
		var err error
		buffer.Data, err = r.load(source)
		if err != nil {
			return fmt.Errorf("%v: %w", arg, err)
		}
		r.job.Buffers = append(r.job.Buffers, buffer)
	}
	if r.push == "" {
		return nil
	}
	contents, err := r.load(r.push)
	if err != nil {
		return fmt.Errorf("--push: %w", err)
	}
	r.job.Push = contents
	return nil
}

// load reads a DATA argument.
func (r *runRequest) load(source string) (data.Data, error) {
	if data.IsList(source) {
		return data.Parse(source)
	}
	contents, err := r.files.Load(source, data.MaxBytes)
	if err != nil && strings.ContainsAny(source, ":,") {
		err = fmt.Errorf("%w; values start with zero: or a type (%s), as in f32:1,2", err, data.ScalarNames)
	}
	return data.Data{Bytes: contents}, err
}

// loadPlain reads a DATA argument where an address has no place.
func (r *runRequest) loadPlain(source string) ([]byte, error) {
	contents, err := r.load(source)
	if err == nil && contents.Addresses != nil {
		err = errors.New("an addr: can stand only in a buffer, an argument or the push constants")
	}
	return contents.Bytes, err
}

// warnOfUnusedData names the data that the entry point has no place for. Vulkan allows that, but it is often a slip.
func (r *runRequest) warnOfUnusedData(uses *frontend.Reflection) {
	unless := func(flag string, binding runner.Binding, kinds ...string) {
		takesIt := func(v frontend.Binding) bool { return runner.Covers(v, binding) && slices.Contains(kinds, v.Kind) }
		if !slices.ContainsFunc(uses.Bindings, takesIt) {
			r.warn("%s %v has no effect, as the shader does not use it", flag, binding)
		}
	}
	addressed := r.addressedBuffers()
	for _, arg := range r.buffers {
		if arg.binding.Kind != runner.Argument && !addressed[arg.binding] {
			unless("--buffer", arg.binding, "uniform-buffer", "storage-buffer")
		}
	}
	for _, arg := range r.images {
		unless(arg.flag, arg.binding, "sampled-image", "combined-image-sampler", "storage-image", "input-attachment",
			"uniform-texel-buffer", "storage-texel-buffer")
	}
	for _, sampler := range r.job.Samplers {
		unless("--sampler", sampler.Binding, "sampler", "combined-image-sampler")
	}
	if r.push != "" && len(uses.PushConstants) == 0 {
		r.warn("--push has no effect, as the shader uses no push constants")
	}
}

// addressedBuffers returns those that an addr: names.
func (r *runRequest) addressedBuffers() map[runner.Binding]bool {
	addresses := slices.Clone(r.job.Push.Addresses)
	for _, buffer := range r.job.Buffers {
		addresses = append(addresses, buffer.Addresses...)
	}
	addressed := map[runner.Binding]bool{}
	for _, address := range addresses {
		binding, err := runner.ParseBinding(address.Of)
		if err == nil {
			addressed[binding] = true
		}
	}
	return addressed
}

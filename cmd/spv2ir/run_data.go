// The data that goes into a run. A DATA argument is a list of values, or else names a file.

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

// bufferArg is one --buffer.
type bufferArg struct {
	binding runner.Binding
	source  string // a DATA argument
}

// loadData fills the job's buffers and push constants.
func (r *runRequest) loadData() error {
	for _, arg := range r.buffers {
		contents, err := r.load(arg.source)
		if err != nil {
			return fmt.Errorf("--buffer %v: %w", arg.binding, err)
		}
		r.job.Buffers = append(r.job.Buffers, runner.Buffer{Binding: arg.binding, Data: contents})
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

// load gives the bytes of a DATA argument.
func (r *runRequest) load(source string) ([]byte, error) {
	if data.IsList(source) {
		return data.Parse(source)
	}
	contents, err := r.files.Load(source, data.MaxBytes)
	if err != nil && strings.ContainsAny(source, ":,") {
		return nil, fmt.Errorf("%w; values start with zero: or a type (%s), as in f32:1,2", err, data.ScalarNames)
	}
	return contents, err
}

// warnOfUnusedData names the data that the entry point has no place for. Vulkan allows that, but it is often a slip.
func (r *runRequest) warnOfUnusedData(uses *frontend.Reflection) {
	for _, arg := range r.buffers {
		takesIt := func(used frontend.Binding) bool { return covers(used, arg.binding) }
		if !slices.ContainsFunc(uses.Bindings, takesIt) {
			r.warn("--buffer %v has no effect, as the shader does not use it", arg.binding)
		}
	}
	if r.push != "" && len(uses.PushConstants) == 0 {
		r.warn("--push has no effect, as the shader uses no push constants")
	}
}

// covers reports whether a descriptor is a shader's variable, or one of its elements.
func covers(variable frontend.Binding, descriptor runner.Binding) bool {
	if variable.Set != descriptor.Set || variable.Binding != descriptor.Number {
		return false
	}
	elements := uint64(1)
	for _, array := range variable.Type.Arrays {
		elements *= array.Length
	}
	isRuntimeArray := elements == 0
	return isRuntimeArray || uint64(descriptor.Element) < elements
}

// What a caller asks of a run: the workgroups, the memory that they work on, and the limits.

package runner

import (
	"math/bits"
	"slices"
	"time"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

// A Shader is an entry point that a target has taken.
type Shader struct {
	IR []byte
	*frontend.EntryPoint
}

// A Buffer is the memory behind a descriptor or a name, or one argument of a kernel.
type Buffer struct {
	Binding
	data.Data
	IsLocal bool // it is a kernel's pointer to local memory, of which only the size counts
}

func (b *Buffer) String() string { return b.noun("buffer") + " " + b.Binding.String() }

// A Job is one dispatch, or one draw.
type Job struct {
	Groups   [3]uint32
	Range    Range    // only for a kernel
	Buffers  []Buffer // Run sorts them, and overwrites their bytes with the results
	Push     data.Data
	Images   []Image
	Samplers []Sampler
	Draw     *Draw // nil for a dispatch

	Repeat    int                // how often to dispatch, from the same inputs; 0 means once
	Timeout   time.Duration      // for compiling and all dispatches together; 0 means none
	Clang     string             // "" searches PATH
	NoCache   bool               // compile everything, and keep nothing
	Libdevice string             // "" searches the usual places
	Progress  func(done float64) // if it is set, it hears how far the run is, from 0 to 1

	Printed []byte // Run leaves here what the shader printed, also if it fails
}

// Range is the shape of a kernel's launch. A dimension that is not launched has size 1.
type Range struct {
	Dimensions uint32
	GroupSize  [3]uint32
	Offset     [3]uint64
}

// maxGroups leaves the host program room to count past the last workgroup.
const maxGroups = 1 << 62

// check finds what is wrong with a job, whatever the target.
func (job *Job) check(shader Shader) error {
	x, y, z := uint64(job.Groups[0]), uint64(job.Groups[1]), uint64(job.Groups[2])
	overflow, groups := bits.Mul64(x*y, z)
	if overflow != 0 || groups >= maxGroups {
		return fail(ErrSetup, "%d,%d,%d workgroups are too many", x, y, z)
	}
	err := sortDescriptors("buffer", job.Buffers, func(buffer Buffer) Binding { return buffer.Binding })
	if err != nil {
		return err
	}
	return job.checkArguments(shader.Parameters)
}

// checkArguments holds the arguments to a kernel's parameters.
func (job *Job) checkArguments(parameters []frontend.Parameter) error {
	for i := range job.Buffers {
		buffer := &job.Buffers[i]
		if buffer.Kind == Argument && uint64(buffer.Number) >= uint64(len(parameters)) {
			return fail(ErrUnbound, "%v is given, but the kernel has %d parameters", buffer, len(parameters))
		}
	}
	for n, p := range parameters {
		i := job.find(Binding{Kind: Argument, Number: uint32(n)})
		switch {
		case i < 0:
			return fail(ErrUnbound, "argument %d (%s) is not given", n, describe(p))
		case p.Kind == "local" && (!job.Buffers[i].IsLocal || len(job.Buffers[i].Bytes) == 0):
			return fail(ErrUnbound, "argument %d (%s) takes a size, as in local:256", n, describe(p))
		case p.Kind != "local" && job.Buffers[i].IsLocal:
			return fail(ErrUnbound, "argument %d (%s) is no pointer to local memory", n, describe(p))
		case p.Size != 0 && p.Size != uint64(len(job.Buffers[i].Bytes)):
			return fail(ErrUnbound, "argument %d (%s) has %d bytes, but %d are given",
				n, describe(p), p.Size, len(job.Buffers[i].Bytes))
		}
	}
	return nil
}

// describe writes a parameter much as OpenCL C does.
func describe(p frontend.Parameter) string {
	text := p.Type.Element
	if p.Kind != "value" && p.Kind != "struct" {
		text = p.Kind + " " + text + " *"
	}
	if p.Name != "" {
		text += " " + p.Name
	}
	return text
}

// find returns the index of a buffer, or -1. The buffers must be sorted.
func (job *Job) find(binding Binding) int {
	i, found := slices.BinarySearchFunc(job.Buffers, binding, Buffer.compare)
	if !found {
		return -1
	}
	return i
}

// What a caller asks of a run: the workgroups, the memory that they work on, and the limits.

package runner

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"time"
)

// A Binding names one descriptor.
type Binding struct{ Set, Number, Element uint32 }

func (b Binding) String() string {
	if b.Element > 0 {
		return fmt.Sprintf("%d:%d:%d", b.Set, b.Number, b.Element)
	}
	return fmt.Sprintf("%d:%d", b.Set, b.Number)
}

// A Buffer is the memory behind one descriptor.
type Buffer struct {
	Binding
	Data []byte
}

// A Job is one dispatch.
type Job struct {
	Groups  [3]uint32
	Buffers []Buffer // Run overwrites their contents with the results
	Push    []byte
	Repeat  int           // how often to dispatch, from the same inputs; 0 means once
	Timeout time.Duration // for compiling and all dispatches together; 0 means none
	Clang   string        // "" searches PATH
}

// maxGroups leaves the host program room to count past the last workgroup.
const maxGroups = 1 << 62

// check finds what is wrong with a job, whatever the shader.
func (job *Job) check() error {
	x, y, z := uint64(job.Groups[0]), uint64(job.Groups[1]), uint64(job.Groups[2])
	overflow, groups := bits.Mul64(x*y, z)
	if overflow != 0 || groups >= maxGroups {
		return fail(ErrSetup, "%d,%d,%d workgroups are too many", x, y, z)
	}
	given := map[Binding]bool{}
	for _, buffer := range job.sortedBuffers() {
		previous := Binding{buffer.Set, buffer.Number, buffer.Element - 1}
		switch {
		case given[buffer.Binding]:
			return fail(ErrSetup, "buffer %v is given twice", buffer.Binding)
		case buffer.Element > 0 && !given[previous]:
			return fail(ErrUnbound, "buffer %v is given, but %d:%d:%d is not",
				buffer.Binding, previous.Set, previous.Number, previous.Element)
		}
		given[buffer.Binding] = true
	}
	return nil
}

// sortedBuffers lists the buffers as the entry point takes them, with the elements of an array in a row.
func (job *Job) sortedBuffers() []Buffer {
	return slices.SortedFunc(slices.Values(job.Buffers), func(a, b Buffer) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Element, b.Element))
	})
}

// The size of a run. A shader's is given in workgroups, and a kernel's in work-items, as their APIs do.

package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
)

// chosenInvocations is the most that a kernel's workgroup gets if nothing gives its size.
const chosenInvocations = 256

// rangeChoice has the numbers of each flag, or nil if it is not given.
type rangeChoice struct{ groups, global, local, offset []uint64 }

func (c *rangeChoice) addFlags(flags *pflag.FlagSet) {
	add := func(name, usage string, bits int, numbers *[]uint64) {
		flags.Func(name, usage, func(text string) error { return parseSizes(text, bits, numbers) })
	}
	add("groups", "dispatch `X,Y,Z` workgroups (default 1,1,1)", 32, &c.groups)
	add("global", "launch a kernel on `X,Y,Z` work-items", 64, &c.global)
	add("local", "in groups of `X,Y,Z` (default what the kernel requires, or a divisor)", 32, &c.local)
	add("offset", "whose ids start at `X,Y,Z` (default 0,0,0)", 64, &c.offset)
}

// parseSizes reads X, or X,Y, or X,Y,Z. An x may stand for a comma.
func parseSizes(text string, bits int, numbers *[]uint64) error {
	*numbers = nil
	for field := range strings.SplitSeq(strings.ReplaceAll(text, "x", ","), ",") {
		number, err := strconv.ParseUint(strings.TrimSpace(field), 10, bits)
		if err != nil || len(*numbers) == 3 {
			return errors.New("want X,Y,Z, such as 16,1,1")
		}
		*numbers = append(*numbers, number)
	}
	return nil
}

// padded gives three numbers, where what is left out is 1.
func padded(numbers []uint64) [3]uint64 {
	all := [3]uint64{1, 1, 1}
	copy(all[:], numbers)
	return all
}

func narrowed(numbers [3]uint64) [3]uint32 {
	return [3]uint32{uint32(numbers[0]), uint32(numbers[1]), uint32(numbers[2])}
}

// validate finds what is wrong whatever the module.
func (c *rangeChoice) validate() error {
	switch {
	case c.groups != nil && c.global != nil:
		return errors.New("--groups is for a shader and --global for a kernel, so give only one")
	case c.global == nil && (c.local != nil || c.offset != nil):
		return errors.New("--local and --offset need --global")
	case max(len(c.local), len(c.offset)) > len(c.global):
		return errors.New("--local and --offset cannot have more numbers than --global")
	case slices.Contains(c.local, 0):
		return errors.New("--local has a zero")
	}
	return nil
}

// groupSize is the size of a kernel's workgroups, unless it requires another. For a shader it is zeros.
func (c *rangeChoice) groupSize() [3]uint32 {
	switch {
	case c.global == nil:
		return [3]uint32{}
	case c.local != nil:
		return narrowed(padded(c.local))
	}
	var size [3]uint64
	room := uint64(chosenInvocations)
	for k, items := range padded(c.global) {
		size[k] = room
		if k == 2 {
			size[k] = min(room, 64) // what every GPU takes in z
		}
		for items%size[k] != 0 {
			size[k]--
		}
		room /= size[k]
	}
	return narrowed(size)
}

// apply gives a job its workgroups.
func (c *rangeChoice) apply(entry *frontend.EntryPoint, job *runner.Job) error {
	isKernel := entry.Stage == "Kernel"
	switch {
	case isKernel && c.global == nil:
		return fmt.Errorf("%q is a kernel, so it needs --global", entry.Name)
	case !isKernel && c.global != nil:
		return fmt.Errorf("%q is a shader, so it takes --groups, not --global", entry.Name)
	case !isKernel:
		job.Groups = narrowed(padded(c.groups))
		return nil
	}
	size := c.groupSize()
	if required := entry.WorkgroupSize; required != nil {
		if c.local != nil && padded(c.local) != padded(required) {
			return fmt.Errorf("%q requires --local %d,%d,%d", entry.Name, required[0], required[1], required[2])
		}
		size = narrowed(padded(required))
	}
	job.Range = runner.Range{Dimensions: uint32(len(c.global)), GroupSize: size}
	copy(job.Range.Offset[:], c.offset)
	for k, items := range padded(c.global) {
		groups := items / uint64(size[k])
		switch {
		case items%uint64(size[k]) != 0:
			return fmt.Errorf("groups of %d do not divide the %d work-items in %c", size[k], items, "xyz"[k])
		case groups > math.MaxUint32 || job.Range.Offset[k] > math.MaxUint64-items:
			return fmt.Errorf("the %d work-items in %c are too many", items, "xyz"[k])
		}
		job.Groups[k] = uint32(groups)
	}
	return nil
}

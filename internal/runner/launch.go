// This file fills a GPU kernel's arguments from what reflection says of them, as any host program must.
// docs/gpu.md describes each kind, and the record of a failed check.

package runner

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/spv2ir/spv2ir/frontend"
)

// localAlign is the alignment of a kernel's local arguments.
const localAlign = 128

// maxCUDAGroups has the most workgroups that CUDA launches in each dimension.
var maxCUDAGroups = [3]uint32{1<<31 - 1, 1<<16 - 1, 1<<16 - 1}

type launch struct {
	memory
	placedJob
	*frontend.Launch
	ptx, arguments, fault *block
	localBytes            uint64
}

// newLaunch lays out all of host/cuda.c's struct launch, but for the text of the PTX.
func newLaunch(shader Shader, job *Job) (*launch, error) {
	for k, most := range maxCUDAGroups {
		if job.Groups[k] > most {
			return nil, fail(ErrTooLarge, "CUDA launches up to %d workgroups in %c, not %d",
				most, "xyz"[k], job.Groups[k])
		}
	}
	l := &launch{Launch: shader.Launch}
	root := l.add(nil, 0)
	var err error
	l.placedJob, err = l.place(job, blockOnDevice)
	if err != nil {
		return nil, err
	}
	l.ptx, l.arguments = l.add(nil, 0), l.add(nil, 0)
	for _, a := range l.Arguments {
		l.arguments.bytes = append(l.arguments.bytes, make([]byte, a.Offset-l.arguments.size())...)
		err := l.putArgument(a)
		if err != nil {
			return nil, err
		}
	}
	const maxSharedBytes = 48 << 10
	if total := l.SharedBytes + l.localBytes; total > maxSharedBytes {
		return nil, fail(ErrTooLarge, "a workgroup has %d bytes of local memory, and CUDA takes up to %d",
			total, maxSharedBytes)
	}
	size := job.Range.GroupSize
	for k, n := range shader.WorkgroupSize {
		size[k] = uint32(n)
	}
	root.put(l.ptx, l.add([]byte(shader.Symbol+"\x00"), 0), l.arguments, l.arguments.size())
	root.put(job.Groups, size, uint32(l.localBytes))
	return l, nil
}

func (l *launch) putArgument(a frontend.Argument) error {
	first, count := l.buffersOf(a)
	switch a.Kind {
	case "buffer", "buffer-size", "local-size":
		if count == 0 {
			return fail(ErrUnbound, "the shader uses buffer %d:%d, which is not bound", *a.Set, *a.Binding)
		}
		if a.Kind == "buffer" {
			l.arguments.put(l.addressOf(first))
		} else {
			l.arguments.put(l.buffers[first].size())
		}
	case "buffer-array", "address-table":
		if uint64(count) < a.Least {
			return fail(ErrUnbound, "the shader uses the array buffer %d:%d, whose element %d is not bound",
				*a.Set, *a.Binding, count)
		}
		l.arguments.put(l.table(l.buffers[first : first+count]))
	case "buffer-array-count", "address-table-count":
		l.arguments.put(uint64(count))
	case "fault":
		l.fault = l.add(make([]byte, a.Least), blockOnDevice|blockReturned)
		l.arguments.put(l.fault)
	case "push-constants-size":
		l.arguments.put(l.push.size())
	case "push-constants":
		if l.push.size() == 0 {
			return fail(ErrUnbound, "the shader uses push constants, but none are given")
		}
		l.putBytes(l.push, a.Size)
	case "value", "struct":
		l.putBytes(l.buffers[first], a.Size)
	case "local-offset":
		l.arguments.put(uint32(l.localBytes))
		l.localBytes += (l.buffers[first].size() + localAlign - 1) / localAlign * localAlign
	case "global-offset-x", "global-offset-y", "global-offset-z":
		l.arguments.put(l.Range.Offset[a.Kind[len(a.Kind)-1]-'x'])
	case "dimensions":
		l.arguments.put(l.Range.Dimensions)
	default:
		return fail(ErrCompile, "the kernel has an argument of the unknown kind %q", a.Kind)
	}
	return nil
}

// buffersOf returns the run of the job's buffers that an argument is about.
func (l *launch) buffersOf(a frontend.Argument) (first, count int) {
	var binding Binding
	switch {
	case a.Parameter != nil:
		binding = Binding{Kind: Argument, Number: uint32(*a.Parameter)}
	case a.Set != nil:
		binding = Binding{Set: *a.Set, Number: *a.Binding}
	default:
		return 0, len(l.Buffers)
	}
	first = max(l.find(binding), 0)
	for ; l.find(binding) >= 0; binding.Element++ {
		count++
	}
	return first, count
}

// table returns a block of the addresses of some buffers, and then their sizes.
func (l *launch) table(buffers []*block) *block {
	table := l.add(nil, blockOnDevice)
	for _, b := range buffers {
		table.put(b)
	}
	for _, b := range buffers {
		table.put(b.size())
	}
	return table
}

// putBytes passes a block by value, cut or padded to a size.
func (l *launch) putBytes(from *block, size uint64) {
	start := len(l.arguments.bytes)
	l.arguments.bytes = append(l.arguments.bytes, make([]byte, size)...)
	copy(l.arguments.bytes[start:], from.bytes)
	for _, inner := range from.links {
		if uint64(inner.offset)+8 <= size {
			l.arguments.links = append(l.arguments.links, link{start + inner.offset, inner.to})
		}
	}
}

// faultRecord is what the first invocation that fails a check leaves.
type faultRecord struct {
	Message, Region, Element uint32
	_                        uint32
	Invocation               [3]uint64
	Value                    int64
	Limit                    uint64
}

// failedCheck reads the record after a run, and returns the failure that it tells of, if any.
func (l *launch) failedCheck() error {
	if l.fault == nil {
		return nil
	}
	var r faultRecord
	_, err := binary.Decode(l.fault.bytes, binary.LittleEndian, &r)
	switch {
	case err != nil || r.Message == 0:
		return err
	case uint64(r.Message) > uint64(len(l.Messages)) || uint64(r.Region) >= uint64(len(l.Regions)):
		return fail(ErrCrashed, "the shader overwrote the record of its checks")
	}
	region := printf(l.Regions[r.Region], r.Element)
	at := r.Invocation
	return fail(ErrStopped, "%s", printf(l.Messages[r.Message-1], at[0], at[1], at[2], r.Value, r.Limit, region))
}

// printf fills one of reflection's formats, which may leave out the last of its arguments as C allows.
func printf(format string, args ...any) string {
	format = strings.NewReplacer("%%", "%%", "%llu", "%d", "%lld", "%d", "%u", "%d").Replace(format)
	used := strings.Count(format, "%") - 2*strings.Count(format, "%%")
	return fmt.Sprintf(format, args[:min(used, len(args))]...)
}

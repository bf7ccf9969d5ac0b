// The child process knows nothing of buffers or jobs. It gets blocks of bytes, finds room for each, and writes the
// addresses of some into others. So every struct that an entry point takes is laid out here, in Go.

package runner

import (
	"encoding/binary"

	"github.com/spv2ir/spv2ir/internal/runner/data"
)

// A block is one allocation of the child.
type block struct {
	bytes []byte
	flags uint64
	index int // in memory.blocks
	links []link
}

// The flags of a block, as host/protocol.h has them.
const (
	blockReturned = 1 << iota // a run may change it, so it is restored before the next and sent back after the last
	blockOnDevice
)

// A link adds a block's address to the 8 bytes at an offset.
type link struct {
	offset int
	to     *block
}

// memory is all that the child is sent. The first block says what to run.
type memory struct{ blocks []*block }

func (m *memory) add(bytes []byte, flags uint64) *block {
	b := &block{bytes: bytes, flags: flags, index: len(m.blocks)}
	m.blocks = append(m.blocks, b)
	return b
}

// put appends the fields of a C struct, each at a multiple of its size.
// A field is a uint64 or three, anything that is made of 32-bit numbers, or a block for its address, which is null for nil.
func (b *block) put(fields ...any) {
	for _, field := range fields {
		switch field := field.(type) {
		case *block:
			b.align(8)
			if field != nil {
				b.links = append(b.links, link{len(b.bytes), field})
			}
			b.put(uint64(0))
		case uint64, [3]uint64:
			b.align(8)
			b.bytes, _ = binary.Append(b.bytes, binary.NativeEndian, field)
		default:
			b.align(4)
			b.bytes, _ = binary.Append(b.bytes, binary.NativeEndian, field)
		}
	}
}

// align pads the block to a multiple of some bytes.
func (b *block) align(bytes int) {
	b.bytes = append(b.bytes, make([]byte, (bytes-len(b.bytes)%bytes)%bytes)...)
}

func (b *block) size() uint64 { return uint64(len(b.bytes)) }

// A placedJob is a job whose data have their blocks.
type placedJob struct {
	*Job
	buffers []*block // one for each of Job.Buffers
	push    *block
}

// place gives each buffer a block, and links the addresses in the job's data.
func (m *memory) place(job *Job, flags uint64) (placedJob, error) {
	p := placedJob{Job: job, push: m.add(job.Push.Bytes, 0)}
	for _, buffer := range job.Buffers {
		p.buffers = append(p.buffers, m.add(buffer.Bytes, flags|blockReturned))
	}
	for i, buffer := range job.Buffers {
		err := p.linkAddresses(p.buffers[i], buffer.Addresses)
		if err != nil {
			return placedJob{}, err
		}
	}
	return p, p.linkAddresses(p.push, job.Push.Addresses)
}

func (p placedJob) linkAddresses(in *block, addresses []data.Address) error {
	for _, address := range addresses {
		binding, err := ParseBinding(address.Of)
		i := p.find(binding)
		if err != nil || i < 0 || p.Buffers[i].IsLocal {
			return fail(ErrUnbound, "addr:%s names no buffer that is given", address.Of)
		}
		in.links = append(in.links, link{address.Offset, p.buffers[i]})
	}
	return nil
}

// addressOf returns the block of buffer i, or nil for a kernel's argument of no bytes, which is a null pointer.
func (p placedJob) addressOf(i int) *block {
	if p.Buffers[i].Kind == Argument && p.buffers[i].size() == 0 {
		return nil
	}
	return p.buffers[i]
}

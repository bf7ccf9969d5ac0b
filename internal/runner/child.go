// The conversation with the child process, whose other end is host/protocol.h.
//
// Every number is 64 bits wide, in the machine's byte order.
//
//	greeting: one number, once the child has loaded what it needs
//	request: threads, runs, whether to report progress, count of blocks; for each: flags, size, bytes;
//	         count of links; for each: block, offset, the block whose address to add there
//	reply:   the nanoseconds of each run, between reports of progress; then the bytes of each block that is returned

package runner

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// failureByStatus has the exit statuses of protocol.h.
var failureByStatus = map[int]error{
	100: ErrSetup, 101: ErrUnbound, 102: ErrStopped, 103: ErrTooLarge, 104: ErrCrashed, 105: ErrCompile,
}

type child struct {
	process *exec.Cmd
	request io.WriteCloser // It stays open until the child has ended, as that ends when it closes.
	reply   io.Reader
	message bytes.Buffer
	printed chan []byte // It gets what the shader printed, once the child has ended.
}

// startChild starts a program with some arguments, and returns its greeting.
func startChild(ctx context.Context, command ...string) (*child, uint64, error) {
	// The child stays in our process group, so that Ctrl-Z stops it with us.
	c := &child{process: exec.CommandContext(ctx, command[0], command[1:]...), printed: make(chan []byte, 1)}
	c.process.Stderr = &c.message
	ourEnd, childsEnd, err := os.Pipe()
	if err != nil {
		return nil, 0, fail(ErrSetup, "cannot start the compiled shader: %v", err)
	}
	defer func() { _ = childsEnd.Close() }()
	c.process.ExtraFiles = []*os.File{childsEnd}
	go func() {
		c.printed <- readPrinted(ourEnd)
		_ = ourEnd.Close()
	}()

	var requestErr, replyErr error
	c.request, requestErr = c.process.StdinPipe()
	c.reply, replyErr = c.process.StdoutPipe()
	err = cmp.Or(requestErr, replyErr, c.process.Start())
	if err != nil {
		return nil, 0, fail(ErrSetup, "cannot start the compiled shader (TMPDIR chooses its folder): %v", err)
	}
	greeting, err := c.readNumber()
	if err != nil {
		return nil, 0, c.finish(ctx, err)
	}
	return c, greeting, nil
}

// exchange has the child run a job some times, fills the blocks with the results, and returns the median time.
func (c *child) exchange(m *memory, job *Job) (time.Duration, error) {
	const isProgress = 1 << 63
	runs := max(job.Repeat, 1)
	err := c.writeRequest(m, runs, job.Progress != nil)
	if err != nil {
		return 0, err
	}
	var times []time.Duration
	for len(times) < runs {
		number, err := c.readNumber()
		switch {
		case err != nil:
			return 0, err
		case number&isProgress == 0:
			times = append(times, time.Duration(number))
		case job.Progress != nil:
			job.Progress(float64(number&^isProgress) / 1000)
		}
	}
	for _, b := range m.blocks {
		if b.flags&blockReturned == 0 {
			continue
		}
		_, err := io.ReadFull(c.reply, b.bytes)
		if err != nil {
			return 0, err
		}
	}
	slices.Sort(times)
	return (times[(runs-1)/2] + times[runs/2]) / 2, nil
}

func (c *child) readNumber() (number uint64, err error) {
	err = binary.Read(c.reply, binary.NativeEndian, &number)
	return number, err
}

func (c *child) writeRequest(m *memory, runs int, progress bool) error {
	w := bufio.NewWriter(c.request) // It keeps the first error for Flush.
	putNumbers := func(numbers ...uint64) { _ = binary.Write(w, binary.NativeEndian, numbers) }
	putNumbers(uint64(runtime.GOMAXPROCS(0)), uint64(runs))
	if progress {
		putNumbers(1)
	} else {
		putNumbers(0)
	}
	putNumbers(uint64(len(m.blocks)))
	var links []uint64
	for _, b := range m.blocks {
		putNumbers(b.flags, b.size())
		_, _ = w.Write(b.bytes)
		for _, l := range b.links {
			links = append(links, uint64(b.index), uint64(l.offset), uint64(l.to.index))
		}
	}
	putNumbers(uint64(len(links) / 3))
	putNumbers(links...)
	return w.Flush()
}

// abandon ends a child that has not been sent its request.
func (c *child) abandon() {
	_ = c.request.Close()
	_ = c.process.Wait()
}

// finish waits for the child to end, and explains a conversation that broke off.
func (c *child) finish(ctx context.Context, talkErr error) error {
	err := cmp.Or(c.process.Wait(), talkErr)
	if err == nil {
		return nil
	}
	kind, explained := failureByStatus[c.process.ProcessState.ExitCode()]
	if explained {
		return fail(kind, "%s", &c.message)
	}
	if wasInterrupted(c.process.ProcessState) {
		// Ctrl-C reaches both processes, and the child may be the first to act on it. That is no crash.
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	return fail(ErrCrashed, "the shader crashed (%v)", err)
}

func wasInterrupted(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	status, known := state.Sys().(syscall.WaitStatus)
	interrupts := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
	return known && slices.Contains(interrupts, status.Signal())
}

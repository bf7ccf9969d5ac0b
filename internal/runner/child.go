// The conversation with the child process, whose other end is host/host.c.
//
// Every number is 64 bits wide, in the machine's byte order, and bytes follow their count.
//
//	request: threads, runs, groups in x, y and z, push constants, count of buffers; for each: set, binding, bytes
//	reply:   the nanoseconds of each run; then the contents of each buffer, with no count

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

// failureByStatus has the exit statuses of host.c.
var failureByStatus = map[int]error{100: ErrSetup, 101: ErrUnbound, 102: ErrStopped, 103: ErrTooLarge}

// execute runs a compiled shader, and returns the median time of a dispatch.
// It calls started once the program's file is no longer needed.
func execute(ctx context.Context, program string, job *Job, started func()) (time.Duration, error) {
	// The child stays in our process group, so that Ctrl-Z stops it with us.
	child := exec.CommandContext(ctx, program)
	var message bytes.Buffer
	child.Stderr = &message
	request, requestErr := child.StdinPipe() // It stays open until Wait, as the child ends when it closes.
	reply, replyErr := child.StdoutPipe()
	err := cmp.Or(requestErr, replyErr, child.Start())
	if err != nil {
		return 0, fail(ErrSetup, "cannot start the compiled shader (TMPDIR chooses its folder): %v", err)
	}
	started()

	median, talkErr := converse(request, reply, job)
	err = cmp.Or(child.Wait(), talkErr)
	if err == nil {
		return median, nil
	}
	kind, explained := failureByStatus[child.ProcessState.ExitCode()]
	if explained {
		return 0, fail(kind, "%s", &message)
	}
	if wasInterrupted(child.ProcessState) {
		// Ctrl-C reaches both processes, and the child may be the first to act on it. That is no crash.
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	return 0, fail(ErrCrashed, "the shader crashed (%v)", err)
}

func wasInterrupted(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	status, known := state.Sys().(syscall.WaitStatus)
	interrupts := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
	return known && slices.Contains(interrupts, status.Signal())
}

func converse(request io.Writer, reply io.Reader, job *Job) (time.Duration, error) {
	runs := max(job.Repeat, 1)
	buffers := job.sortedBuffers()
	err := writeRequest(request, job, runs, buffers)
	if err != nil {
		return 0, err
	}
	return readReply(reply, runs, buffers)
}

func writeRequest(to io.Writer, job *Job, runs int, buffers []Buffer) error {
	w := bufio.NewWriter(to) // It keeps the first error for Flush.
	putNumbers := func(numbers ...uint64) { _ = binary.Write(w, binary.NativeEndian, numbers) }
	putBytes := func(data []byte) {
		putNumbers(uint64(len(data)))
		_, _ = w.Write(data)
	}
	putNumbers(uint64(runtime.GOMAXPROCS(0)), uint64(runs))
	putNumbers(uint64(job.Groups[0]), uint64(job.Groups[1]), uint64(job.Groups[2]))
	putBytes(job.Push)
	putNumbers(uint64(len(buffers)))
	for _, buffer := range buffers {
		putNumbers(uint64(buffer.Set), uint64(buffer.Number))
		putBytes(buffer.Data)
	}
	return w.Flush()
}

// readReply fills the buffers with the results, and returns the median time.
func readReply(from io.Reader, runs int, buffers []Buffer) (time.Duration, error) {
	var times []time.Duration
	for range runs {
		var nanoseconds int64
		err := binary.Read(from, binary.NativeEndian, &nanoseconds)
		if err != nil {
			return 0, err
		}
		times = append(times, time.Duration(nanoseconds))
	}
	for _, buffer := range buffers {
		_, err := io.ReadFull(from, buffer.Data)
		if err != nil {
			return 0, err
		}
	}
	slices.Sort(times)
	return (times[(runs-1)/2] + times[runs/2]) / 2, nil
}

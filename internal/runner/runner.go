// Package runner compiles the CPU target's IR with clang and executes it in a child process.
package runner

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// The kinds of failure. Every error of this package about a run matches one under errors.Is.
var (
	ErrSetup   = errors.New("the run is not set up")     // no clang, or a job that cannot be
	ErrUnbound = errors.New("a resource is not bound")   // found before anything runs
	ErrStopped = errors.New("the shader did not finish") // out of bounds, or out of time
	ErrCrashed = errors.New("the shader crashed")
	ErrCompile = errors.New("clang did not take the IR") // a bug in the CPU target
)

type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

func fail(kind error, format string, args ...any) error {
	return &failure{kind, fmt.Sprintf(format, args...)}
}

// statusUnbound is what spv2ir_dispatch returns for a missing resource.
const statusUnbound = 1

// A Buffer is the memory behind one descriptor.
type Buffer struct {
	Binding
	Data []byte
}

// A Job is one dispatch.
type Job struct {
	Groups  [3]uint32
	Buffers []Buffer // Run replaces their contents with the results
	Push    []byte
	Repeat  int           // how often to dispatch, from the same inputs; 0 means once
	Timeout time.Duration // for compiling and all dispatches together; 0 means none
	Clang   string        // "" searches PATH
}

// Times tells how long a run took.
type Times struct {
	Compile  time.Duration
	Dispatch time.Duration // the median
}

// Run compiles ir and runs job. However it ends, it leaves no file and no process.
func Run(ctx context.Context, ir []byte, job *Job) (Times, error) {
	buffers, err := job.ordered()
	if err != nil {
		return Times{}, err
	}
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Timeout)
		defer cancel()
	}
	dir, err := os.MkdirTemp("", "spv2ir-")
	if err != nil {
		return Times{}, fail(ErrSetup, "cannot make a temporary folder: %v", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	var times Times
	start, phase := time.Now(), "compiling"
	program, err := compile(ctx, job.Clang, dir, ir)
	if err == nil {
		times.Compile, phase = time.Since(start), "running"
		times.Dispatch, err = execute(ctx, program, job, buffers)
	}
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = fail(ErrStopped, "timed out after %v while %s the shader", job.Timeout, phase)
	case err != nil && ctx.Err() != nil:
		err = fail(ErrStopped, "interrupted while %s the shader", phase)
	}
	return times, err
}

// ordered checks the job, and lists its buffers as the entry point takes them: the elements of an array in a row.
func (job *Job) ordered() ([]*Buffer, error) {
	if high, low := bits.Mul64(uint64(job.Groups[0])*uint64(job.Groups[1]), uint64(job.Groups[2])); high != 0 || low >= 1<<62 {
		return nil, fail(ErrSetup, "%d,%d,%d workgroups are too many", job.Groups[0], job.Groups[1], job.Groups[2])
	}
	list := make([]*Buffer, len(job.Buffers))
	for i := range list {
		list[i] = &job.Buffers[i]
	}
	slices.SortFunc(list, func(a, b *Buffer) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Element, b.Element))
	})
	for i, b := range list {
		if i > 0 && list[i-1].Binding == b.Binding {
			return nil, fail(ErrSetup, "buffer %v is given twice", b.Binding)
		}
		before := Binding{b.Set, b.Number, b.Element - 1}
		if b.Element > 0 && (i == 0 || list[i-1].Binding != before) {
			return nil, fail(ErrUnbound, "buffer %v is given, but %d:%d:%d is not", b.Binding, b.Set, b.Number, before.Element)
		}
	}
	return list, nil
}

func execute(ctx context.Context, program string, job *Job, buffers []*Buffer) (time.Duration, error) {
	var stderr bytes.Buffer
	cmd := command(ctx, program)
	cmd.Stderr = &stderr
	request, inErr := cmd.StdinPipe() // stays open until Wait: the child ends when it closes
	reply, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return 0, fail(ErrSetup, "cannot start the compiled shader (TMPDIR chooses its folder): %v", err)
	}
	_ = os.RemoveAll(filepath.Dir(program)) // now, so that not even our SIGKILL leaves it
	runs := max(job.Repeat, 1)
	var median time.Duration
	talkErr := writeRequest(request, job, runs, buffers)
	if talkErr == nil {
		median, talkErr = readReply(reply, runs, buffers)
	}
	var exit *exec.ExitError
	switch err := cmd.Wait(); {
	case errors.As(err, &exit) && exit.ExitCode() == statusUnbound:
		return 0, fail(ErrUnbound, "%s", &stderr)
	case exit != nil && exit.Exited():
		return 0, fail(ErrStopped, "%s", &stderr)
	case err != nil || talkErr != nil:
		return 0, fail(ErrCrashed, "the shader crashed (%v)", cmp.Or(err, talkErr))
	}
	return median, nil
}

func writeRequest(to io.Writer, job *Job, runs int, buffers []*Buffer) error {
	w := bufio.NewWriter(to) // keeps the first error for Flush
	put := func(data []byte, numbers ...uint64) {
		_ = binary.Write(w, binary.NativeEndian, numbers)
		_, _ = w.Write(data)
	}
	put(nil, uint64(runtime.GOMAXPROCS(0)), uint64(runs), uint64(job.Groups[0]), uint64(job.Groups[1]), uint64(job.Groups[2]))
	put(job.Push, uint64(len(job.Push)))
	put(nil, uint64(len(buffers)))
	for _, b := range buffers {
		put(b.Data, uint64(b.Set), uint64(b.Number), uint64(len(b.Data)))
	}
	return w.Flush()
}

func readReply(from io.Reader, runs int, buffers []*Buffer) (time.Duration, error) {
	var times []time.Duration
	for range runs {
		var took int64
		if err := binary.Read(from, binary.NativeEndian, &took); err != nil {
			return 0, err
		}
		times = append(times, time.Duration(took))
	}
	for _, b := range buffers {
		if _, err := io.ReadFull(from, b.Data); err != nil {
			return 0, err
		}
	}
	slices.Sort(times)
	return (times[(runs-1)/2] + times[runs/2]) / 2, nil
}

// Package runner compiles a target's IR with clang and executes it in a child process.
//
// The child is a small C program from the folder host. It is sent the job's memory, runs the shader on it, and sends
// it back. A shader that crashes or never ends therefore takes only the child with it. cpu.go and cuda.go each
// have the steps for one target.
package runner

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"time"
)

// Times tells how long a run took.
type Times struct {
	Compile  time.Duration
	Dispatch time.Duration // the median
}

// Run compiles a shader and runs a job. However it ends, it leaves no file and no process.
func Run(ctx context.Context, shader Shader, job *Job) (Times, error) {
	err := job.check(shader)
	if err != nil {
		return Times{}, err
	}
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Timeout)
		defer cancel()
	}
	w, err := newWorkshop(job.Clang)
	if err != nil {
		return Times{}, err
	}
	defer w.remove()

	run := runOnCPU
	if shader.Launch != nil {
		run = runOnCUDA
	}
	times, err := run(ctx, w, shader, job)
	if err != nil {
		return Times{}, explain(ctx, err, job, times)
	}
	return times, nil
}

// numberedBuffer is how a check names a buffer that it found by its address.
var numberedBuffer = regexp.MustCompile(`buffer #(\d+)`)

// explain puts a failure in the user's terms. If the context has ended, that is why a process was killed.
func explain(ctx context.Context, err error, job *Job, times Times) error {
	phase := "running"
	if times.Compile == 0 {
		phase = "compiling"
	}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fail(ErrStopped, "timed out after %v while %s the shader", job.Timeout, phase)
	case ctx.Err() != nil:
		return fail(ErrStopped, "interrupted while %s the shader", phase)
	case !errors.Is(err, ErrStopped):
		return err
	}
	return fail(ErrStopped, "%s", numberedBuffer.ReplaceAllStringFunc(err.Error(), func(text string) string {
		i, _ := strconv.Atoi(numberedBuffer.FindStringSubmatch(text)[1])
		if i >= len(job.Buffers) {
			return text
		}
		return job.Buffers[i].String()
	}))
}

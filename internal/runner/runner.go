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

// Run compiles shaders and runs a job. However it ends, it leaves no file and no process.
// A dispatch has one shader. A draw has a fragment shader, after a vertex shader if there is one.
func Run(ctx context.Context, shaders []Shader, job *Job) (Times, error) {
	err := job.check(shaders[0])
	if err != nil {
		return Times{}, err
	}
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Timeout)
		defer cancel()
	}
	w, err := newWorkshop(job)
	if err != nil {
		return Times{}, err
	}
	defer w.remove()

	run := runOnCPU
	if shaders[0].Launch != nil {
		run = runOnCUDA
	}
	times, err := run(ctx, w, shaders, job)
	if err != nil {
		return Times{}, explain(ctx, err, job, times)
	}
	return times, nil
}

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
	// A check names a buffer that it found by its address only by its place in the job.
	numberedBuffer := regexp.MustCompile(`buffer #(\d+)`)
	return fail(ErrStopped, "%s", numberedBuffer.ReplaceAllStringFunc(err.Error(), func(text string) string {
		i, _ := strconv.Atoi(numberedBuffer.FindStringSubmatch(text)[1])
		if i >= len(job.Buffers) {
			return text
		}
		return job.Buffers[i].String()
	}))
}

// Package runner compiles the cpu target's IR with clang and executes it in a child process.
//
// A run has two steps. clang.go links the IR with the host program, host/host.c, in a temporary folder.
// child.go starts that program, sends it the job and reads the results back. A shader that crashes
// or never ends therefore takes only the child with it.
package runner

import (
	"context"
	"errors"
	"os"
	"time"
)

// Times tells how long a run took.
type Times struct {
	Compile  time.Duration
	Dispatch time.Duration // the median
}

// Run compiles ir and runs job. However it ends, it leaves no file and no process.
func Run(ctx context.Context, ir []byte, job *Job) (Times, error) {
	err := job.check()
	if err != nil {
		return Times{}, err
	}
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Timeout)
		defer cancel()
	}
	folder, err := os.MkdirTemp("", "spv2ir-")
	if err != nil {
		return Times{}, temporaryFolderFailure(err)
	}
	removeFolder := func() { _ = os.RemoveAll(folder) }
	defer removeFolder()

	start := time.Now()
	program, err := compile(ctx, job.Clang, folder, ir)
	if err != nil {
		return Times{}, blameContext(ctx, err, job, "compiling")
	}
	times := Times{Compile: time.Since(start)}

	// The folder goes as soon as the program has started, so that not even a SIGKILL leaves it.
	times.Dispatch, err = execute(ctx, program, job, removeFolder)
	if err != nil {
		return Times{}, blameContext(ctx, err, job, "running")
	}
	return times, nil
}

// blameContext replaces the error of a process that was killed because the context ended.
func blameContext(ctx context.Context, err error, job *Job, phase string) error {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fail(ErrStopped, "timed out after %v while %s the shader", job.Timeout, phase)
	case ctx.Err() != nil:
		return fail(ErrStopped, "interrupted while %s the shader", phase)
	}
	return err
}

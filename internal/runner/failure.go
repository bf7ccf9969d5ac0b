// The ways in which a run fails. The command chooses its exit status by the kind.

package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// The kinds of failure. Every error of Run matches one under errors.Is.
var (
	ErrSetup    = errors.New("the run is not set up")     // no clang, no room, or a job that makes no sense
	ErrUnbound  = errors.New("a resource is not bound")   // found before anything runs
	ErrTooLarge = errors.New("the job passes a limit")    // also found before anything runs
	ErrStopped  = errors.New("the shader did not finish") // out of bounds, or out of time
	ErrCrashed  = errors.New("the shader crashed")
	ErrCompile  = errors.New("clang did not take the IR") // a bug in a target
)

// failure is an error of some kind, whose message does not repeat the kind's.
type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

func fail(kind error, format string, args ...any) error {
	return &failure{kind, fmt.Sprintf(format, args...)}
}

// temporaryFolderFailure explains why a file could not be made in the temporary folder.
func temporaryFolderFailure(err error) error {
	pathErr, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath {
		err = pathErr.Err
	}
	problem := "cannot be written"
	if lackOfRoom(err.Error()) != nil {
		problem = "is full"
	}
	return fail(ErrSetup, "the temporary folder %q %s (%v); TMPDIR chooses another", os.TempDir(), problem, err)
}

// lackOfRoom returns the error about a full disk that a message mentions, or nil.
// It goes by the words, because they are all that clang and the linker pass on.
func lackOfRoom(message string) error {
	message = strings.ToLower(message)
	switch {
	case strings.Contains(message, "no space left on device"):
		return syscall.ENOSPC
	case strings.Contains(message, "quota exceeded"):
		return syscall.EDQUOT
	}
	return nil
}

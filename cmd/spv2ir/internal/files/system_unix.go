//go:build unix

// A batch opens thousands of small files, and package os spends more system calls on each than the work needs:
// it offers the file to the poller, and looks at the target of a rename first. So these go to the system directly.

package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// descriptor is an open file.
type descriptor int

// uninterrupted repeats a system call that a signal has cut short.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		n, err := call()
		if !errors.Is(err, syscall.EINTR) {
			return max(n, 0), err
		}
	}
}

func openFile(path string, flags int, mode fs.FileMode) (descriptor, error) {
	open := func() (int, error) { return syscall.Open(path, flags|syscall.O_CLOEXEC, uint32(mode)) }
	number, err := uninterrupted(open)
	return descriptor(number), err
}

func (d descriptor) Read(data []byte) (int, error) {
	n, err := uninterrupted(func() (int, error) { return syscall.Read(int(d), data[:min(len(data), maxTransfer)]) })
	if n == 0 && err == nil && len(data) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (d descriptor) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		rest := data[written:min(len(data), written+maxTransfer)]
		var n int
		n, err = uninterrupted(func() (int, error) { return syscall.Write(int(d), rest) })
		if n == 0 && err == nil {
			err = io.ErrShortWrite
		}
		written += n
	}
	return written, err
}

// maxTransfer is below the most that macOS reads or writes at once.
const maxTransfer = 1 << 30

func (d descriptor) Chmod(mode fs.FileMode) error { return syscall.Fchmod(int(d), uint32(mode)) }

func (d descriptor) Close() error { return syscall.Close(int(d)) }

// sizeOf returns 0 if the size is not known.
func sizeOf(d descriptor) int64 {
	var status syscall.Stat_t
	_ = syscall.Fstat(int(d), &status)
	return status.Size
}

func rename(from, to string) error {
	_, err := uninterrupted(func() (int, error) { return 0, syscall.Rename(from, to) })
	return err
}

// shareDescriptor gives a file that writes where the descriptor would. Opening /dev/fd/N would start at offset 0.
// It is an os.File, which can wait on a descriptor that its owner has made non-blocking.
func shareDescriptor(number int) (*os.File, error) {
	duplicate, err := syscall.Dup(number)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicate), "descriptor"), nil
}

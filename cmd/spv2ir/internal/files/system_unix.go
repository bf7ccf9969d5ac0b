//go:build unix

package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// openFile is os.OpenFile without the five system calls in which that offers each file to the poller.
func openFile(path string, flags int, mode fs.FileMode) (*os.File, error) {
	for {
		descriptor, err := syscall.Open(path, flags|syscall.O_CLOEXEC, uint32(mode))
		if err == nil {
			return os.NewFile(uintptr(descriptor), path), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, err
		}
	}
}

// shareDescriptor gives a file that writes where the descriptor would. Opening /dev/fd/N would start at offset 0.
func shareDescriptor(descriptor int) (*os.File, error) {
	duplicate, err := syscall.Dup(descriptor)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicate), "descriptor"), nil
}

//go:build !unix

package files

import (
	"errors"
	"os"
)

// descriptor is an open file.
type descriptor = *os.File

var openFile, rename = os.OpenFile, os.Rename

// sizeOf returns 0 if the size is not known.
func sizeOf(file descriptor) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// shareDescriptor is never reached on a system that has no /dev/fd.
func shareDescriptor(int) (*os.File, error) { return nil, errors.ErrUnsupported }

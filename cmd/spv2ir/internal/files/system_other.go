//go:build !unix

package files

import (
	"errors"
	"os"
)

var openFile = os.OpenFile

// shareDescriptor is never reached on a system that has no /dev/fd.
func shareDescriptor(int) (*os.File, error) { return nil, errors.ErrUnsupported }

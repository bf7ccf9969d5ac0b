//go:build linux || darwin || freebsd || netbsd || dragonfly

package terminal

import (
	"os"
	"syscall"
	"unsafe"
)

// isTerminal asks for the window's size, the one request to a terminal that all these systems name alike.
func isTerminal(file *os.File) bool {
	var size [4]uint16
	_, _, failure := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), syscall.TIOCGWINSZ, uintptr(unsafe.Pointer(&size)))
	return failure == 0
}

//go:build !(linux || darwin || freebsd || netbsd || dragonfly || windows)

package terminal

import "os"

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

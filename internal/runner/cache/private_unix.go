//go:build unix

package cache

import (
	"io/fs"
	"os"
	"syscall"
)

func isPrivate(folder fs.FileInfo) bool {
	status, known := folder.Sys().(*syscall.Stat_t)
	return known && int(status.Uid) == os.Geteuid() && folder.Mode().Perm()&0o077 == 0
}

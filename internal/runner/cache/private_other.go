//go:build !unix

package cache

import "io/fs"

// isPrivate cannot tell here, where no shader runs either.
func isPrivate(fs.FileInfo) bool { return false }

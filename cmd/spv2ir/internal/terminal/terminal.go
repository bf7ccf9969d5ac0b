// Package terminal tells a terminal from other streams. A file's mode cannot: /dev/null is a character device too.
package terminal

import "os"

// Is reports whether a reader or a writer is a terminal.
func Is(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && isTerminal(file)
}

// Linux can write a file that has no name yet. That changes the folder once, where a temporary name changes it three
// times, and nothing is left to tidy however the process ends.

package files

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"unsafe"
)

// createWhole writes a file that does not exist yet. If it cannot, it leaves nothing, and the usual way will do or say why.
func createWhole(content Content) (done bool) {
	const unnamed = 0x400000 | syscall.O_DIRECTORY // O_TMPFILE
	folder, _ := filepath.Split(content.To.path)
	file, err := openFile(cmp.Or(folder, "."), os.O_WRONLY|unnamed, 0o666)
	if err != nil {
		return false
	}
	_, err = content.Data.WriteTo(file)
	named := err == nil && link("/proc/self/fd/"+strconv.Itoa(int(file)), content.To.path)
	if file.Close() != nil && named {
		_ = os.Remove(content.To.path)
		return false
	}
	return named
}

// link gives a name to the file that a link leads to.
func link(from, to string) (done bool) {
	const followLink = 0x400 // AT_SYMLINK_FOLLOW
	currentFolder := -100    // AT_FDCWD
	source, sourceErr := syscall.BytePtrFromString(from)
	target, targetErr := syscall.BytePtrFromString(to)
	if sourceErr != nil || targetErr != nil {
		return false
	}
	_, _, failure := syscall.Syscall6(syscall.SYS_LINKAT, uintptr(currentFolder), uintptr(unsafe.Pointer(source)),
		uintptr(currentFolder), uintptr(unsafe.Pointer(target)), followLink, 0)
	return failure == 0
}

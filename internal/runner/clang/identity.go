package clang

// What clang's output depends on, besides its arguments and its sources.

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Locate returns the absolute path of a program that is named as on a command line, or else the name as it is.
func Locate(name string) string {
	found, err := exec.LookPath(name)
	if err != nil {
		return name
	}
	absolute, err := filepath.Abs(found)
	if err != nil {
		return name
	}
	return absolute
}

// Identity returns something that changes when a program or a file is replaced.
func Identity(name string) []byte {
	path := Locate(name)
	info, err := os.Stat(path)
	if err != nil {
		return []byte(path)
	}
	return fmt.Appendf(nil, "%q %d %d", path, info.Size(), info.ModTime().UnixNano())
}

// Surroundings returns the variables that clang reads, and what processor this is.
// Machines may share a home folder, and code for one of them could fail on another.
func Surroundings() []byte {
	text := fmt.Appendln(nil, runtime.GOOS, runtime.GOARCH, processor())
	for _, name := range []string{"CCC_OVERRIDE_OPTIONS", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "SDKROOT"} {
		text = fmt.Appendf(text, "%q\n", os.Getenv(name))
	}
	return text
}

// processor returns the kind and the features of the first core, or where Linux does not say, the machine's name.
func processor() string {
	file, err := os.Open("/proc/cpuinfo")
	if err != nil {
		name, _ := os.Hostname()
		return name
	}
	defer func() { _ = file.Close() }()
	var kept []string
	lines := bufio.NewScanner(file)
	for lines.Scan() && lines.Text() != "" {
		name, _, _ := strings.Cut(lines.Text(), ":")
		if slices.Contains([]string{"vendor_id", "cpu family", "model", "flags", "Features", "CPU part"},
			strings.TrimSpace(name)) {
			kept = append(kept, lines.Text())
		}
	}
	return strings.Join(kept, "\n")
}

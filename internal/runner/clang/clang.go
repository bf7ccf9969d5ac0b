// Package clang finds the versions of clang that are installed.
package clang

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
)

// The versions to look for. Older ones cannot read the IR.
const Oldest, newest = 19, 30

// OnPath lists the compilers on PATH, in the order to try them.
func OnPath() []string {
	names := []string{"clang"}
	for version := newest; version >= Oldest; version-- {
		names = append(names, "clang-"+strconv.Itoa(version))
	}
	var found []string
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			found = append(found, path)
		}
	}
	return found
}

// Version returns the major version that a clang tells, or 0.
func Version(ctx context.Context, path string) int {
	output, _ := Command(ctx, path, "-dumpversion").Output()
	major, _, _ := strings.Cut(strings.TrimSpace(string(output)), ".")
	version, _ := strconv.Atoi(major)
	return version
}

//go:build unix

package files

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// describe searches a folder for modules, and gives a line to each thing that it finds.
func describe(set *Set, folder string) []string {
	var lines []string
	for _, found := range set.Search(folder, func(name string) bool { return strings.HasSuffix(name, ".spv") }) {
		line := found.Path + " as " + found.Inside
		if found.Err != nil {
			line += ": " + found.Err.Error()
		}
		lines = append(lines, line)
	}
	return lines
}

func TestSearchFollowsLinksAndEntersEachFolderOnce(t *testing.T) {
	set := newSet(t, tree{
		"in/real/a.spv": "", "in/notes.txt": "", "other/deep/b.spv": "",
		"in/alias":       "-> real",
		"in/file.spv":    "-> real/a.spv",
		"in/linked":      "-> ../other",
		"in/linked-deep": "-> ../other/deep",
		"in/real/cycle":  "-> ..",
		"in/loop":        "-> loop",
		"other/back":     "-> ../in",
	})
	assert.Equal(t, []string{
		"in/file.spv as file.spv",
		"in/real/a.spv as real/a.spv",
		"in/linked/deep/b.spv as linked/deep/b.spv",
	}, describe(set, "in/"))
}

func TestSearchKeepsTheMeaningOfDotsAfterALink(t *testing.T) {
	set := newSet(t, tree{"a/b/c.spv": "", "deep": "-> a/b"})
	assert.Equal(t, []string{"deep/../b/c.spv as b/c.spv"}, describe(set, "deep/.."))
}

func TestSearchReportsWhatItCannotRead(t *testing.T) {
	set := newSet(t, tree{"astray.spv": "-> absent", "astray": "-> absent", "linked.spv": "-> fifo"})
	require.NoError(t, syscall.Mkfifo("fifo", 0o666))
	require.NoError(t, syscall.Mkfifo("pipe.spv", 0o666))
	assert.Equal(t, []string{
		"astray.spv as astray.spv: cannot read it: no such file or directory",
		"linked.spv as linked.spv: it is not a regular file, so it is read only when it is named",
		"pipe.spv as pipe.spv: it is not a regular file, so it is read only when it is named",
	}, describe(set, "."))
}

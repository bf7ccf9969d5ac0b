//go:build unix

package files

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// linked has many ways to reach a/b/old, which exists, and a/b/new, which does not.
var linked = tree{
	"a/b/old": "text", "deep": "-> a/b",
	"to-old": "-> deep/old", "a/to-to-old": "-> ../to-old",
	"to-new": "-> deep/new", "a/to-to-new": "-> ../to-new",
}

func spellingsOf(base string) []string {
	var spellings []string
	for _, prefix := range []string{"a/b/", "./a//b/", "deep/", "deep/../b/", "to-", "a/to-to-"} {
		spellings = append(spellings, prefix+base)
	}
	return spellings
}

func TestNoSpellingHidesAnInputOrAnotherOutput(t *testing.T) {
	for _, base := range []string{"old", "new"} {
		for _, spelling := range spellingsOf(base) {
			t.Run(spelling, func(t *testing.T) {
				set := newSet(t, linked)
				absolute, err := filepath.Abs("a/b/" + base)
				require.NoError(t, err)
				require.NoError(t, set.AddInput(absolute))
				_, err = set.Claim(spelling, "-o")
				assert.ErrorContains(t, err, "would overwrite an input")

				set = NewSet(set.guard, nil, nil, nil)
				_, err = set.Claim(spelling, "the first")
				require.NoError(t, err)
				_, err = set.Claim(absolute, "the second")
				assert.ErrorContains(t, err, "would overwrite that of the first")
			})
		}
	}
}

func TestAnInputIsKnownThroughAHardLinkAndOnStandardInput(t *testing.T) {
	set := newSet(t, tree{"module": "text", "piped": "text", "alike": "text"})
	require.NoError(t, os.Link("module", "twin"))
	set.stdin = open(t, "piped", os.O_RDONLY)
	require.NoError(t, set.AddInput("module"))
	require.NoError(t, set.AddInput(Standard))
	for _, name := range []string{"twin", "piped"} {
		_, err := set.Claim(name, "-o")
		assert.ErrorContains(t, err, "would overwrite an input", name)
	}
	_, err := set.Claim("alike", "-o")
	assert.NoError(t, err)
}

func TestStandardOutputMayBeRedirectedToNoOtherFileOfTheRun(t *testing.T) {
	redirected := func() *Set {
		set := newSet(t, tree{"log": "earlier"})
		set.stdout = open(t, "log", os.O_WRONLY|os.O_APPEND)
		return set
	}
	set := redirected()
	require.NoError(t, set.AddInput("log"))
	_, err := set.Claim(Standard, "-o")
	assert.ErrorContains(t, err, "would overwrite an input")

	for _, names := range [][2]string{{"log", Standard}, {Standard, "log"}} {
		set := redirected()
		content(t, set, names[0], "")
		_, err := set.Claim(names[1], "the second")
		assert.ErrorContains(t, err, "would overwrite that of "+names[0])
	}
}

func TestOutputsMayShareADeviceButNotAFIFO(t *testing.T) {
	set := newSet(t, nil)
	content(t, set, os.DevNull, "")
	assert.True(t, content(t, set, os.DevNull, "").To.isStream())

	require.NoError(t, syscall.Mkfifo("fifo", 0o666))
	content(t, set, "fifo", "")
	_, err := set.Claim("fifo", "the second")
	assert.ErrorContains(t, err, "would overwrite that of fifo")
}

func TestAnOutputThatCannotBeWrittenIsRefusedAtOnce(t *testing.T) {
	set := newSet(t, tree{"folder/locked": "text", "loop": "-> loop", "astray": "-> absent/file"})
	require.NoError(t, os.Chmod("folder/locked", 0o444))
	for name, want := range map[string]error{
		"absent/file":        syscall.ENOENT,
		"absent/":            syscall.ENOENT,
		"astray":             syscall.ENOENT,
		"folder":             syscall.EISDIR,
		"folder/locked":      os.ErrPermission,
		"folder/locked/file": syscall.ENOTDIR,
		"loop":               syscall.ELOOP,
	} {
		_, err := set.Claim(name, "-o")
		assert.ErrorIs(t, err, want, name)
	}
}

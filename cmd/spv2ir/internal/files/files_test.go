//go:build unix

// What the tests share. Each works in an empty folder, and compares all that is in it afterwards.

package files

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/interrupt"
)

// tree gives the text of each file by its path. A text that starts with "-> " is a symbolic link.
type tree map[string]string

// newSet moves the test to a new folder that holds a tree.
func newSet(t *testing.T, initial tree) *Set {
	t.Chdir(t.TempDir())
	for path, text := range initial {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		target, isLink := strings.CutPrefix(text, "-> ")
		if isLink {
			require.NoError(t, os.Symlink(target, path))
		} else {
			require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
		}
	}
	guard := interrupt.NewGuard()
	t.Cleanup(guard.Close)
	return NewSet(guard, strings.NewReader("typed in"), new(bytes.Buffer), new(bytes.Buffer))
}

// currentTree reads the regular files and the links of the test's folder.
func currentTree(t *testing.T) tree {
	found := tree{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Type().IsRegular():
			text, err := os.ReadFile(path)
			found[path] = string(text)
			return err
		case entry.Type() == fs.ModeSymlink:
			target, err := os.Readlink(path)
			found[path] = "-> " + target
			return err
		}
		return nil
	})
	require.NoError(t, err)
	return found
}

// content claims an output for a text.
func content(t *testing.T, set *Set, name, text string) Content {
	output, err := set.Claim(name, name)
	require.NoError(t, err)
	return Content{output, Bytes(text)}
}

// open opens a file as a shell's redirection would.
func open(t *testing.T, path string, flags int) *os.File {
	file, err := os.OpenFile(path, flags, 0o666)
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestAnInputPastItsLimitIsRefused(t *testing.T) {
	set := newSet(t, tree{"four": "1234"})
	text, err := set.Load("four", 4)
	require.NoError(t, err)
	assert.Equal(t, "1234", string(text))
	for _, name := range []string{"four", Standard} {
		_, err = set.Load(name, 3)
		assert.ErrorIs(t, err, ErrTooLarge, name)
	}
}

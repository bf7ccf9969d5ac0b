//go:build unix

package files

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var longAgo = time.Unix(1e9, 0)

func stat(t *testing.T, path string) fs.FileInfo {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info
}

// dataFunc is data that does something else when it is written.
type dataFunc func(io.Writer) error

func (f dataFunc) WriteTo(w io.Writer) (int64, error) { return 0, f(w) }

// overflowing is data that meets a full disk after its first bytes.
var overflowing = dataFunc(func(w io.Writer) error {
	_, _ = io.WriteString(w, "half")
	return syscall.ENOSPC
})

func TestOnlyAFileThatDiffersIsReplaced(t *testing.T) {
	const text = "some IR"
	for _, old := range []string{text, "", "some", "some IR and more", "same IR"} {
		set := newSet(t, tree{"out.ll": old})
		require.NoError(t, os.Chtimes("out.ll", longAgo, longAgo))
		require.NoError(t, os.Chmod("out.ll", 0o662))
		before := stat(t, "out.ll")

		require.NoError(t, set.Write(content(t, set, "out.ll", text)))
		after := stat(t, "out.ll")
		assert.Equal(t, tree{"out.ll": text}, currentTree(t), old)
		assert.Equal(t, old == text, os.SameFile(before, after), old)
		assert.Equal(t, before.Mode(), after.Mode())
		assert.True(t, after.ModTime().After(longAgo), "make would rebuild it for ever")
	}
}

func TestLinksAreWrittenThrough(t *testing.T) {
	for _, base := range []string{"old", "new"} {
		for _, spelling := range spellingsOf(base) {
			set := newSet(t, linked)
			require.NoError(t, set.Write(content(t, set, spelling, "IR")))
			want := maps.Clone(linked)
			want["a/b/"+base] = "IR"
			assert.Equal(t, want, currentTree(t), spelling)
		}
	}
}

func TestTheStandardStreamsHaveManyNames(t *testing.T) {
	set := newSet(t, tree{"link": "-> /dev/stdout"})
	var contents []Content
	for _, name := range []string{Standard, "/dev/stdout", "/dev/stderr", "/dev/fd/1", "link"} {
		contents = append(contents, content(t, set, name, name+" "))
	}
	require.NoError(t, set.Write(contents...))
	assert.Equal(t, "- /dev/stdout /dev/fd/1 link ", set.stdout.(*bytes.Buffer).String())
	assert.Equal(t, "/dev/stderr ", set.stderr.(*bytes.Buffer).String())
	assert.Equal(t, tree{"link": "-> /dev/stdout"}, currentTree(t))
}

func TestADescriptorIsWrittenWhereItStands(t *testing.T) {
	set := newSet(t, nil)
	log := open(t, "log", os.O_WRONLY|os.O_CREATE)
	_, _ = log.WriteString("before ")
	require.NoError(t, set.Write(content(t, set, fmt.Sprintf("/dev/fd/%d", log.Fd()), "ours")))
	_, _ = log.WriteString(" after")
	assert.Equal(t, tree{"log": "before ours after"}, currentTree(t))
}

func TestAFIFOIsWrittenAndStays(t *testing.T) {
	set := newSet(t, nil)
	require.NoError(t, syscall.Mkfifo("fifo", 0o666))
	reader := open(t, "fifo", os.O_RDONLY|syscall.O_NONBLOCK)
	require.NoError(t, set.Write(content(t, set, "fifo", "IR")))
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "IR", string(text))
	assert.Equal(t, fs.ModeNamedPipe, stat(t, "fifo").Mode().Type())
}

func TestAFailedWriteChangesNoFile(t *testing.T) {
	// A folder in its place makes the rename of "blocked" fail, after the others have been renamed.
	block := dataFunc(func(io.Writer) error { return os.Mkdir("blocked", 0o777) })
	for _, c := range []struct {
		name   string
		output string
		data   io.WriterTo
		want   string
	}{
		{"while staging", "other", overflowing, `cannot write "other": no space left on device`},
		{"on a stream", Standard, overflowing, "cannot write to standard output: no space left on device"},
		{"at the last rename", "blocked", block, `cannot write "blocked"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			initial := tree{"old": "text", "same": "text"}
			set := newSet(t, initial)
			require.NoError(t, os.Chtimes("same", longAgo, longAgo))
			failing := Content{content(t, set, c.output, "").To, c.data}

			err := set.Write(
				content(t, set, "old", "IR"), content(t, set, "same", "text"), content(t, set, "new", "IR"), failing)
			assert.ErrorContains(t, err, c.want)
			assert.Equal(t, initial, currentTree(t))
			assert.Equal(t, longAgo, stat(t, "same").ModTime())
		})
	}
}

func TestNothingIsPrintedWhenAFileCannotBeWritten(t *testing.T) {
	set := newSet(t, nil)
	err := set.Write(content(t, set, Standard, "values"), Content{content(t, set, "file", "").To, overflowing})
	assert.ErrorIs(t, err, syscall.ENOSPC)
	assert.Zero(t, set.stdout.(*bytes.Buffer).Len())
}

func TestSeveralFilesLeaveNoBackup(t *testing.T) {
	set := newSet(t, tree{"a": "old", "b": "old"})
	require.NoError(t, set.Write(content(t, set, "a", "1"), content(t, set, "b", "2"), content(t, set, "c", "3")))
	assert.Equal(t, tree{"a": "1", "b": "2", "c": "3"}, currentTree(t))
}

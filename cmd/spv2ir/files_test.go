package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAFileThatDiffersIsReplaced(t *testing.T) {
	const content = "some IR"
	for _, old := range []string{content, "", "some", "some IR and more", "same IR"} {
		path, longAgo := filepath.Join(t.TempDir(), "out.ll"), time.Unix(1e9, 0)
		require.NoError(t, os.WriteFile(path, []byte(old), 0o666))
		require.NoError(t, os.Chtimes(path, longAgo, longAgo))
		before, err := os.Stat(path)
		require.NoError(t, err)

		require.NoError(t, writeWhole(path, fixed(content)))
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		after, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, content, string(got), old)
		assert.Equal(t, old == content, os.SameFile(before, after), old)
		assert.True(t, after.ModTime().After(longAgo), "make would rebuild it for ever")
	}
}

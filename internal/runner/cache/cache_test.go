//go:build linux

package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newCache(t *testing.T) *Cache {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	c := Open()
	require.NotNil(t, c)
	return c
}

func TestAKeyTellsWhereItsPartsEnd(t *testing.T) {
	assert.NotEqual(t, KeyOf([]byte("ab"), []byte("c")), KeyOf([]byte("a"), []byte("bc")))
}

func TestADamagedEntryIsNone(t *testing.T) {
	c, key, other := newCache(t), Key{1}, Key{2}
	c.Put(key, []byte("code"))
	require.Equal(t, "code", string(c.Get(key)))
	good, err := os.ReadFile(c.path(key))
	require.NoError(t, err)

	require.NoError(t, os.WriteFile(c.path(other), good, 0o600))
	assert.Nil(t, c.Get(other), "an entry under another's name")
	for _, damaged := range [][]byte{nil, good[:len(good)-1], bytes.Replace(good, []byte("code"), []byte("coda"), 1)} {
		require.NoError(t, os.WriteFile(c.path(key), damaged, 0o600))
		assert.Nil(t, c.Get(key))
	}
	c.Put(key, []byte("code"))
	assert.NotNil(t, c.Get(key))
}

func TestTheLongestUnusedGoes(t *testing.T) {
	c := newCache(t)
	c.shelfBytes = 3 * leastBytes
	for n := range byte(3) {
		c.Put(Key{n}, []byte("code"))
		require.NoError(t, os.Chtimes(c.path(Key{n}), time.Time{}, time.Unix(1000+int64(n), 0)))
	}
	c.Get(Key{0})
	c.Put(Key{3}, []byte("code"))
	c.Put(Key{4}, make([]byte, c.shelfBytes))
	for n, kept := range []bool{true, false, true, true, false} {
		assert.Equal(t, kept, c.Get(Key{byte(n)}) != nil, n)
	}
}

func TestAFolderThatOthersCanEnterIsNotUsed(t *testing.T) {
	require.NoError(t, os.Chmod(newCache(t).folder, 0o777))
	c := Open()
	assert.Nil(t, c)
	c.Put(Key{}, []byte("code"))
	assert.Nil(t, c.Get(Key{}))
}

func TestAShelfThatCannotBeWrittenKeepsNothing(t *testing.T) {
	c := newCache(t)
	require.NoError(t, os.WriteFile(filepath.Dir(c.path(Key{})), nil, 0o600))
	c.Put(Key{}, []byte("code"))
	assert.Nil(t, c.Get(Key{}))
}

func TestRunsSideBySideSeeOnlyWholeEntries(t *testing.T) {
	c, contents := newCache(t), bytes.Repeat([]byte("code"), 1<<16)
	c.Put(Key{}, contents)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for range 10 {
				c.Put(Key{}, contents)
				assert.True(t, bytes.Equal(contents, c.Get(Key{})))
			}
		})
	}
	runs.Wait()
}

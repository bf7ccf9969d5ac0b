// Package cache keeps what a run has compiled, in the user's cache folder.
//
// Nothing here fails: a cache that is missing, read-only, full or damaged only has no entry. An entry is a file that
// starts with a checksum, and that appears whole by being renamed. So runs side by side need no lock.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// MaxBytes is the most that the entries take.
const MaxBytes = 256 << 20

// The first digit of a key chooses a subfolder, which has its share of the limit. So making room lists few files.
const shelves = 16

// leastBytes is what a file takes on a disk, however short it is.
const leastBytes = 4096

// Cache is a folder of entries. A nil one has none, and keeps none.
type Cache struct {
	folder     string
	shelfBytes int64
}

// Open returns the user's cache, or nil if there is no folder for it that is theirs alone.
// Its entries are executed, so nobody else may be able to write one.
func Open() *Cache {
	parent, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	folder := filepath.Join(parent, "spv2ir")
	_ = os.MkdirAll(folder, 0o700)
	info, err := os.Stat(folder)
	if err != nil || !info.IsDir() || !isPrivate(info) {
		return nil
	}
	return &Cache{folder, MaxBytes / shelves}
}

// A Key stands for all that an entry depends on.
type Key [sha256.Size]byte

// KeyOf returns that of some parts, in their order.
func KeyOf(parts ...[]byte) Key {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(part))))
		_, _ = hash.Write(part)
	}
	return Key(hash.Sum(nil))
}

func (c *Cache) path(key Key) string {
	name := hex.EncodeToString(key[:])
	return filepath.Join(c.folder, name[:1], name[1:])
}

// Get returns an entry, or nil.
func (c *Cache) Get(key Key) []byte {
	if c == nil {
		return nil
	}
	file, err := os.ReadFile(c.path(key))
	if err != nil || len(file) <= len(key) {
		return nil
	}
	contents := file[len(key):]
	checksum := KeyOf(key[:], contents)
	if !bytes.HasPrefix(file, checksum[:]) {
		return nil
	}
	_ = os.Chtimes(c.path(key), time.Time{}, time.Now()) // so that it is the last to go
	return contents
}

// Put keeps an entry. If its shelf is then too full, those that have been unused longest go.
func (c *Cache) Put(key Key, contents []byte) {
	if c == nil || int64(len(key)+len(contents)) > c.shelfBytes {
		return
	}
	shelf := filepath.Dir(c.path(key))
	_ = os.Mkdir(shelf, 0o700)
	file, err := os.CreateTemp(shelf, "new-")
	if err != nil {
		return
	}
	checksum := KeyOf(key[:], contents)
	_, err = file.Write(slices.Concat(checksum[:], contents))
	if file.Close() != nil || err != nil || os.Rename(file.Name(), c.path(key)) != nil {
		_ = os.Remove(file.Name())
	}
	c.makeRoom(shelf)
}

// makeRoom also removes, in time, what a run that was killed has left half written.
func (c *Cache) makeRoom(shelf string) {
	entries, _ := os.ReadDir(shelf)
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		total += max(file.Size(), leastBytes)
		if total > c.shelfBytes {
			_ = os.Remove(filepath.Join(shelf, file.Name()))
		}
	}
}

// What a shader prints comes over a pipe of its own, whose other end is host/printing.h.
//
//	record: the two numbers of its key, a size, and that many bytes of text
//
// A record of the largest size has no text. It takes back all those whose keys are not less than its own.

package runner

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"math"
	"slices"
)

const takeBack = math.MaxUint64

// maxRecordBytes is more than one call can print. A shader without bounds checks may have damaged the child.
const maxRecordBytes = 1 << 20

type printKey struct{ major, minor uint64 }

func (k printKey) compare(other printKey) int {
	return cmp.Or(cmp.Compare(k.major, other.major), cmp.Compare(k.minor, other.minor))
}

// A printRecord is a part of all the text.
type printRecord struct {
	key        printKey
	start, end int
}

// readPrinted reads records until the child ends, and returns their texts in order. It drops one that is cut short.
func readPrinted(pipe io.Reader) []byte {
	reader := bufio.NewReader(pipe)
	var records []printRecord
	var text []byte
	for {
		key, size, err := readRecordHead(reader)
		if err == nil && size == takeBack {
			records = slices.DeleteFunc(records, func(r printRecord) bool { return r.key.compare(key) >= 0 })
			continue
		}
		if err != nil || size > maxRecordBytes {
			break
		}
		start := len(text)
		text = append(text, make([]byte, size)...)
		_, err = io.ReadFull(reader, text[start:])
		if err != nil {
			break
		}
		records = append(records, printRecord{key, start, len(text)})
	}
	// Of two records with one key, the one that came first starts first.
	slices.SortFunc(records, func(a, b printRecord) int { return cmp.Or(a.key.compare(b.key), a.start-b.start) })
	ordered := make([]byte, 0, len(text))
	for _, r := range records {
		ordered = append(ordered, text[r.start:r.end]...)
	}
	return ordered
}

func readRecordHead(reader io.Reader) (key printKey, size uint64, err error) {
	var head [3]uint64
	err = binary.Read(reader, binary.NativeEndian, head[:])
	return printKey{head[0], head[1]}, head[2], err
}

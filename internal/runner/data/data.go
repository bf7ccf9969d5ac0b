// Package data turns values on a command line into the bytes of a buffer, and bytes back into text.
//
// A list such as "u32:2,f32:0.5,1,zero:64" is packed in little-endian order, with no padding.
// A type holds until the next one, and zero:N stands for N bytes.
package data

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxBytes is the most that one list or file may hold. It keeps a slip of the finger from exhausting memory.
const MaxBytes = min(1<<32, math.MaxInt/2)

// zeros takes the place of a type, before a count of bytes.
const zeros = "zero"

// IsList reports whether an argument is a list of values. Anything else names a file.
func IsList(arg string) bool {
	prefix, _, found := strings.Cut(arg, ":")
	_, err := ParseScalar(prefix)
	return found && (err == nil || prefix == zeros)
}

// Parse gives the bytes that a list stands for.
func Parse(list string) ([]byte, error) {
	var packed []byte
	var typeName string
	for item := range strings.SplitSeq(list, ",") {
		prefix, rest, hasPrefix := strings.Cut(item, ":")
		if hasPrefix {
			typeName, item = strings.TrimSpace(prefix), rest
		}
		var err error
		packed, err = appendItem(packed, typeName, strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
	}
	return packed, nil
}

func appendItem(packed []byte, typeName, text string) ([]byte, error) {
	if typeName == zeros {
		room := uint64(max(MaxBytes-len(packed), 0))
		count, err := strconv.ParseUint(text, 10, 64)
		if err != nil || count > room {
			return nil, fmt.Errorf("%q is not a number of bytes up to %d", text, room)
		}
		return append(packed, make([]byte, count)...), nil
	}
	scalar, err := ParseScalar(typeName)
	if err != nil {
		return nil, err
	}
	return scalar.appendValue(packed, text)
}

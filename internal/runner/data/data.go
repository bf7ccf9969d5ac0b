// Package data turns values on a command line into the bytes of a buffer, and bytes back into text.
//
// A list such as "u32:2,f32:0.5,1,zero:64" is packed in little-endian order, with no padding.
// A type holds until the next one, and zero:N stands for N bytes. addr:NAME+N stands for the
// 8-byte address of a buffer, plus N bytes.
package data

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxBytes is the most that one list or file may hold. It keeps a slip of the finger from exhausting memory.
const MaxBytes = min(1<<32, math.MaxInt/2)

// These take the place of a type: before a count of bytes, and before the name of a buffer.
const zeros, address = "zero", "addr"

// Data is bytes, of which some may wait for an address.
type Data struct {
	Bytes     []byte
	Addresses []Address
}

// An Address says that a buffer's address is to be added to the 8 bytes at an offset.
type Address struct {
	Offset int
	Of     string
}

// IsList reports whether an argument is a list of values. Anything else names a file.
func IsList(arg string) bool {
	prefix, _, found := strings.Cut(arg, ":")
	return found && isPrefix(prefix)
}

func isPrefix(word string) bool {
	_, err := ParseScalar(word)
	return err == nil || word == zeros || word == address
}

// Parse gives the data that a list stands for.
func Parse(list string) (Data, error) {
	var d Data
	var typeName string
	for item := range strings.SplitSeq(list, ",") {
		prefix, rest, hasPrefix := strings.Cut(item, ":")
		prefix = strings.TrimSpace(prefix)
		isBinding := typeName == address && !isPrefix(prefix)
		if hasPrefix && !isBinding {
			typeName, item = prefix, rest
		}
		err := d.add(typeName, strings.TrimSpace(item))
		if err != nil {
			return Data{}, err
		}
	}
	return d, nil
}

func (d *Data) add(typeName, text string) error {
	switch typeName {
	case zeros:
		return d.addZeros(text)
	case address:
		return d.addAddress(text)
	}
	scalar, err := ParseScalar(typeName)
	if err != nil {
		return err
	}
	d.Bytes, err = scalar.appendValue(d.Bytes, text)
	return err
}

func (d *Data) addZeros(text string) error {
	room := uint64(max(MaxBytes-len(d.Bytes), 0))
	count, err := strconv.ParseUint(text, 10, 64)
	if err != nil || count > room {
		return fmt.Errorf("%q is not a number of bytes up to %d", text, room)
	}
	d.Bytes = append(d.Bytes, make([]byte, count)...)
	return nil
}

func (d *Data) addAddress(text string) error {
	name, plus, hasPlus := strings.Cut(text, "+")
	bytes, err := strconv.ParseUint(strings.TrimSpace(plus), 10, 64)
	if hasPlus && err != nil {
		return fmt.Errorf("%q is not a buffer's name plus a number of bytes", text)
	}
	d.Addresses = append(d.Addresses, Address{len(d.Bytes), strings.TrimSpace(name)})
	d.Bytes = binary.LittleEndian.AppendUint64(d.Bytes, bytes)
	return nil
}

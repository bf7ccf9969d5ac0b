// The names that a command line gives to the places where data goes.

package runner

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Binding names a descriptor, a kernel's argument, or something that has a word for its name.
type Binding struct {
	Kind                 BindingKind
	Set, Number, Element uint32
	Word                 string
}

// BindingKind says which fields of a Binding count.
type BindingKind uint8

// The kinds, with an example of each.
const (
	Descriptor BindingKind = iota // 0:1, or 0:1:2 for an element of an array
	Argument                      // 3, which is its Number
	Named                         // points
)

// ParseBinding reads a name of any kind.
func ParseBinding(text string) (Binding, error) {
	if isWord, _ := regexp.MatchString(`^[A-Za-z][-\w.]*$`, text); isWord {
		return Binding{Kind: Named, Word: text}, nil
	}
	fields := strings.Split(text, ":")
	var numbers [3]uint32
	for i, field := range fields {
		number, err := strconv.ParseUint(strings.TrimSpace(field), 10, 32)
		if err != nil || i >= len(numbers) {
			return Binding{}, errors.New("want SET:BINDING, SET:BINDING:ELEMENT, an argument's number or a name")
		}
		numbers[i] = uint32(number)
	}
	if len(fields) == 1 {
		return Binding{Kind: Argument, Number: numbers[0]}, nil
	}
	return Binding{Set: numbers[0], Number: numbers[1], Element: numbers[2]}, nil
}

func (b Binding) String() string {
	switch {
	case b.Kind == Named:
		return b.Word
	case b.Kind == Argument:
		return strconv.FormatUint(uint64(b.Number), 10)
	case b.Element > 0:
		return fmt.Sprintf("%d:%d:%d", b.Set, b.Number, b.Element)
	}
	return fmt.Sprintf("%d:%d", b.Set, b.Number)
}

// noun returns what to call the thing at a binding, given the word for it at a descriptor.
func (b Binding) noun(atDescriptor string) string {
	if b.Kind == Argument {
		return "argument"
	}
	return atDescriptor
}

// compare puts the elements of an array in a row, as the entry points take them.
func (b Binding) compare(other Binding) int {
	return cmp.Or(
		cmp.Compare(b.Kind, other.Kind),
		cmp.Compare(b.Set, other.Set),
		cmp.Compare(b.Number, other.Number),
		cmp.Compare(b.Element, other.Element),
		cmp.Compare(b.Word, other.Word),
	)
}

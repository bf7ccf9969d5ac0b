package ir

// A data layout is a list of entries such as "i64:64" and "p3:32:32", in bits. This file reads those that decide
// sizes and offsets: of integers, floats, vectors and pointers. It passes over the rest, and over what is malformed.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// dataLayout has LLVM's defaults and then the module's entries, so the last rule that fits decides.
type dataLayout []layoutRule

type layoutRule struct {
	letter byte
	space  uint32 // of a pointer
	bits   uint64
	align  uint64 // in bytes
}

var defaultRules = [...]layoutRule{
	{'i', 0, 8, 1}, {'i', 0, 16, 2}, {'i', 0, 32, 4}, {'i', 0, 64, 4}, {'p', 0, 64, 8},
}

func parseDataLayout(text string) dataLayout {
	rules := make(dataLayout, 0, len(defaultRules)+strings.Count(text, "-")+1)
	rules = append(rules, defaultRules[:]...)
	for entry := range strings.SplitSeq(text, "-") {
		if entry == "" || strings.IndexByte("ifvp", entry[0]) < 0 {
			continue
		}
		rule, rest := layoutRule{letter: entry[0]}, entry[1:]
		next := func() uint64 {
			var field string
			field, rest, _ = strings.Cut(rest, ":")
			n, _ := strconv.ParseUint(field, 10, 24) // a bare "p" is space 0
			return n
		}
		if rule.letter == 'p' {
			rule.space = uint32(next())
		}
		rule.bits = next()
		rule.align = next() / 8
		if rule.bits != 0 && rule.align == powerOfTwoAbove(rule.align) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// align returns that of a float or a vector. With no rule for its width, it is its size, up to a power of two.
func (rules dataLayout) align(letter byte, width uint64) uint64 {
	for _, rule := range slices.Backward(rules) {
		if rule.letter == letter && rule.bits == width {
			return rule.align
		}
	}
	return powerOfTwoAbove((width + 7) / 8)
}

// integerAlign follows the narrowest rule that is wide enough, or else the widest.
func (rules dataLayout) integerAlign(width uint64) uint64 {
	var narrowest, widest layoutRule
	for _, rule := range rules {
		if rule.letter != 'i' {
			continue
		}
		if rule.bits >= widest.bits {
			widest = rule
		}
		if rule.bits >= width && (narrowest.bits == 0 || rule.bits <= narrowest.bits) {
			narrowest = rule
		}
	}
	return cmp.Or(narrowest.align, widest.align)
}

// pointer returns the rule of an address space, or else that of space 0.
func (rules dataLayout) pointer(space uint32) layoutRule {
	for _, rule := range slices.Backward(rules) {
		if rule.letter == 'p' && rule.space == space {
			return rule
		}
	}
	return rules.pointer(0)
}

package typed

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// override gives a scalar specialisation constant the value that the user set for its SpecId.
func (m *Module) override(c *Constant) {
	if len(m.overrides) == 0 {
		return
	}
	d := m.Decoration(c.ID, spirv.DecorationSpecId)
	if d == nil {
		return
	}
	text, set := m.overrides[d.Word(0)]
	if set && !c.parse(text) && m.SpecError == nil {
		m.SpecError = fmt.Errorf("specialisation constant %d is %s, and %q is no such value", d.Word(0), m.Describe(c.Type), text)
	}
}

func (c *Constant) parse(text string) bool {
	switch t := c.Type; {
	case t.IsBool():
		value, err := strconv.ParseBool(text)
		c.Bits = boolBits(value)
		return err == nil
	case t.IsFloat() && (!strings.HasPrefix(text, "0x") || strings.ContainsAny(text, "pP")):
		value, err := strconv.ParseFloat(text, 64)
		bits, ok := encodeFloat(value, t)
		c.Bits = bits
		return ok && err == nil
	}
	return c.parseBits(text)
}

// parseBits takes an integer in the signed or the unsigned range, as the opcode decides signedness.
func (c *Constant) parseBits(text string) bool {
	base, width := 10, uint(c.Type.Width)
	if strings.Contains(strings.ToLower(text), "0x") {
		base = 0
	}
	value, ok := new(big.Int).SetString(text, base)
	if !ok {
		return false
	}
	if value.Sign() < 0 {
		value.Add(value, new(big.Int).Lsh(big.NewInt(1), width))
		if value.Sign() < 0 || uint(value.BitLen()) != width {
			return false
		}
	}
	if uint(value.BitLen()) > width {
		return false
	}
	words := make([]uint32, max(2, len(c.Words)))
	for i := range value.BitLen() {
		words[i/32] |= uint32(value.Bit(i)) << (i % 32)
	}
	if c.Bits = uint64(words[1])<<32 | uint64(words[0]); c.Words != nil {
		c.Words = words
	}
	return true
}
